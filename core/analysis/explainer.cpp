#include "core/analysis/explainer.h"

#include "core/analysis/causes.h"
#include "core/analysis/engine_explainer.h"
#include "core/analysis/oracle.h"
#include "core/analysis/phrasebook.h"
#include "core/analysis/search_account.h"
#include "core/faults/one_sided_axes.h"
#include "core/inspectors/distances.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

using Verdict = Explanation::Rung::Verdict;

std::vector<Explanation::Rung> emptyLadder(bool withShapes)
{
    std::vector<Explanation::Rung> ladder{{"active", {}, "Both active"},  {"matrix", {}, "Types interact"},
                                          {"moved", {}, "One has moved"}, {"nodes", {}, "Near each other"},
                                          {"pcl", {}, "A candidate"},     {"overlap", {}, "Overlap test"}};
    if (withShapes) ladder.push_back({"shape", {}, "Shape test"});
    ladder.push_back({"event", {}, "Event"});
    return ladder;
}

/// Climbs the ladder for one pair, for a level and for a captured game alike.
class Explainer {
public:
    Explainer(const Frame& frame, Slot a, Slot b, const MissPatterns* patterns)
        : m_frame(frame), m_phrases(phrasebookFor(frame)), m_a(a), m_b(b), m_patterns(patterns),
          m_overlap(overlapOn(frame, a, b)),
          m_hasShapes(frame.trueShapeIn(a) != nullptr || frame.trueShapeIn(b) != nullptr), m_result{
                                                                                               .ladder = emptyLadder(
                                                                                                   m_hasShapes)}
    {
        if (m_hasShapes) m_result.distance = static_cast<float>(gapOn(frame, a, b).distance);
    }

    Explanation run()
    {
        summarise();
        const Exclusion exclusion = exclusionOf(m_frame, m_a, m_b);
        explainRules(exclusion);
        // A pair that was reported against the rules is followed to the end all the same.
        if (exclusion != Exclusion::None && !m_result.reported) return m_result;

        const SearchQuestion question{m_frame,   m_a, m_b, m_result.reported, m_result.wrong && !m_result.reported,
                                      m_patterns};
        const SearchAccount search = m_frame.holds.search ? readSearch(question) : inferSearch(question);
        take(Moved, search.moved);
        take(Nodes, search.near);
        take(Pcl, search.candidate);
        if (const std::optional<Slot> stale = staleBounds()) {
            explainStaleBounds(*stale);
        } else if (wasRejectedBefore(search)) {
            take(Moved, {{}, Verdict::Passed, "Neither moved", "the last test stands"});
            for (const RungIndex index : {Nodes, Pcl}) take(index, {.figures = "not needed"});
            explainFailedShapeTest();
        } else if (search.loss) {
            explainLoss(*search.loss);
        } else if (m_result.reported) {
            explainReport(search.tested);
        } else if (m_hasShapes && boundsMeet()) {
            explainFailedShapeTest();
        } else {
            explainFailedTest();
        }
        if (!m_result.reported && !m_result.wrong && m_overlap.tunnelled()) explainTunnelling();
        return m_result;
    }

private:
    enum RungIndex : std::uint8_t { Active, Matrix, Moved, Nodes, Pcl, Overlap, ShapeTest, Event };

    [[nodiscard]] const FrameObject& a() const { return m_frame.objects[m_a]; }
    [[nodiscard]] const FrameObject& b() const { return m_frame.objects[m_b]; }
    [[nodiscard]] const std::string& typeOf(const FrameObject& object) const
    {
        return (*m_frame.setup)[object.type].name;
    }
    [[nodiscard]] std::string types() const { return typeOf(a()) + " and " + typeOf(b()); }

    /// Returns how far the boxes overlap on each axis. It is negative where there is a gap.
    [[nodiscard]] Vec2 depth() const
    {
        const Box& box = a().box;
        const Box near = m_frame.setup->space.nearestCopy(b().box, box);
        return {std::min(box.right(), near.right()) - std::max(box.x, near.x),
                std::min(box.bottom(), near.bottom()) - std::max(box.y, near.y)};
    }

    [[nodiscard]] float gap() const { return length({std::min(0.0F, depth().x), std::min(0.0F, depth().y)}); }
    [[nodiscard]] bool shareAnEdge() const { return m_overlap.atEnd != OverlapResult::Certainty::Yes && gap() == 0; }
    [[nodiscard]] bool isSwept() const { return (*m_frame.setup)[a().type].swept || (*m_frame.setup)[b().type].swept; }
    [[nodiscard]] std::string boxes() const { return m_hasShapes ? "The bounding boxes" : "The boxes"; }

    /// Returns true if the engine's bounding boxes make the two a candidate.
    [[nodiscard]] bool boundsMeet() const
    {
        const Space& space = m_frame.setup->space;
        return overlaps(a().box, b().box, space) ||
               (isSwept() && meetOnTheWay(m_frame.reachOf(m_a), m_frame.reachOf(m_b), space));
    }

    /// Returns true if two still objects were not tested again, because the narrow phase had turned them down.
    [[nodiscard]] bool wasRejectedBefore(const SearchAccount& search) const
    {
        return search.loss && search.loss->stage == DecidingStage::Still &&
               std::ranges::binary_search(m_frame.rejected, RejectedCandidate{std::min(m_a, m_b), std::max(m_a, m_b)});
    }

    /// Returns the object whose bounding box cost the pair, by not holding its shape.
    [[nodiscard]] std::optional<Slot> staleBounds() const
    {
        if (!m_hasShapes || !m_result.wrong || m_result.reported || boundsMeet()) return std::nullopt;
        const Slot worse = overhangOf(m_frame, m_a) >= overhangOf(m_frame, m_b) ? m_a : m_b;
        return overhangOf(m_frame, worse) > 0 ? std::optional(worse) : std::nullopt;
    }

    [[nodiscard]] std::string distanceInWords() const
    {
        if (const std::optional<float> distance = m_result.distance) {
            if (m_overlap.atEnd == OverlapResult::Certainty::Borderline) return "only touch";
            return *distance < 0 ? "overlap by " + pixelsText(-*distance) + " px"
                                 : "are " + pixelsText(*distance) + " px apart";
        }
        if (m_result.overlapping && std::min(depth().x, depth().y) > 0)
            return "overlap by " + pixelsText(depth().x) + " × " + pixelsText(depth().y) + " px";
        if (m_overlap.atEnd == OverlapResult::Certainty::Yes && gap() == 0 && !m_frame.rules->sharedEdges)
            return "overlap";
        return gap() > 0 ? "are " + pixelsText(gap()) + " px apart" : "only share an edge";
    }

    void take(RungIndex index, const Explanation::Rung& given)
    {
        Explanation::Rung& rung = index == Event ? m_result.ladder.back() : m_result.ladder.at(index);
        rung = {rung.name, given.verdict, given.title.empty() ? rung.title : given.title, given.figures};
    }

    void mark(RungIndex index, bool passed, std::string title, std::string figures = {})
    {
        take(index, {{}, passed ? Verdict::Passed : Verdict::Stopped, std::move(title), std::move(figures)});
    }

    void decide(DecidingStage stage, std::string cause, std::string remedy = {})
    {
        m_result.stage = stage;
        m_result.cause = std::move(cause);
        m_result.remedy = std::move(remedy);
    }

    void decide(DecidingStage stage, const Phrasebook::Advice& advice)
    {
        const Vec2 stepA = a().box.position() - a().from;
        const Vec2 stepB = b().box.position() - b().from;
        const auto filledIn = [&](std::string_view sentence) {
            return fmt::format(fmt::runtime(sentence), fmt::arg("types", types()),
                               fmt::arg("name", m_frame.nameIn(a().active ? m_b : m_a)),
                               fmt::arg("speed", roughly(length(stepA - stepB))),
                               fmt::arg("fast", typeOf(length(stepA) >= length(stepB) ? a() : b())));
        };
        decide(stage, filledIn(advice.cause), filledIn(advice.remedy));
    }

    void summarise()
    {
        const std::size_t times = m_frame.timesReported(m_a, m_b);
        m_result.reported = times > 0;
        const bool borderline = m_overlap.atEnd == OverlapResult::Certainty::Borderline;
        m_result.overlapping = m_overlap.atEnd == OverlapResult::Certainty::Yes || (borderline && m_result.reported);
        const OverlapResult::Certainty isPair = pairCertainty(m_frame, m_a, m_b, m_overlap);
        const bool ghost = isPair == OverlapResult::Certainty::No && !m_frame.pairsAreCandidates();
        m_result.wrong = times > 1 || (m_result.reported ? ghost : isPair == OverlapResult::Certainty::Yes);

        const bool passed = !m_result.overlapping && m_overlap.onTheWay == OverlapResult::Certainty::Yes;
        const std::string outcome = times > 1 ? fmt::format("was reported {} times", times)
                                              : (m_result.reported ? "was reported" : "was not reported");
        m_result.summary = fmt::format("{} and {} {}{}, and the pair {}.", m_frame.nameIn(m_a), m_frame.nameIn(m_b),
                                       distanceInWords(), passed ? " but met during the step" : "", outcome);
    }

    void explainRules(Exclusion exclusion)
    {
        const CollisionRules& rules = *m_frame.rules;
        mark(Active, true, std::string(m_phrases.bothPresent));
        switch (exclusion) {
        case Exclusion::None: return mark(Matrix, true, types() + " interact", rules.matrixAssumed ? "assumed" : "");
        case Exclusion::Inactive:
            mark(Active, false, "Not both active", m_frame.nameIn(a().active ? m_b : m_a));
            return decide(DecidingStage::Inactive, m_phrases.inactive);
        case Exclusion::Matrix:
            mark(Matrix, false, types() + " do not interact");
            decide(DecidingStage::Matrix, m_phrases.typesDoNotInteract);
            if (m_frame.setup->matrix.interacts({a().type, b().type}))
                m_result.cause = "The matrix cell for " + types() + " has been switched off by the script.";
            return;
        case Exclusion::Masks:
            mark(Matrix, false,
                 rules.masksDisagree(m_a, m_b) ? "Their masks disagree" : "Their masks refuse each other");
            break;
        default: mark(Matrix, false, "Skipped on purpose", *rules.reasonToIgnore(m_a, m_b));
        }
        m_result.stage = DecidingStage::Matrix;
        m_result.take(causeOfExclusion(m_frame, m_a, m_b, exclusion));
    }

    void markOverlap()
    {
        const std::string paths = "Their swept paths meet";
        if (!m_hasShapes) return mark(Overlap, true, m_result.overlapping ? "The boxes overlap" : paths);
        mark(Overlap, true, overlaps(a().box, b().box, m_frame.setup->space) ? "The bounding boxes overlap" : paths);
        mark(ShapeTest, true, m_result.overlapping ? "The shapes overlap" : "The shapes meet on the way");
    }

    void markShapesApart(bool passed)
    {
        markOverlap();
        const bool touch = m_overlap.atEnd == OverlapResult::Certainty::Borderline;
        mark(ShapeTest, passed, "The shapes do not overlap",
             touch ? "they only touch" : pixelsText(m_result.distance.value_or(0)) + " px apart");
    }

    void explainTunnelling()
    {
        decide(DecidingStage::Tunnelled, m_phrases.tunnelled);
        m_result.diagnosis = causeOfTunnelling(m_frame, m_a, m_b);
    }

    void explainStaleBounds(Slot stale)
    {
        m_result.diagnosis = causeOfMiss(m_frame, m_a, m_b);
        const std::string overhang = pixelsText(static_cast<float>(overhangOf(m_frame, stale)));
        const auto stoppedAt = std::ranges::find(m_result.ladder, Verdict::Stopped, &Explanation::Rung::verdict);
        if (stoppedAt == m_result.ladder.end())
            mark(Overlap, false, "The bounding boxes do not overlap", "one is stale");
        decide(DecidingStage::Overlap,
               fmt::format("The shape of {} sticks {} px out of its bounding box, so the broad phase never made them a "
                           "candidate.",
                           m_frame.nameIn(stale), overhang),
               "Work the bounding box out again whenever a shape turns, and not only when it moves.");
    }

    void explainFailedShapeTest()
    {
        if (m_result.wrong) {
            markMissed();
            return decide(DecidingStage::Shape, "They were a candidate, and the narrow phase turned them down.");
        }
        markShapesApart(false);
        const bool touch = m_overlap.atEnd == OverlapResult::Certainty::Borderline;
        decide(DecidingStage::Shape,
               touch ? "Their bounding boxes overlap, but the shapes only touch, which is no overlap."
                     : "Their bounding boxes overlap, but a straight line fits between the "
                       "shapes' nearest pieces.");
    }

    void explainShapeGhost()
    {
        const shapes::PlacedShape first = m_frame.placedShapeIn(std::min(m_a, m_b));
        const shapes::PlacedShape second = m_frame.placedShapeIn(std::max(m_a, m_b));
        if (!overlapOnOneShapesAxes(first, second) && !overlapOnOneShapesAxes(second, first))
            return decide(DecidingStage::Reported,
                          "The narrow phase took them for a pair, though the shapes are apart.");
        decide(DecidingStage::Reported,
               "The edges of one shape give no axis that separates them, and the narrow phase looked no further.",
               "Try the edges of both shapes as axes. For a round shape, also try the direction to the other's "
               "nearest corner.");
    }

    void markMissed()
    {
        markOverlap();
        mark(Event, false, "Not reported");
    }

    void explainLoss(const SearchAccount::Loss& loss)
    {
        if (!loss.proven) markMissed();
        if (loss.stage == DecidingStage::Matrix) mark(Matrix, false, "Their masks disagree");
        decide(loss.stage, loss.cause, loss.remedy);
        m_result.causeFrame = loss.causeFrame;
        m_result.diagnosis = loss.likely;
    }

    void explainFailedTest()
    {
        if (m_result.wrong) {
            markMissed();
            return decide(DecidingStage::Unknown, "The frame does not show which step of the search lost the pair.");
        }
        const bool exact = m_frame.rules->of(m_a).exact && m_frame.rules->of(m_b).exact;
        if (m_overlap.atEnd == OverlapResult::Certainty::Borderline && !exact) {
            mark(Overlap, false, "Too close to call");
            return decide(DecidingStage::Overlap,
                          "They are within rounding error of touching, so either answer is right.");
        }
        mark(Overlap, false, boxes() + " do not overlap",
             shareAnEdge() ? "shared edge" : pixelsText(gap()) + " px apart");
        decide(DecidingStage::Overlap, shareAnEdge() ? m_phrases.sharedEdge : m_phrases.apart);
    }

    void explainReport(bool tested)
    {
        const bool twice = m_frame.timesReported(m_a, m_b) > 1;
        const bool met = m_overlap.onTheWay != OverlapResult::Certainty::No;
        if (!tested) {
            take(Overlap, {.figures = "not needed"});
            if (m_hasShapes) take(ShapeTest, {.figures = "not needed"});
        } else if (m_result.overlapping || (isSwept() && met)) {
            markOverlap();
        } else if (m_hasShapes) {
            markShapesApart(false);
        } else {
            // A game's candidates need not overlap, so then this is a step that the trace does not show.
            take(Overlap, {{},
                           m_frame.pairsAreCandidates() ? Verdict::NotReached : Verdict::Stopped,
                           "The boxes do not overlap"});
        }
        markEvent(twice);

        m_result.stage = DecidingStage::Reported;
        if (twice) return decide(DecidingStage::Reported, m_phrases.reportedTwice);
        if (m_frame.pairsAreCandidates())
            return decide(DecidingStage::Reported, "The trace cannot tell what the game's exact test then made of it.");
        if (!m_result.wrong || m_result.overlapping) return;
        if (m_hasShapes) return explainShapeGhost();
        const char* const otherwise =
            met ? "If the game tests their whole paths, list the fast type as swept."
                : "Send the boxes as they stood when they were tested. If the pairs are only what a broad phase "
                  "offers, say so with \"pairsAre\": \"candidates\".";
        decide(DecidingStage::Reported, "The trace cannot tell why the game took them for a pair.",
               shareAnEdge() ? "If touching is meant to count, say so with \"sharedEdges\": true." : otherwise);
    }

    void markEvent(bool twice)
    {
        if (!m_frame.holds.events) {
            return mark(Event, !twice, m_frame.pairsAreCandidates() ? "Reported as a candidate" : "Reported",
                        twice ? "more than once" : "");
        }
        const auto pair = std::ranges::find_if(m_frame.pairs, [this](const FramePair& each) {
            return std::minmax(each.slotA, each.slotB) == std::minmax(m_a, m_b);
        });
        if (pair->age == 0) return mark(Event, !twice, "Reported: begin");
        m_result.causeFrame = m_frame.number - pair->age;
        mark(Event, !twice, "Reported: stay", "since frame " + std::to_string(m_frame.number - pair->age));
    }

    const Frame& m_frame;
    const Phrasebook& m_phrases;
    Slot m_a;
    Slot m_b;
    const MissPatterns* m_patterns;
    OverlapResult m_overlap;
    bool m_hasShapes;
    Explanation m_result;
};

/// Adds what went wrong after the pair was found, if nothing did before that.
void addResponse(Explanation& result, std::span<const Finding* const> findings)
{
    const auto found = std::ranges::find_if(
        findings, [](const Finding* finding) { return findingInfo(finding->kind).isAboutResponse; });
    if (found == findings.end() || result.wrong) return;
    const Finding& finding = **found;
    result.wrong = true;
    result.ladder.push_back(
        {"response", Verdict::Stopped, "What followed is wrong", std::string(nameOf(finding.kind))});
    result.cause = finding.message + (finding.cause ? ' ' + finding.cause->evidence : "");
    result.remedy = finding.cause ? finding.cause->remedy : "";
    result.diagnosis = finding.cause;
    result.causeFrame = finding.frame;
}

}  // namespace

std::string Explanation::message() const
{
    std::string text = summary;
    for (const std::string* part : {&cause, &remedy}) text += part->empty() ? "" : ' ' + *part;
    return text;
}

void Explanation::take(Cause known)
{
    cause = known.evidence;
    remedy = known.remedy;
    diagnosis = std::move(known);
}

Explanation explain(const Frame& frame, Identity a, Identity b, const MissPatterns* patterns,
                    std::span<const Finding> findings)
{
    std::vector<const Finding*> ofThisPair;
    for (const Finding& finding : findings) {
        if (finding.isOn(frame.number) && std::ranges::is_permutation(finding.objects, std::array{a, b}))
            ofThisPair.push_back(&finding);
    }
    const std::optional<Slot> slotA = frame.slotOf(a);
    const std::optional<Slot> slotB = frame.slotOf(b);
    // A game's object is inactive only if its box is not valid, and then it has no place to explain.
    const auto hasPlace = [&](std::optional<Slot> slot) {
        return slot && (frame.objects[*slot].active || !frame.holds.gameDetails);
    };
    if (hasPlace(slotA) && hasPlace(slotB)) {
        Explanation result = frame.engine ? explainEnginePair(frame, slotA.value(), slotB.value(), patterns, ofThisPair)
                                          : Explainer(frame, slotA.value(), slotB.value(), patterns).run();
        addResponse(result, ofThisPair);
        return result;
    }

    const bool firstIsAbsent = !hasPlace(slotA);
    const std::string name = frame.nameOf(firstIsAbsent ? a : b);
    const Phrasebook& phrases = phrasebookFor(frame);
    Explanation result{.ladder = frame.engine ? emptyEngineLadder() : emptyLadder(false)};
    result.summary = fmt::format("{} is not in frame {}.", name, frame.number);
    result.cause = (firstIsAbsent ? slotA : slotB) ? replaced(phrases.inactive.cause, "{name}", name)
                                                   : std::string(phrases.absent);
    result.ladder.front() = {result.ladder.front().name, Verdict::Stopped, "Not both there"};
    for (const Finding* finding : ofThisPair) {
        if (finding->kind != FindingKind::MissingEnd || !finding->cause) continue;
        result.wrong = true;
        result.summary += ' ' + finding->message;
        result.take(*finding->cause);
    }
    return result;
}

}  // namespace broadscope
