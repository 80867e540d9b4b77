#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/picking.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {
namespace {

/// Outlines one of the boxes that a game sends with each object. A line leads to a box that has come adrift.
void paintSentBoxes(const Painting& painting, std::optional<Box> EngineObject::*which, const QPen& pen)
{
    constexpr std::size_t mostSmooth = 800;
    const Frame& frame = painting.frame;
    if (!frame.engine) return;
    const Box visible = painting.camera.visible();
    std::vector<std::pair<Box, Box>> boxes;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const std::optional<Box>& box = frame.engine->objects[slot].*which;
        const FrameObject& object = frame.objects[slot];
        if (box && isShown(frame, object) && !frame.rules->of(slot).off && overlaps(united(*box, object.box), visible))
            boxes.emplace_back(*box, object.box);
    }
    Blocks blocks(painting);
    for (const auto& [box, owner] : boxes) {
        if (boxes.size() > mostSmooth) {
            blocks.frame(box, faded(pen.color(), 0.5).rgba());
            continue;
        }
        // A box that fits its shape is faint, so that the ones that do not fit stand out.
        const float slack = painting.camera.inWorld(1);
        const bool fits = length(box.position() - owner.position()) + length(box.size() - owner.size()) < slack;
        painting.outline(painting.rectOf(box), fits ? QPen(faded(pen.color(), 0.25), 1, pen.style()) : pen);
        if (!box.contains(owner.centre()))
            painting.line(painting.camera.toScreen(owner.centre()),
                          painting.camera.toScreen(nearestPoint(box, owner.centre())), pen);
    }
}

}  // namespace

void paintSprites(const Painting& painting)
{
    paintSentBoxes(painting, &EngineObject::drawn, QPen(faded(painting.theme.text, 0.7), 1, Qt::DashDotLine));
}

void paintOwnBounds(const Painting& painting)
{
    paintSentBoxes(painting, &EngineObject::usedBounds, QPen(faded(painting.theme.body, 0.85), 1));
}

}  // namespace broadscope::ui
