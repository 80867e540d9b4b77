#include "core/frame/frame.h"
#include "ui/canvas/picking.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

/// Shows the matrix cell under the pointer: it dims all but the cell's two types, and joins the objects that were
/// tested.
void paintCellPairs(const Painting& painting)
{
    if (!painting.focus.cell) return;
    const TypePair cell = *painting.focus.cell;
    const Frame& frame = painting.frame;
    painting.painter.fillRect(painting.camera.viewport(), faded(painting.theme.world, 0.62));
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (object.active && cell.includes(object.type) && isShown(frame, object)) {
            fillObject(painting, slot, faded(painting.colourOf(object.type), 0.8), 2);
        }
    }
    const auto join = [&](Slot one, Slot other, const QPen& pen, bool ringed) {
        const FrameObject& a = frame.objects[one];
        const FrameObject& b = frame.objects[other];
        if (TypePair(a.type, b.type) != cell) return;
        const Box near = painting.setup().space.nearestCopy(b.box, a.box);
        const Vec2 from = nearestPoint(a.box, nearestPoint(near, a.box.centre()));
        const Vec2 to = nearestPoint(near, from);
        painting.line(painting.camera.toScreen(from), painting.camera.toScreen(to), pen);
        if (!ringed) return;
        outlineObject(painting, one, pen, 4);
        outlineObject(painting, other, pen, 4);
    };
    for (const PairTestLog::Entry& entry :
         frame.queries ? std::span(frame.queries->entries) : std::span<const PairTestLog::Entry>()) {
        if (entry.tested) join(entry.querier, *entry.tested, QPen(painting.theme.accent, 1.2), false);
    }
    for (const FramePair& pair : frame.pairs) join(pair.slotA, pair.slotB, QPen(painting.theme.contact, 2), true);
}

}  // namespace broadscope::ui
