#include "core/frame/frame.h"
#include "ui/canvas/picking.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {
namespace {

void lightUp(const Painting& painting, Slot slot)
{
    fillObject(painting, slot, painting.colourOf(painting.frame.objects[slot].type), 3);
}

void ring(const Painting& painting, Slot slot, const QColor& colour)
{
    outlineObject(painting, slot, QPen(colour, 2), 3, 2);
}

void paintQuery(const Painting& painting, const PairTestLog::Entry& entry)
{
    const Frame& frame = painting.frame;
    const Identity querier = frame.objects[entry.querier].identity;
    const std::vector<const GridSnapshot::Node*> nodes =
        frame.grid ? frame.grid->nodesHolding(entry.querier) : std::vector<const GridSnapshot::Node*>();
    for (const Slot member : nodes.size() == 1 ? frame.grid->cachedPcl(*nodes[0]) : std::vector<Slot>()) {
        fillObject(painting, member, faded(painting.colourOf(frame.objects[member].type), 0.5), 3);
    }
    paintPcls({painting.painter, frame, painting.camera, painting.theme, {.selection = {&querier, 1}}});
    lightUp(painting, entry.querier);
    ring(painting, entry.querier, painting.theme.text);
    if (!entry.tested) return;
    const QColor colour =
        frame.timesReported(entry.querier, *entry.tested) > 0 ? painting.theme.contact : painting.theme.accent;
    const Box& from = frame.objects[entry.querier].box;
    lightUp(painting, *entry.tested);
    ring(painting, *entry.tested, colour);
    const Vec2 to =
        nearestPoint(painting.setup().space.nearestCopy(frame.objects[*entry.tested].box, from), from.centre());
    painting.line(painting.camera.toScreen(from.centre()), painting.camera.toScreen(to), QPen(colour, 2.5));
}

void paintPoolEvents(const Painting& painting, Phase phase)
{
    const Frame& frame = painting.frame;
    for (const PoolSnapshot& pool : frame.pools) {
        for (const PoolSnapshot::Spawn& spawn :
             phase == Phase::Fire ? std::span(pool.spawns) : std::span<const PoolSnapshot::Spawn>()) {
            if (const auto slot = frame.slotOf(spawn.bullet))
                outlineObjectBefore(painting, *slot, QPen(painting.colourOf(frame.objects[*slot].type), 3), 3);
        }
        for (const PoolSnapshot::Despawn& despawn :
             phase == Phase::Retire ? std::span(pool.despawns) : std::span<const PoolSnapshot::Despawn>()) {
            lightUp(painting, despawn.slot);
            ring(painting, despawn.slot, painting.theme.text);
        }
    }
}

void paintPhase(const Painting& painting, Phase phase)
{
    const Frame& frame = painting.frame;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (!object.active || !isShown(frame, object)) continue;
        if (phase == Phase::Inputs) outlineObjectBefore(painting, slot, QPen(painting.colourOf(object.type), 1), 3);
        const bool filed = phase == Phase::File && frame.grid && object.filedAt == frame.number;
        if (filed || (phase == Phase::Move && object.moved) || (phase == Phase::FindPairs && object.curious))
            lightUp(painting, slot);
    }
    if (phase == Phase::Move) paintPaths(painting);
    if (phase == Phase::File) paintDirtyFlags(painting);
    if (phase == Phase::React) paintContacts(painting);
    paintPoolEvents(painting, phase);
}

}  // namespace

/// Shows a walk through the frame: it dims the frame, and lights up what the current stop is about.
void paintWalk(const Painting& painting)
{
    if (!painting.focus.walk) return;
    const WalkStop& stop = *painting.focus.walk;
    painting.painter.fillRect(painting.camera.viewport(), faded(painting.theme.world, 0.72));
    if (stop.entry) {
        paintQuery(painting, *stop.entry);
    } else {
        paintPhase(painting, stop.phase);
    }
    painting.label(painting.camera.viewport().bottomLeft() + QPointF(8, -8), qs(describe(painting.frame, stop)),
                   painting.theme.accent);
}

}  // namespace broadscope::ui
