#include "core/analysis/encounter_step.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

namespace broadscope {
namespace {

class EncounterStep {
public:
    EncounterStep(Encounter& encounter, const RecentFrames& recent, bool isNew)
        : m_it(encounter), m_was(encounter), m_recent(recent), m_frame(recent.now()), m_isNew(isNew),
          m_first(m_frame.placedShapeIn(encounter.a)),
          m_second(shapeBeside(m_frame, encounter.b, m_frame.objects[encounter.a].box)),
          m_tolerance(toleranceOn(m_frame, encounter.a, encounter.b))
    {}

    void run()
    {
        readRules();
        if (m_isNew || hasChanged()) {
            const double distance = oracle::gapAt(1, m_first, m_second, m_tolerance).distance;
            m_it.overlap = distance < -m_tolerance;
            m_it.apart = distance > m_tolerance;
        }
        if (m_it.solidity != m_was.solidity || hasChanged())
            m_it.halfInside = m_it.overlap && m_it.solidity == Solidity::Yes && isHalfInside();
        m_it.stuckFor = m_it.halfInside ? m_it.stuckFor + 1 : 0;
        m_it.missedFor = m_it.owed && m_it.overlap && !m_it.reported ? m_it.missedFor + 1 : 0;
        const bool mayHaveBeenReported =
            m_isNew && (m_recent.runLength() == 1 ? m_recent.joinedLate()
                                                  : m_frame.rules->pairsAre == PairsAre::Begins && wasReported());
        m_it.reportedSinceApart = m_it.reported || (!m_it.apart && (m_was.reportedSinceApart || mayHaveBeenReported));
        followVisit();
    }

private:
    [[nodiscard]] bool isSimulated() const { return m_frame.holds.search; }

    [[nodiscard]] bool hasChanged() const
    {
        const auto changed = [this](Slot slot) {
            return m_frame.engine ? m_frame.engine->objects[slot].changed : m_frame.objects[slot].moved;
        };
        return changed(m_it.a) || changed(m_it.b);
    }

    [[nodiscard]] bool firstIsSmaller() const
    {
        return length(m_frame.objects[m_it.a].box.size()) <= length(m_frame.objects[m_it.b].box.size());
    }

    /// Calls `ask(frame, a, b)` for the frame before. Returns `otherwise` if that lacks one of the two.
    template <typename Answer, typename Ask>
    [[nodiscard]] Answer onTheFrameBefore(Answer otherwise, Ask ask) const
    {
        const auto a = m_recent.sightingOf(m_it.a, 1);
        const auto b = m_recent.sightingOf(m_it.b, 1);
        return a && b ? ask(*a->frame, a->slot, b->slot) : otherwise;
    }

    [[nodiscard]] bool wasReported() const { return onTheFrameBefore(false, isReported); }

    static bool mustBeReported(const Frame& frame, Slot a, Slot b)
    {
        return exclusionOf(frame, a, b) == Exclusion::None && isOwed(frame, a, b);
    }

    void readRules()
    {
        m_it.exclusion = exclusionOf(m_frame, m_it.a, m_it.b);
        m_it.owed = m_it.exclusion == Exclusion::None && isOwed(m_frame, m_it.a, m_it.b);
        m_it.reported = isReported(m_frame, m_it.a, m_it.b);
        if (m_frame.engine) m_it.solidity = solidityOf(m_frame, m_it.a, m_it.b);
        if (!isSimulated()) return;
        // A simulated frame does not list its bodies by object, so a push is what shows that two are solid.
        m_pushed = m_frame.wasPushed(m_it.a, m_it.b);
        const bool staysSolid = m_was.solidity == Solidity::Yes && m_recent.at(1)->setup == m_frame.setup;
        const bool solid = (m_pushed || staysSolid) && m_it.exclusion == Exclusion::None &&
                           isSolidAsDrawn(m_frame, m_it.a) && isSolidAsDrawn(m_frame, m_it.b);
        m_it.solidity = solid ? Solidity::Yes : Solidity::No;
    }

    /// Returns the gap from the larger to the middle of the smaller.
    [[nodiscard]] oracle::Gap gapToMiddle(double time, bool ofFirst) const
    {
        const shapes::PlacedShape& smaller = ofFirst ? m_first : m_second;
        return oracle::gapToPoint(time, ofFirst ? m_second : m_first,
                                  smaller.at(time).toWorld(oracle::middleOf(smaller)));
    }

    [[nodiscard]] bool isHalfInside() const
    {
        // The simulation pushes after it has found the pairs, so its result shows at the start of the next path.
        return gapToMiddle(1, firstIsSmaller()).distance < 0 &&
               (!isSimulated() || gapToMiddle(0, firstIsSmaller()).distance < 0);
    }

    void followVisit()
    {
        if (!m_recent.hasPath(m_it.a) || !m_recent.hasPath(m_it.b)) return m_it.visit.reset();
        if (!m_it.visit) beginVisit();
        if (!m_it.visit) return;
        Visit& visit = *m_it.visit;
        if (!visit.deep && hasChanged()) {
            const shapes::PlacedShape& smaller = visit.firstIsSmaller ? m_first : m_second;
            visit.deep =
                oracle::carriesPointInto(smaller, oracle::middleOf(smaller), visit.firstIsSmaller ? m_second : m_first);
        }
        visit.owed = visit.owed && m_it.owed;
        visit.reported = visit.reported || m_it.reported;
        visit.solidity = isSimulated() ? m_it.solidity : std::min(visit.solidity, m_it.solidity);
        // What a simulated frame shows beyond a wall may yet be pushed back.
        visit.hasEnded = !m_it.overlap && !(isSimulated() && (m_it.reported || m_pushed));
        constexpr double cosineOf120Degrees = -0.5;
        if (visit.hasEnded && visit.deep)
            visit.changedSides =
                dot(visit.sideAtStart, gapToMiddle(1, visit.firstIsSmaller).normal) < cosineOf120Degrees;
    }

    void beginVisit()
    {
        if (m_was.overlap || !hasChanged()) return;
        if (!m_it.overlap && oracle::comesWithin(m_first, m_second, -m_tolerance) != oracle::Certainty::Yes) return;
        if (oracle::gapAt(0, m_first, m_second, 0).distance < -m_tolerance) return;
        m_it.visit = {.first = m_frame.number - 1,
                      .owed = onTheFrameBefore(m_it.owed, mustBeReported),
                      .reported = wasReported(),
                      .solidity = m_frame.engine ? onTheFrameBefore(m_it.solidity, solidityOf) : Solidity::No,
                      .firstIsSmaller = firstIsSmaller(),
                      .sideAtStart = gapToMiddle(0, firstIsSmaller()).normal};
    }

    Encounter& m_it;
    const Encounter m_was;
    const RecentFrames& m_recent;
    const Frame& m_frame;
    bool m_isNew;
    shapes::PlacedShape m_first;
    shapes::PlacedShape m_second;
    double m_tolerance;
    bool m_pushed = false;
};

}  // namespace

void advance(Encounter& encounter, const RecentFrames& recent, bool isNew)
{
    EncounterStep(encounter, recent, isNew).run();
}

}  // namespace broadscope
