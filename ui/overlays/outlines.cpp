#include "core/frame/frame.h"
#include "ui/canvas/art_painter.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/picking.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {
namespace {

/// Returns how strongly to fill an object. One with no picture of its own must still be seen.
double fillOverArt(const Painting& painting, const FrameObject& object)
{
    const std::optional<TypeRole> role = painting.setup()[object.type].role;
    if (painting.focus.art->hasSprite(object.identity.key) || role == TypeRole::Marker || !object.active) return 0;
    if (role == TypeRole::Player || role == TypeRole::Enemy || object.pooled) return 0.75;
    const bool isTerrain =
        role == TypeRole::Solid || role == TypeRole::OneWay || role == TypeRole::Ladder || role == TypeRole::Hazard;
    return isTerrain || (!role && !object.moved) ? 0.08 : 0.35;
}

void drawOutline(const Painting& painting, Slot slot, const ShapeLook& look)
{
    const Frame& frame = painting.frame;
    const FrameObject& object = frame.objects[slot];
    if (const TrueShape* shape = frame.trueShapeIn(slot))
        return drawTrueShape(painting, *shape, frame.poses[slot].now, look);
    painting.painter.setPen(look.pen);
    painting.painter.setBrush(look.brush);
    if (const auto outline = frame.shapes->outlines.find(object.identity.key); outline != frame.shapes->outlines.end())
        return drawShape(painting.painter, outline->second, painting.camera.toScreen(object.box));
    painting.painter.drawRect(painting.rectOf(object.box, 3));
}

}  // namespace

/// Draws the objects as outlines, so that the art under them stays as it is in the game.
void paintOutlines(const Painting& painting)
{
    const Frame& frame = painting.frame;
    const Box visible = painting.camera.visible();
    std::vector<Slot> shown;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (!whollyOutside(object.box, visible) && isShown(frame, object) &&
            painting.setup()[object.type].role != TypeRole::Scenery)
            shown.push_back(slot);
    }
    constexpr std::size_t mostSmooth = 700;
    if (shown.size() > mostSmooth) {
        Blocks blocks(painting);
        for (const Slot slot : shown) {
            const FrameObject& object = frame.objects[slot];
            const QRgb colour = painting.colourOf(object.type).rgb();
            if (const TrueShape* shape = frame.trueShapeIn(slot)) {
                blocks.draw(shape->collider(), frame.poses[slot].now.transform(), colour, Blocks::Inside::Hollow);
            } else if (const auto outline = frame.shapes->outlines.find(object.identity.key);
                       outline != frame.shapes->outlines.end()) {
                blocks.outline(outline->second, object.box, colour);
            } else if (object.active) {
                object.moved ? blocks.fill(object.box, colour) : blocks.frame(object.box, colour);
            }
        }
        return;
    }
    std::stable_partition(shown.begin(), shown.end(), [&](Slot slot) { return !frame.objects[slot].moved; });
    for (const Slot slot : shown) {
        const FrameObject& object = frame.objects[slot];
        const QColor colour = painting.colourOf(object.type);
        const bool isFaint = !object.active || painting.setup()[object.type].role == TypeRole::Marker;
        // The darker line under it lets an outline show on art of any colour.
        painting.painter.setRenderHint(QPainter::Antialiasing, frame.trueShapeIn(slot) != nullptr);
        if (!isFaint) drawOutline(painting, slot, {QPen(faded(painting.theme.canvas, 0.45), 3)});
        const double fill = fillOverArt(painting, object);
        drawOutline(painting, slot,
                    {QPen(colour, 1, isFaint ? Qt::DotLine : Qt::SolidLine),
                     fill > 0 ? QBrush(faded(colour, fill)) : QBrush()});
    }
}

}  // namespace broadscope::ui
