#include "core/analysis/frame_audit.h"
#include "core/analysis/labels.h"
#include "core/base/text.h"
#include "core/frame/engine_state.h"

namespace broadscope {
namespace {

using shapes::Point;

/// One of a game's queries, on its frame.
class AskedQuery {
public:
    AskedQuery(const Frame& frame, const EngineQuery& query)
        : m_frame(frame), m_query(query), m_shape(query.shape.collider(), query.pose),
          m_bounds(oracle::boundsAt(1, m_shape))
    {}

    [[nodiscard]] std::string label() const
    {
        const std::string kind = m_query.isRay ? "ray" : "query";
        return m_query.name.empty() ? "A " + kind : "The " + kind + ' ' + inQuotes(m_query.name);
    }

    [[nodiscard]] Vec2 centre() const { return ((m_bounds.low + m_bounds.high) * 0.5).rounded(); }

    /// Returns the objects that the answer should have had, and lacks.
    [[nodiscard]] std::vector<Slot> leftOut() const
    {
        std::vector<Slot> owed;
        for (Slot slot = 0; slot < m_frame.objects.size(); ++slot) {
            if (mustHit(slot) && !names(m_query.hits, slot)) owed.push_back(slot);
        }
        if (m_query.answer == EngineQuery::Answer::All || owed.empty()) return owed;

        const auto entryOf = [this](Slot slot) { return distanceToEnter(slot, -toleranceFor(slot)); };
        const Slot nearest = std::ranges::min(owed, {}, entryOf);
        if (m_query.hits.empty()) return {nearest};
        const Key answer = m_query.hits.front();
        if (isSkipped(answer) || isAGhost(answer)) return {};
        const auto isNoLater = [&](const EngineState::Named& hit) {
            return distanceToEnter(hit.slot, toleranceFor(hit.slot)) <= entryOf(nearest) + toleranceFor(nearest);
        };
        return std::ranges::any_of(m_frame.engine->objectsNamed(answer), isNoLater) ? std::vector<Slot>()
                                                                                    : std::vector{nearest};
    }

    /// Returns true if a name in the answer stands for nothing that the query touches.
    [[nodiscard]] bool isAGhost(Key hit) const
    {
        return !isSkipped(hit) &&
               std::ranges::all_of(m_frame.engine->objectsNamed(hit), [this](const EngineState::Named& named) {
                   return m_frame.objects[named.slot].active && distanceTo(named.slot) > toleranceFor(named.slot);
               });
    }

    [[nodiscard]] double distanceTo(Slot slot) const
    {
        return oracle::gapAt(1, m_shape, m_frame.placedShapeIn(slot)).distance;
    }

private:
    [[nodiscard]] double toleranceFor(Slot slot) const
    {
        return toleranceOn(m_frame, slot) + 4 * double{std::numeric_limits<float>::epsilon()} * m_bounds.magnitude();
    }

    [[nodiscard]] bool names(const std::vector<Key>& keys, Slot slot) const
    {
        const CollisionRules::Object& object = m_frame.rules->of(slot);
        return std::ranges::any_of(keys, [&](Key key) { return key == object.id || key == object.bodyName; });
    }

    [[nodiscard]] bool isSkipped(Key hit) const
    {
        return std::ranges::count(m_query.skip, hit) > 0 ||
               std::ranges::any_of(m_frame.engine->objectsNamed(hit),
                                   [this](const EngineState::Named& named) { return names(m_query.skip, named.slot); });
    }

    [[nodiscard]] Point start() const { return Point::of(m_query.shape.parts().front().points.front()); }
    [[nodiscard]] Point end() const { return Point::of(m_query.shape.parts().front().points.back()); }

    [[nodiscard]] bool mustHit(Slot slot) const
    {
        const FrameObject& object = m_frame.objects[slot];
        if (!object.active ||
            !m_bounds.meets({Point::of(object.box.position()), Point::of(object.box.position() + object.box.size())}))
            return false;
        const CollisionRules::Object& rules = m_frame.rules->of(slot);
        if (rules.off || (rules.filter.value_or(CollisionFilter{}).category & m_query.mask) == 0 ||
            names(m_query.skip, slot))
            return false;
        const double tolerance = toleranceFor(slot);
        const shapes::PlacedShape shape = m_frame.placedShapeIn(slot);
        return oracle::gapAt(1, m_shape, shape, 0).distance < -tolerance &&
               !(m_query.isRay && oracle::gapToPoint(1, shape, start()).distance <= tolerance);
    }

    /// Returns how much of the ray it takes to bring its signed distance from an object below `limit`.
    [[nodiscard]] double distanceToEnter(Slot slot, double limit) const
    {
        const shapes::PlacedShape shape = m_frame.placedShapeIn(slot);
        const auto reaches = [&](double fraction) {
            const auto part =
                shapes::Collider::capsule(start().rounded(), (start() + (end() - start()) * fraction).rounded(), 0);
            return oracle::gapAt(1, {part, {}}, shape, limit).distance < limit;
        };
        if (!reaches(1)) return oracle::farApart;
        double from = 0;
        double to = 1;
        for (int bisection = 0; bisection < 24; ++bisection) {
            const double middle = (from + to) / 2;
            (reaches(middle) ? to : from) = middle;
        }
        return to * length(end() - start());
    }

    const Frame& m_frame;
    const EngineQuery& m_query;
    shapes::PlacedShape m_shape;
    oracle::Bounds m_bounds;
};

std::span<const EngineQuery> queriesOn(const Frame& frame)
{
    return frame.engine ? std::span(frame.engine->queries) : std::span<const EngineQuery>();
}

}  // namespace

void findMissedHits(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    for (const EngineQuery& query : queriesOn(frame)) {
        if (query.answer == EngineQuery::Answer::NotGiven) continue;
        const AskedQuery asked(frame, query);
        std::string outcome = "left it out.";
        if (query.answer == EngineQuery::Answer::Nearest)
            outcome = query.hits.empty() ? "hit nothing."
                                         : "answered with " + inQuotes(frame.nameOf({query.hits.front()})) +
                                               ", which is further away.";
        for (const Slot slot : asked.leftOut())
            audit.report(audit.describeObject(slot, asked.label() + (query.isRay ? " goes into " : " overlaps ") +
                                                        labelOf(frame, slot) + ", but " + outcome));
    }
}

void findGhostHits(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    for (const EngineQuery& query : queriesOn(frame)) {
        const AskedQuery asked(frame, query);
        for (const Key hit : query.hits) {
            if (!asked.isAGhost(hit)) continue;
            const auto named = frame.engine->objectsNamed(hit);
            if (named.empty()) {
                audit.report({{hit}}, asked.centre(),
                             asked.label() + " hit " + inQuotes(frame.nameOf({hit})) +
                                 ", which is not among the frame's objects.");
                continue;
            }
            const Slot slot = std::ranges::min(named, {}, [&](const EngineState::Named& part) {
                                  return asked.distanceTo(part.slot);
                              }).slot;
            audit.report(audit.describeObject(slot, asked.label() + " hit " + labelOf(frame, slot) + ", which is " +
                                                        lengthText(frame, asked.distanceTo(slot)) + " away from it."));
        }
    }
}

}  // namespace broadscope
