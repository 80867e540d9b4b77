#include "core/analysis/search_account.h"

#include "core/analysis/causes.h"
#include "core/analysis/miss_patterns.h"
#include "core/analysis/remedies/remedies.h"
#include "core/inspectors/distances.h"
#include "core/inspectors/inspector.h"

namespace broadscope {
namespace {

Explanation::Rung rungOf(bool passed, std::string title, std::string figures = {})
{
    return {{},
            passed ? Explanation::Rung::Verdict::Passed : Explanation::Rung::Verdict::Stopped,
            std::move(title),
            std::move(figures)};
}

/// Names whichever of the two moved further.
std::string describeMove(const Frame& frame, Slot a, Slot b)
{
    const auto distanceOf = [&](Slot slot) {
        return length(frame.objects[slot].box.position() - frame.objects[slot].from);
    };
    const bool first = frame.objects[a].moved && (!frame.objects[b].moved || distanceOf(a) >= distanceOf(b));
    const float distance = distanceOf(first ? a : b);
    return frame.nameIn(first ? a : b) +
           (distance > 0 ? ", by " + pixelsText(distance) + " px" : ", placed or changed");
}

SearchAccount accountOfStillPair(const SearchQuestion& question)
{
    if (question.reported) {
        const Explanation::Rung skipped{.figures = "not needed"};
        return {rungOf(true, "Neither moved", "kept from the last frame"), skipped, skipped, false};
    }
    if (!question.missed) {
        return {.moved = rungOf(false, "Neither moved"),
                .loss = {{DecidingStage::Still,
                          "Neither moved, so neither looked for pairs, and they were no pair before."}}};
    }
    return {.moved = rungOf(false, "Neither moved", "and no pair was kept"),
            .loss = {{DecidingStage::Still,
                      "Neither moved, so neither looked for pairs, and no pair was carried over from the last frame.",
                      "Keep last frame's pairs whose objects are both still. If they were missed on the last frame "
                      "too, look there."}}};
}

/// What a game's own grid shows of a pair.
struct GridEvidence {
    bool farApart = false;
    bool listed = false;                          ///< A PCL of the game has the pair.
    const GridSnapshot::Node* lacking = nullptr;  ///< A node whose PCL lacks `absent`.
    Slot absent = 0;
};

GridEvidence inferFromGrid(const SearchQuestion& question, const GridSnapshot& grid, SearchAccount& account)
{
    const NodeKey here = grid.layout.nodeAt(question.frame.objects[question.a].box.centre());
    const NodeKey there = grid.layout.nodeAt(question.frame.objects[question.b].box.centre());
    GridEvidence evidence{.farApart = !grid.layout.neighbourhood(here).contains(there)};
    account.near = rungOf(!evidence.farApart || question.reported,
                          evidence.farApart ? "Centres are nodes apart" : "Nodes are neighbours",
                          here == there ? "both in " + toText(here) : toText(here) + " and " + toText(there));
    for (const auto& [key, other] : {std::pair(here, question.b), {there, question.a}}) {
        const GridSnapshot::Node* root = grid.find(key);
        if (root == nullptr || !root->pcl.isCached()) continue;
        const bool listed = std::ranges::binary_search(grid.cachedPcl(*root), other);
        account.candidate =
            rungOf(listed || question.reported, (listed ? "In the PCL of " : "Not in the PCL of ") + toText(key),
                   "of frame " + std::to_string(root->pcl.builtAt));
        evidence = {evidence.farApart, listed, listed ? nullptr : root, other};
        // The game may have gone by either object's list, so the one that fits the outcome is shown.
        if (listed == question.reported) break;
    }
    return evidence;
}

SearchAccount::Loss inferLoss(const SearchQuestion& question, const GridEvidence& grid,
                              const std::optional<LikelyCause>& likely)
{
    const Frame& frame = question.frame;
    const std::string advice = likely ? likely->text() : "The misses have no pattern that points to a cause.";
    if (frame.rules->masksDisagree(question.a, question.b)) {
        return {DecidingStage::Matrix, describeMasks(frame, question.a, question.b) + " Only one accepts the other.",
                advice};
    }
    if (grid.lacking != nullptr && !grid.farApart) {
        const FrameNumber arrived = frame.objects[grid.absent].filedAt;
        const std::string cause =
            "The game's PCL of " + toText(grid.lacking->key) + " lacks " + frame.nameIn(grid.absent);
        if (arrived <= grid.lacking->pcl.builtAt) return {DecidingStage::Pcl, cause + '.', advice};
        return {DecidingStage::Pcl,
                cause + ", which came at frame " + std::to_string(arrived) + ", after its last rebuild.",
                "Rebuild every PCL that includes a node when anything enters or leaves it.", arrived};
    }
    const bool still = likely && likely->kind == LikelyCause::Kind::Stillness;
    if (grid.listed && !still) {
        const bool blamesTheGrid = likely && likely->kind == LikelyCause::Kind::NodeBorders;
        return {DecidingStage::Overlap,
                "The game's own PCL has the pair, so it was lost later: by a filter, or by the exact test.",
                blamesTheGrid ? std::string() : advice};
    }
    const DecidingStage otherwise = grid.farApart ? DecidingStage::Cells : DecidingStage::Unknown;
    return {still ? DecidingStage::Still : otherwise,
            "The trace cannot tell which step of the game's search lost the pair.", advice};
}

}  // namespace

SearchAccount readSearch(const SearchQuestion& question)
{
    const auto& [frame, a, b, reported, missed, patterns] = question;
    const BroadPhaseSettings& settings = frame.setup->broadPhase;
    if (settings.filters.moving && !frame.objects[a].moved && !frame.objects[b].moved)
        return accountOfStillPair(question);

    // Of two curious objects, the one in the lower slot makes the test.
    const Slot querier = frame.objects[std::min(a, b)].curious ? std::min(a, b) : std::max(a, b);
    const StrategyAccount strategy =
        inspectorOf(settings.strategy).explain(frame, querier, querier == a ? b : a, reported);
    SearchAccount account{settings.filters.moving ? rungOf(true, "One has moved", describeMove(frame, a, b))
                                                  : rungOf(true, "Everything looks for pairs", "filter off"),
                          rungOf(strategy.near.passed, strategy.near.title, strategy.near.figures)};
    if (strategy.near.passed)
        account.candidate = rungOf(strategy.candidate.passed, strategy.candidate.title, strategy.candidate.figures);
    if (!strategy.near.passed || !strategy.candidate.passed) {
        account.loss = {strategy.near.passed ? DecidingStage::Pcl : DecidingStage::Cells, strategy.cause,
                        missed ? strategy.remedy : "", strategy.causeFrame};
    }
    return account;
}

SearchAccount inferSearch(const SearchQuestion& question)
{
    const Frame& frame = question.frame;
    const Explanation::Rung unknown{.figures = "not in the trace"};
    SearchAccount account{{.figures = "no frame before"}, unknown, unknown};
    if (frame.rules->pathsAreKnown(question.a, question.b)) {
        const bool moved = frame.objects[question.a].moved || frame.objects[question.b].moved;
        account.moved = rungOf(true, moved ? "One has moved" : "Neither moved");
    }
    const GridEvidence grid = frame.grid ? inferFromGrid(question, *frame.grid, account) : GridEvidence();
    if (question.missed && !engineOf(frame).empty()) {
        const Cause cause = causeOfMiss(frame, question.a, question.b).value();
        account.candidate = rungOf(false, "Not a candidate");
        account.loss = {
            .stage = DecidingStage::BroadPhase, .cause = cause.evidence, .remedy = cause.remedy, .likely = cause};
    } else if (question.missed) {
        const std::optional<LikelyCause> likely =
            question.patterns != nullptr && frame.holds.gameDetails
                ? question.patterns->causeOf(traitsOf(frame, question.a, question.b))
                : std::nullopt;
        account.loss = inferLoss(question, grid, likely);
        if (likely && account.loss->remedy == likely->text()) account.loss->likely = likely->asCause();
        account.loss->proven = false;
    }
    return account;
}

}  // namespace broadscope
