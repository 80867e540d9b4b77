#include "core/analysis/explainer.h"
#include "core/analysis/miss_patterns.h"
#include "core/analysis/pair_summary.h"
#include "core/base/text.h"

namespace broadscope {
namespace {

/// A trace has a game's boxes and its answers, and at most its masks and its grid. What lies between is not guessed at.
class GameExplainer {
public:
    GameExplainer(const Frame& frame, Slot a, Slot b, const MissPatterns* patterns)
        : m_frame(frame), m_game(*frame.game), m_a(a), m_b(b), m_pair(frame, a, b), m_patterns(patterns),
          m_result(m_pair.opening())
    {}

    Explanation run()
    {
        mark(Active, true, "Both in the frame");
        const bool allowed = passesRules();
        if (allowed || m_result.reported) {
            tellOfMotion();
            tellOfGrid();
            m_result.reported ? tellOfReport() : tellOfSilence();
        }
        return m_result;
    }

private:
    enum Step : std::uint8_t { Active, Matrix, Moved, Nodes, Pcl, Overlap, Event };

    void mark(Step step, bool passed, std::string title, std::string figures = {})
    {
        Explanation::Rung& rung = m_result.ladder.at(step);
        rung = {rung.name, passed ? Explanation::Rung::Verdict::Passed : Explanation::Rung::Verdict::Stopped,
                std::move(title), std::move(figures)};
    }

    void decide(DecidingStage stage, std::string cause, std::string remedy = {})
    {
        m_result.stage = stage;
        m_result.cause = std::move(cause);
        m_result.remedy = std::move(remedy);
    }

    [[nodiscard]] std::string filterText(Slot slot) const
    {
        const CollisionFilter filter = m_game.objects[slot].filter.value();
        return m_frame.nameIn(slot) + " has category " + inHex(filter.category) + " and mask " + inHex(filter.mask);
    }

    [[nodiscard]] std::string masksText() const { return filterText(m_a) + "; " + filterText(m_b) + '.'; }

    bool passesRules()
    {
        const std::string types = (*m_frame.setup)[m_frame.objects[m_a].type].name + " and " +
                                  (*m_frame.setup)[m_frame.objects[m_b].type].name;
        if (!m_frame.matrix.interacts({m_frame.objects[m_a].type, m_frame.objects[m_b].type})) {
            mark(Matrix, false, types + " do not interact");
            decide(DecidingStage::Matrix, "The game's list of interactions lacks " + types + '.');
        } else if (!m_game.masksAllow(m_a, m_b)) {
            const bool disagree = m_game.masksDisagree(m_a, m_b);
            mark(Matrix, false, disagree ? "Their masks disagree" : "Their masks refuse each other");
            decide(DecidingStage::Matrix,
                   masksText() + (disagree ? " One accepts the other, but both must." : " Neither accepts the other."),
                   "If they should collide, put each one's category bit in the other's mask.");
        } else if (const GameSnapshot::Ignored* ignored = m_game.ignoring(m_a, m_b)) {
            mark(Matrix, false, "Skipped on purpose", ignored->reason);
            decide(DecidingStage::Matrix, "The game says that it skips this pair" +
                                              (ignored->reason.empty() ? "." : ": " + ignored->reason + '.'));
        } else {
            mark(Matrix, true, types + " interact", m_game.allTypesInteract ? "assumed" : "");
            return true;
        }
        return false;
    }

    void tellOfMotion()
    {
        if (!m_game.objects[m_a].pathKnown || !m_game.objects[m_b].pathKnown) {
            m_result.ladder[Moved].figures = "no frame before";
            return;
        }
        const bool moved = m_frame.objects[m_a].moved || m_frame.objects[m_b].moved;
        mark(Moved, true, moved ? "One has moved" : "Neither moved");
    }

    void tellOfGrid()
    {
        m_result.ladder[Nodes].figures = m_result.ladder[Pcl].figures = "not in the trace";
        if (!m_frame.grid) return;
        const GridSnapshot& grid = *m_frame.grid;
        const NodeKey here = grid.layout.nodeAt(m_frame.objects[m_a].box.centre());
        const NodeKey there = grid.layout.nodeAt(m_frame.objects[m_b].box.centre());
        m_farApart = !grid.layout.neighbourhood(here).contains(there);
        mark(Nodes, !m_farApart || m_result.reported, m_farApart ? "Centres are nodes apart" : "Nodes are neighbours",
             here == there ? "both in " + toText(here) : toText(here) + " and " + toText(there));
        for (const auto& [key, other] : {std::pair(here, m_b), {there, m_a}}) {
            const GridSnapshot::Node* root = grid.find(key);
            if (root == nullptr || !root->pcl.isCached()) continue;
            const bool listed = std::ranges::binary_search(grid.cachedPcl(*root), other);
            mark(Pcl, listed || m_result.reported, (listed ? "In the PCL of " : "Not in the PCL of ") + toText(key),
                 "of frame " + std::to_string(root->pcl.builtAt));
            m_listed = listed;
            m_absence = listed ? std::nullopt : std::optional(std::pair(root, other));
            // Either list may be the one that the game went by, so the one that fits the outcome is told of.
            if (listed == m_result.reported) return;
        }
    }

    void tellOfReport()
    {
        const bool candidate = m_game.rules.pairsAre == PairsAre::Candidates;
        const bool twice = m_frame.timesReported(m_a, m_b) > 1;
        const bool meet = m_result.overlapping || m_pair.overlap.onTheWay != OverlapResult::Certainty::No;
        mark(Overlap, m_result.overlapping || !m_result.wrong || twice,
             m_result.overlapping ? "The boxes overlap" : "The boxes do not overlap");
        mark(Event, !twice, candidate ? "Reported as a candidate" : "Reported", twice ? "more than once" : "");
        m_result.stage = DecidingStage::Reported;
        if (twice) {
            decide(DecidingStage::Reported, "The game listed the pair more than once.",
                   "Objects that share several nodes meet in each, so drop repeats. If the game lists every pair from "
                   "both sides, say so with \"bothDirections\": true.");
        } else if (candidate) {
            decide(DecidingStage::Reported, "The trace cannot tell what the game's exact test then made of it.");
        } else if (m_result.wrong && !m_result.overlapping) {
            decide(DecidingStage::Reported, "The trace cannot tell why the game took them for a pair.",
                   m_pair.sharesAnEdge() ? "If touching is meant to count, say so with \"sharedEdges\": true."
                   : meet                ? "If the game tests their whole paths, list the fast type as swept."
                          : "Send the boxes as they stood when they were tested. If the pairs are only what a broad "
                            "phase offers, say so with \"pairsAre\": \"candidates\".");
        }
    }

    void tellOfSilence()
    {
        if (m_result.wrong) return tellOfMiss();
        if (m_pair.overlap.atEnd == OverlapResult::Certainty::Borderline) {
            mark(Overlap, false, "Too close to call");
            return decide(DecidingStage::Overlap,
                          "They are within rounding error of touching, so either answer is right.");
        }
        mark(Overlap, false, "The boxes do not overlap");
        if (!m_pair.overlap.tunnelled())
            return decide(DecidingStage::Overlap, m_pair.sharesAnEdge() ? "A shared edge is no overlap."
                                                                        : "The game was right not to report them.");
        decide(DecidingStage::Tunnelled,
               "Going straight from the last frame, they passed through each other, and neither frame has them "
               "overlapping. The trace cannot tell what way they really took.",
               "Test the fast one all along its path, or make the boxes thicker. If it was teleported, mark it as "
               "jumped.");
    }

    void tellOfMiss()
    {
        mark(Overlap, true, m_result.overlapping ? "The boxes overlap" : "Their swept paths meet");
        mark(Event, false, "Not reported");
        const std::optional<LikelyCause> likely =
            m_patterns != nullptr ? m_patterns->causeOf(traitsOf(m_frame, m_a, m_b)) : std::nullopt;
        const std::string advice = likely ? likely->text() : "The misses have no pattern that points to a cause.";
        if (m_game.masksDisagree(m_a, m_b)) {
            mark(Matrix, false, "Their masks disagree");
            return decide(DecidingStage::Matrix, masksText() + " Only one accepts the other.", advice);
        }
        if (m_absence && !m_farApart) {
            const auto [root, other] = *m_absence;
            const FrameNumber arrived = m_frame.objects[other].filedAt;
            std::string cause = "The game's PCL of " + toText(root->key) + " lacks " + m_frame.nameIn(other);
            if (arrived <= root->pcl.builtAt) return decide(DecidingStage::Pcl, cause + '.', advice);
            m_result.causeFrame = arrived;
            return decide(DecidingStage::Pcl,
                          cause + ", which came at frame " + std::to_string(arrived) + ", after its last rebuild.",
                          "Rebuild every PCL that includes a node when anything enters or leaves it.");
        }
        const bool still = likely && likely->kind == LikelyCause::Kind::Stillness;
        if (m_listed && !still) {
            const bool blamesTheGrid = likely && likely->kind == LikelyCause::Kind::NodeBorders;
            return decide(DecidingStage::Overlap,
                          "The game's own PCL has the pair, so it was lost later: by a filter, or by the exact test.",
                          blamesTheGrid ? std::string() : advice);
        }
        decide(still ? DecidingStage::Still : DecidingStage::Cells,
               "The trace cannot tell which step of the game's search lost the pair.", advice);
    }

    const Frame& m_frame;
    const GameSnapshot& m_game;
    Slot m_a;
    Slot m_b;
    PairSummary m_pair;
    const MissPatterns* m_patterns;
    Explanation m_result;
    bool m_farApart = false;
    bool m_listed = false;                                                ///< The game's PCL has the pair.
    std::optional<std::pair<const GridSnapshot::Node*, Slot>> m_absence;  ///< A PCL, and who is not in it.
};

}  // namespace

Explanation explainInGame(const Frame& frame, Identity a, Identity b, const MissPatterns* patterns)
{
    const std::optional<Slot> slotA = frame.slotOf(a);
    const std::optional<Slot> slotB = frame.slotOf(b);
    if (!slotA || !slotB) {
        return absenceOf(frame, slotA ? b : a,
                         "The game sent no box for it. The trace cannot tell whether it was inactive, not yet made, or "
                         "gone.");
    }
    if (frame.objects[*slotA].active && frame.objects[*slotB].active)
        return GameExplainer(frame, *slotA, *slotB, patterns).run();
    return absenceOf(frame, frame.objects[*slotA].active ? b : a,
                     "The game sent a box for it that is no box, so nothing can be said of its pairs.");
}

}  // namespace broadscope
