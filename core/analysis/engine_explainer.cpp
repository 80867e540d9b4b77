#include "core/analysis/engine_explainer.h"

#include "core/analysis/causes.h"
#include "core/analysis/labels.h"
#include "core/analysis/miss_patterns.h"
#include "core/analysis/oracle.h"
#include "core/base/text.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

class EngineExplainer {
public:
    EngineExplainer(const Frame& frame, Slot a, Slot b, const MissPatterns* patterns,
                    std::span<const Finding* const> findings)
        : m_frame(frame), m_rules(*frame.rules), m_a(a), m_b(b), m_patterns(patterns), m_findings(findings),
          m_overlap(overlapOn(frame, a, b)), m_distance(gapOn(frame, a, b).distance),
          m_proposed(frame.engine->proposes(m_rules.namingsOf(a, b))),
          m_result{.overlapping = m_overlap.atEnd == oracle::Certainty::Yes,
                   .reported = isReported(frame, a, b),
                   .ladder = emptyEngineLadder(),
                   .distance = static_cast<float>(m_distance / frame.game->rules.pixelsPerUnit)}
    {}

    Explanation run()
    {
        summarise();
        // A pair that was reported against the rules is followed to the end all the same.
        if (!climbRules() && !m_result.reported) return m_result;
        if (m_result.reported) {
            explainReport();
        } else if (const Finding* tunnelled = findingOf(FindingKind::Tunnelled)) {
            stop(Narrow, "Passed between two tests", DecidingStage::Tunnelled);
            blame(*tunnelled);
        } else if (m_result.overlapping) {
            explainUnreportedOverlap();
        } else {
            explainGap();
        }
        explainWrongEnd();
        return m_result;
    }

private:
    using Verdict = Explanation::Rung::Verdict;
    enum RungIndex : std::uint8_t { Present, On, Filters, Bodies, Broad, Narrow, Raised, Heard };

    void mark(RungIndex index, Verdict verdict, const std::string& title, std::string figures = {})
    {
        Explanation::Rung& rung = m_result.ladder.at(index);
        rung = {rung.name, verdict, title.empty() ? rung.title : title, std::move(figures)};
    }

    void pass(RungIndex index, const std::string& title = {}, std::string figures = {})
    {
        mark(index, Verdict::Passed, title, std::move(figures));
    }
    void skip(RungIndex index, std::string why) { mark(index, Verdict::NotReached, {}, std::move(why)); }

    void stop(RungIndex index, const std::string& title, DecidingStage stage, std::string cause = {})
    {
        mark(index, Verdict::Stopped, title);
        conclude(stage, std::move(cause));
    }

    void conclude(DecidingStage stage, std::string cause)
    {
        m_result.stage = stage;
        m_result.cause = std::move(cause);
        m_result.remedy.clear();
        m_result.diagnosis.reset();
    }

    [[nodiscard]] const Finding* findingOf(FindingKind kind) const
    {
        const auto found = std::ranges::find(m_findings, kind, &Finding::kind);
        return found != m_findings.end() ? *found : nullptr;
    }

    void blame(const Finding& finding)
    {
        m_result.wrong = !finding.isHarmless();
        if (finding.frame != m_frame.number) m_result.causeFrame = finding.frame;
        if (finding.cause) m_result.take(*finding.cause);
    }

    [[nodiscard]] bool isApart() const { return m_overlap.atEnd == oracle::Certainty::No; }
    [[nodiscard]] std::string distance() const { return lengthText(m_frame, std::abs(m_distance)); }
    [[nodiscard]] std::string typeOf(Slot slot) const { return (*m_frame.setup)[m_frame.objects[slot].type].name; }

    void summarise()
    {
        std::string where = "touch, to within the engine's margin";
        if (m_result.overlapping) where = "overlap by " + distance();
        if (isApart()) where = "are " + distance() + " apart";
        if (!m_result.overlapping && m_overlap.onTheWay == oracle::Certainty::Yes &&
            m_overlap.atStart != oracle::Certainty::Yes)
            where += " but met during the step";
        m_result.summary = fmt::format("{} and {} {}, and the pair was {}reported.", labelOf(m_frame, m_a),
                                       labelOf(m_frame, m_b), where, m_result.reported ? "" : "not ");
    }

    /// Returns false if a rule keeps them from being a pair.
    bool climbRules()
    {
        const Exclusion exclusion = exclusionOf(m_frame, m_a, m_b);
        const CollisionRules::Object& one = m_rules.of(m_a);
        const bool sharesAGroup = one.group > 0 && one.group == m_rules.of(m_b).group;
        pass(Present);
        pass(On);
        if (exclusion != Exclusion::Off)
            pass(Filters, {}, sharesAGroup ? fmt::format("group {} always collides", one.group) : "");
        switch (exclusion) {
        case Exclusion::None: pass(Bodies); return true;
        case Exclusion::Off: stop(On, "One is switched off", DecidingStage::Inactive); break;
        case Exclusion::Ignored: stop(Filters, "Skipped on purpose", DecidingStage::Matrix); break;
        case Exclusion::Group: stop(Filters, "Their group never collides", DecidingStage::Matrix); break;
        case Exclusion::Masks: stop(Filters, "A mask leaves the other out", DecidingStage::Matrix); break;
        case Exclusion::BodyKinds: stop(Bodies, "Never tested against each other", DecidingStage::Matrix); break;
        case Exclusion::SameBody:
            stop(Filters, "Parts of one body", DecidingStage::Matrix,
                 "The parts of one body do not collide with each other.");
            break;
        default:
            stop(Filters, "Their types do not interact", DecidingStage::Matrix,
                 "The game's list of interactions lacks " + typeOf(m_a) + " and " + typeOf(m_b) + '.');
        }
        if (keepsApart(exclusion)) m_result.take(causeOfExclusion(m_frame, m_a, m_b, exclusion));
        const Finding* filtered = findingOf(FindingKind::Filtered);
        m_result.wrong = filtered != nullptr && filtered->isError();
        return false;
    }

    void markBroadPhase()
    {
        if (!m_proposed) return skip(Broad, "not in the trace");
        mark(Broad, *m_proposed ? Verdict::Passed : Verdict::Stopped,
             *m_proposed ? "Proposed as a candidate" : "Not proposed");
    }

    void explainGap()
    {
        const Box near = m_frame.setup->space.nearestCopy(m_frame.objects[m_b].box, m_frame.objects[m_a].box);
        if (isApart() && !m_proposed.value_or(false) && !overlaps(m_frame.objects[m_a].box, near))
            return stop(Broad, "The bounding boxes do not overlap", DecidingStage::Overlap,
                        "The engine was right not to report them.");
        if (m_proposed.value_or(true)) markBroadPhase();
        if (!isApart())
            return stop(Narrow, "Too close to call", DecidingStage::Shape,
                        "They are within the engine's margin of touching, so either answer is right.");
        stop(Narrow, "The shapes do not overlap", DecidingStage::Shape,
             "Their bounding boxes are near, but the shapes are apart, so the engine was right.");
    }

    void explainUnreportedOverlap()
    {
        const CollisionRules::Object& one = m_rules.of(m_a);
        const CollisionRules::Object& other = m_rules.of(m_b);
        if (one.resting && other.resting)
            return stop(Bodies, "Both are static or asleep", DecidingStage::Still,
                        "An engine need not test two objects that are each static or asleep.");
        if (!isOwed(m_frame, m_a, m_b)) {
            skip(Narrow, "may go either way");
            return conclude(DecidingStage::Unknown,
                            one.oneWay || other.oneWay
                                ? labelOf(m_frame, one.oneWay ? m_a : m_b) +
                                      " is one-way, so the engine may let the other through."
                                : "The list of contacts of " + labelOf(m_frame, one.partial ? m_a : m_b) +
                                      " is cut short, so the pair may only be missing from the trace.");
        }
        const Finding* missed = findingOf(FindingKind::Missed);
        if (missed == nullptr && (m_rules.lag > 0 || m_rules.pairsAre == PairsAre::Begins)) {
            skip(Narrow, "not on this frame");
            return conclude(DecidingStage::Unknown, m_rules.pairsAre == PairsAre::Begins
                                                        ? "The game lists a pair only on the frame that it starts."
                                                        : "This engine may report a pair up to " +
                                                              counted(m_rules.lag, "frame") +
                                                              " late, so this frame alone shows nothing wrong.");
        }
        explainMiss();
    }

    void explainMiss()
    {
        m_result.wrong = true;
        markBroadPhase();
        const Finding* missed = findingOf(FindingKind::Missed);
        const bool proposedLate =
            missed != nullptr && missed->cause && missed->cause->name == nameOf(ProvenCause::BroadPhase);
        const std::optional<Cause> cause = causeOfMiss(m_frame, m_a, m_b, proposedLate);
        if (!cause) {
            stop(Narrow, "They overlap, but were not reported", DecidingStage::Unknown,
                 "The trace cannot tell which step of the game's search lost the pair.");
            if (m_patterns == nullptr || !m_frame.engine->rules->engine.empty()) return;
            if (const std::optional<LikelyCause> likely = m_patterns->causeOf(traitsOf(m_frame, m_a, m_b))) {
                m_result.remedy = likely->text();
                m_result.diagnosis = likely->asCause();
            }
            return;
        }
        if (cause->name == nameOf(ProvenCause::NarrowPhase)) {
            stop(Narrow, "They overlap, but were turned down", DecidingStage::Shape);
        } else {
            stop(Broad, cause->name == nameOf(ProvenCause::StaleBounds) ? "A bounding box is stale" : "Not proposed",
                 DecidingStage::BroadPhase);
        }
        m_result.take(*cause);
    }

    void explainReport()
    {
        const bool againstTheRules = exclusionOf(m_frame, m_a, m_b) != Exclusion::None;
        conclude(DecidingStage::Reported,
                 againstTheRules
                     ? "The rules in this frame keep them apart. The engine may have tested them before those changed."
                     : "");
        m_result.wrong = false;
        pass(Broad, "Proposed as a candidate");
        if (m_frame.pairsAreCandidates()) {
            skip(Narrow, "not in the trace");
            return conclude(DecidingStage::Reported,
                            "The trace cannot tell what the game's exact test then made of it.");
        }
        if (const Finding* ghost = findingOf(FindingKind::Ghost)) {
            stop(Narrow, "Reported, though they are apart", DecidingStage::Reported,
                 "They were not near each other at any time that the engine could have tested them.");
            return blame(*ghost);
        }
        pass(Narrow, isApart() ? "Reported" : "The shapes touch",
             isApart() ? "from an earlier test, or held open" : "");
        if (explainBegin()) explainListeners();
    }

    /// Returns false if the begin event is missing.
    bool explainBegin()
    {
        const EngineState& engine = *m_frame.engine;
        if (const Finding* missing = findingOf(FindingKind::MissingBegin)) {
            stop(Raised, "No begin event was raised", DecidingStage::Event,
                 "The engine found the pair, but raised no begin event for it.");
            blame(*missing);
            return false;
        }
        skip(Raised, engine.rules->events.begins ? "none seen" : "not in the trace");
        for (const KeyPair naming : m_rules.namingsOf(m_a, m_b)) {
            const auto begun = std::ranges::lower_bound(engine.begun, naming, {}, &EngineState::Begun::pair);
            if (begun != engine.begun.end() && begun->pair == naming)
                pass(Raised, "A begin event was raised", "on frame " + std::to_string(begun->frame));
        }
        return true;
    }

    void explainListeners()
    {
        if (!goesUnheard(m_frame, m_a, m_b)) return explainHearing();
        stop(Heard, "Nobody listens", DecidingStage::Event);
        m_result.take(causeOfSilence(m_frame, m_a, m_b));
        const Finding* unheard = findingOf(FindingKind::Unheard);
        m_result.wrong = unheard != nullptr && unheard->isError();
    }

    /// Names the deaf one of two sensors. The pair is heard, but the user may be waiting for that one's signal. A trace
    /// with events is left alone, because there both objects share each event.
    void explainHearing()
    {
        pass(Heard, "Not marked as unheard");
        if (m_frame.engine->rules->events.any() || !m_rules.of(m_a).sees() || !m_rules.of(m_b).sees()) return;
        for (const Slot slot : {m_a, m_b}) {
            if (!m_rules.of(slot).deaf) continue;
            pass(Heard, "Only one is marked as unheard");
            m_result.cause = describeDeafness(m_frame, slot);
        }
    }

    void explainWrongEnd()
    {
        const Finding* missing = findingOf(FindingKind::MissingEnd);
        const Finding* wrongEnd = missing != nullptr ? missing : findingOf(FindingKind::StrayEnd);
        if (wrongEnd == nullptr || m_result.wrong) return;
        stop(Raised, missing != nullptr ? "No end event was raised" : "An end event came at the wrong time",
             DecidingStage::Event, wrongEnd->message);
        blame(*wrongEnd);
    }

    const Frame& m_frame;
    const CollisionRules& m_rules;
    Slot m_a;
    Slot m_b;
    const MissPatterns* m_patterns;
    std::span<const Finding* const> m_findings;
    OverlapResult m_overlap;
    double m_distance;
    std::optional<bool> m_proposed;
    Explanation m_result;
};

}  // namespace

std::vector<Explanation::Rung> emptyEngineLadder()
{
    return {{"present", {}, "Both in the frame"},
            {"on", {}, "Both switched on"},
            {"filters", {}, "The filters allow them"},
            {"bodies", {}, "Their kinds of body are tested"},
            {"broad", {}, "Broad phase"},
            {"narrow", {}, "Narrow phase"},
            {"raised", {}, "Event raised"},
            {"heard", {}, "Event heard"}};
}

Explanation explainEnginePair(const Frame& frame, Slot a, Slot b, const MissPatterns* patterns,
                              std::span<const Finding* const> findings)
{
    return EngineExplainer(frame, a, b, patterns, findings).run();
}

}  // namespace broadscope
