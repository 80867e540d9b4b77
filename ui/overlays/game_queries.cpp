#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "core/shapes/narrow_phase.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {
namespace {

/// Returns the objects with which the game answered a query.
std::vector<Slot> slotsHitBy(const Frame& frame, const EngineQuery& query)
{
    std::vector<Slot> found;
    for (const Key name : query.hits) {
        for (const EngineState::Named& named : frame.engine->objectsNamed(name)) {
            if (frame.objects[named.slot].active) found.push_back(named.slot);
        }
    }
    return found;
}

/// Draws a ray, with a dot where it enters each object that the game says it hit. It is dotted past a nearest hit.
void paintGameRay(const Painting& painting, const EngineQuery& query, std::span<const Slot> hits)
{
    const ShapePart& part = query.shape.parts().front();
    const Vec2 from = part.points.empty() ? part.centre : part.points.front();
    const Vec2 to = part.points.empty() ? part.centre : part.points.back();
    std::vector<Vec2> entries;
    for (const Slot slot : hits) {
        if (const auto hit = shapes::castRay(painting.frame.placedShapeIn(slot), from, to))
            entries.push_back(hit->point);
    }
    std::ranges::sort(entries, {}, [from](Vec2 point) { return length(point - from); });
    const bool stops = query.answer == EngineQuery::Answer::Nearest && !entries.empty();
    if (stops) entries.resize(1);
    const Camera& camera = painting.camera;
    const QColor colour = painting.theme.accent;
    const QPointF end = camera.toScreen(stops ? entries.front() : to);
    painting.arrow(camera.toScreen(from), end, QPen(colour, 1.3));
    if (stops) painting.line(end, camera.toScreen(to), QPen(faded(colour, 0.6), 1, Qt::DotLine));
    for (const Vec2 entry : entries) painting.dot(camera.toScreen(entry), painting.theme.contact);
}

}  // namespace

/// Draws the game's rays and area queries, and outlines the objects that it answered with.
void paintGameQueries(const Painting& painting)
{
    constexpr std::size_t mostDrawn = 2000;
    constexpr std::size_t mostLabelled = 8;
    const Frame& frame = painting.frame;
    if (!frame.engine) return;
    const Box visible = painting.camera.visible();
    std::vector<const EngineQuery*> inView;
    for (const EngineQuery& query : frame.engine->queries) {
        if (inView.size() < mostDrawn && !whollyOutside(query.shape.boundsAt(query.pose), visible))
            inView.push_back(&query);
    }
    std::vector<bool> outlined(frame.objects.size());
    for (const EngineQuery* query : inView) {
        const std::vector<Slot> hits = slotsHitBy(frame, *query);
        for (const Slot slot : hits) {
            // A whole tile map may be the answer, and only the parts near the query can be what it hit.
            const bool isFarPart = hits.size() > query->hits.size() &&
                                   !overlaps(frame.objects[slot].box, query->shape.boundsAt(query->pose).grownBy(1));
            if (outlined[slot] || isFarPart) continue;
            outlined[slot] = true;
            outlineObject(painting, slot, QPen(painting.theme.accent, 1.3), 3);
        }
        const QColor colour = painting.theme.accent;
        query->isRay ? paintGameRay(painting, *query, hits)
                     : drawTrueShape(painting, query->shape, query->pose, {QPen(colour, 1.3), faded(colour, 0.1)});
    }
    if (inView.size() > mostLabelled) return;
    for (const EngineQuery* query : inView) {
        const Vec2 corner = nearestPoint(visible, query->shape.boundsAt(query->pose).centre());
        if (!query->name.empty())
            painting.label(painting.camera.toScreen(corner) + QPointF(6, -6), qs(query->name), painting.theme.accent);
    }
}

}  // namespace broadscope::ui
