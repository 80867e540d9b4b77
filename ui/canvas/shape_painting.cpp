#include "ui/canvas/shape_painting.h"

#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/contours.h"
#include "ui/canvas/picking.h"

namespace broadscope::ui {

namespace {

/// Draws a piece that has no thickness on the screen.
void drawThinPiece(const Painting& painting, const QPolygonF& corners, bool loop, const ShapeLook& look)
{
    QPen pen = look.pen.style() == Qt::NoPen ? QPen(look.brush, 1) : look.pen;
    if (look.brush.style() != Qt::NoBrush) pen.setWidthF(2);
    pen.setCapStyle(Qt::FlatCap);
    for (qsizetype index = loop ? 0 : 1; index < corners.size(); ++index)
        painting.line(corners[(index + corners.size() - 1) % corners.size()], corners[index], pen);
}

void drawPiece(const Painting& painting, const ShapePart& part, const shapes::Transform& place, const ShapeLook& look)
{
    const QPolygonF corners = cornersOnScreen(part, place, painting.camera);
    double radius = part.radius * painting.camera.zoom() + look.gap;
    const bool isLine = part.kind == ShapePart::Kind::Chain || corners.size() == 2;
    if (isLine && radius < 1 && corners.size() > 1) return drawThinPiece(painting, corners, part.loop, look);
    if (corners.size() == 1) radius = std::max(radius, 1.0);

    painting.painter.setPen(look.pen);
    painting.painter.setBrush(look.brush);
    painting.painter.drawPath(pathRound(part, corners, radius, painting.camera));
    if (!look.spokes || part.kind != ShapePart::Kind::Circle || radius < 3) return;
    const QColor colour = look.brush.color().alphaF() > 0.6 ? faded(painting.theme.world, 0.7) : look.pen.color();
    painting.line(corners[0], corners[0] + QPointF(place.axis.x, place.axis.y) * (radius - 1), QPen(colour, 1));
}

/// Returns the true shape in a slot, or null if it is a plain box or too small on the screen to tell from one.
const TrueShape* shapeToDraw(const Painting& painting, Slot slot)
{
    const Box& box = painting.frame.objects[slot].box;
    return std::max(box.width, box.height) * painting.camera.zoom() < 4 ? nullptr : painting.frame.trueShapeIn(slot);
}

/// Highlights a shape, in the quick way if it is one of so many that thousands may be highlighted.
void highlightShape(const Painting& painting, const TrueShape& shape, shapes::Pose pose, const ShapeLook& look)
{
    constexpr std::size_t mostSmooth = 1500;
    if (painting.frame.objects.size() > mostSmooth && look.gap == 0) {
        Blocks blocks(painting);
        const bool hollow = look.brush.style() == Qt::NoBrush;
        if (blocks.writesPixels()) {
            return blocks.draw(shape.collider(), pose.transform(),
                               (hollow ? look.pen.color() : look.brush.color()).rgba(),
                               hollow ? Blocks::Inside::Hollow : Blocks::Inside::Filled);
        }
    }
    drawTrueShape(painting, shape, pose, look);
}

}  // namespace

void drawTrueShape(const Painting& painting, const TrueShape& shape, shapes::Pose pose, const ShapeLook& look)
{
    const shapes::Transform place = pose.transform();
    for (const ShapePart& part : shape.parts()) drawPiece(painting, part, place, look);
}

ShapeLook previewLook(const QColor& colour)
{
    return {.pen = QPen(colour, 1), .brush = faded(colour, 0.25)};
}

void drawLevelObject(const Painting& painting, const LevelObject& object, const ShapeLook& look)
{
    if (object.trueShape) return drawTrueShape(painting, object.trueShape, object.pose, look);
    const QRectF rect = painting.rectOf(object.box);
    painting.painter.fillRect(rect, look.brush);
    painting.outline(rect, look.pen);
}

shapes::Pose poseOfCopy(const Frame& frame, Slot slot, const Box& box)
{
    const shapes::Pose pose = frame.poses[slot].now;
    return {pose.at + (box.position() - frame.objects[slot].box.position()), pose.angle};
}

void fillObject(const Painting& painting, Slot slot, const QColor& colour, double least)
{
    const TrueShape* shape = shapeToDraw(painting, slot);
    forEachCopy(painting.frame.objects[slot].box, painting.setup().space, [&](const Box& box) {
        const QRectF rect = painting.rectOf(box, least);
        if (rect.isNull()) return;
        if (shape == nullptr) return painting.painter.fillRect(rect, colour);
        highlightShape(painting, *shape, poseOfCopy(painting.frame, slot, box), {.brush = colour});
    });
}

void outlineObject(const Painting& painting, Slot slot, const QPen& pen, double least, double gap)
{
    const TrueShape* shape = shapeToDraw(painting, slot);
    forEachCopy(painting.frame.objects[slot].box, painting.setup().space, [&](const Box& box) {
        const QRectF rect = painting.rectOf(box, least);
        if (rect.isNull()) return;
        if (shape == nullptr) return painting.outline(rect.adjusted(-gap - 1, -gap - 1, gap, gap), pen);
        highlightShape(painting, *shape, poseOfCopy(painting.frame, slot, box),
                       {.pen = pen, .gap = gap > 0 ? gap + 0.5 : 0});
    });
}

void outlineObjectBefore(const Painting& painting, Slot slot, const QPen& pen, double least)
{
    const FrameObject& object = painting.frame.objects[slot];
    const QRectF rect = painting.rectOf(object.box.movedTo(object.from), least);
    const TrueShape* shape = shapeToDraw(painting, slot);
    if (shape == nullptr || rect.isNull()) return painting.outline(rect, pen);
    highlightShape(painting, *shape, painting.frame.poses[slot].before, {.pen = pen});
}

}  // namespace broadscope::ui
