#include "core/frame/frame.h"
#include "core/level/roles.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/picking.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {
namespace {

struct Sprite {
    QRectF rect;
    const FrameObject* object = nullptr;
    Slot slot = 0;
    Box box;
};

struct TypeLook {
    QColor moving;
    QColor still;
    QColor stillBorder;
    bool isInert = false;  ///< It is scenery or a marker, which is only outlined.
};

void paintTrueShape(const Painting& painting, const Sprite& sprite, const TrueShape& shape, const TypeLook& look)
{
    ShapeLook style{.pen = QPen(faded(look.moving, 0.8), 1, Qt::DashLine)};
    if (sprite.object->active && !look.isInert) {
        style = {.pen = QPen(sprite.object->moved ? look.moving : look.stillBorder, 1),
                 .brush = faded(look.moving, sprite.object->moved ? 0.88 : 0.45),
                 .spokes = !sprite.object->pooled};
    }
    drawTrueShape(painting, shape, poseOfCopy(painting.frame, sprite.slot, sprite.box), style);
}

/// Returns about how many boxes could be drawn smoothly in the time that this object takes.
std::size_t costOfDrawing(const TrueShape* shape)
{
    if (shape == nullptr) return 1;
    std::size_t cost = 0;
    for (const ShapePart& part : shape->parts()) cost += 4 + part.points.size() / 16;
    return cost;
}

void paintHandsomely(const Painting& painting, const Sprite& sprite, const TypeLook& look)
{
    QPainter& painter = painting.painter;
    const double shorter = std::min(sprite.rect.width(), sprite.rect.height());
    const std::map<Key, Shape>& shapes = painting.frame.shapes->outlines;
    const auto shape = shapes.find(sprite.object->identity.key);
    const TrueShape* trueShape = painting.frame.trueShapeIn(sprite.slot);
    if (trueShape != nullptr && std::max(sprite.rect.width(), sprite.rect.height()) >= 3) {
        paintTrueShape(painting, sprite, *trueShape, look);
    } else if (look.isInert) {
        painting.outline(sprite.rect, QPen(faded(look.moving, 0.7), 1, Qt::DotLine));
    } else if (!sprite.object->active) {
        painting.outline(sprite.rect, QPen(faded(look.moving, 0.8), 1, Qt::DashLine));
    } else if (shape != shapes.end() && std::max(sprite.rect.width(), sprite.rect.height()) >= 7) {
        // The box too, since that is what makes pairs.
        painting.outline(sprite.rect, QPen(faded(look.moving, 0.3), 1));
        painter.setPen(QPen(sprite.object->moved ? look.moving : look.stillBorder, 1.2));
        painter.setBrush(faded(look.moving, sprite.object->moved ? 0.88 : 0.45));
        drawShape(painter, shape->second, painting.camera.toScreen(sprite.box));
    } else if (shorter < 7) {
        painter.fillRect(sprite.rect, sprite.object->moved ? look.moving : blended(look.still, look.moving, 0.4));
    } else {
        painter.setPen(QPen(sprite.object->moved ? look.moving : look.stillBorder, 1));
        painter.setBrush(faded(look.moving, sprite.object->moved ? 0.88 : 0.45));
        painter.drawRoundedRect(sprite.rect.adjusted(0.5, 0.5, -0.5, -0.5), 1.5, 1.5);
    }
}

void paintShapePlainly(const Painting& painting, Blocks& blocks, Slot slot, const Box& box, QRgb colour)
{
    const Frame& frame = painting.frame;
    const TrueShape& shape = *frame.trueShapeIn(slot);
    const FrameObject& object = frame.objects[slot];
    const shapes::Pose pose = poseOfCopy(frame, slot, box);
    if (!blocks.writesPixels()) {
        const QColor solid(colour);
        return drawTrueShape(painting, shape, pose, {.pen = solid, .brush = object.active ? QBrush(solid) : QBrush()});
    }
    const shapes::Transform place = pose.transform();
    blocks.draw(shape.collider(), place, colour, object.active ? Blocks::Inside::Filled : Blocks::Inside::Hollow);
    for (const ShapePart& part : shape.parts()) {
        if (part.kind != ShapePart::Kind::Circle || object.pooled || part.radius * painting.camera.zoom() < 4) continue;
        const shapes::Point centre = place.toWorld(shapes::Point::of(part.centre));
        blocks.line(centre.rounded(), (centre + place.axis * (0.8 * part.radius)).rounded(),
                    painting.theme.world.rgb());
    }
}

/// Paints a plain box that is large enough on the screen for its outline, or its border, to show.
void paintLargeBoxPlainly(const Painting& painting, Blocks& blocks, const FrameObject& object, const Box& box,
                          const TypeLook& look)
{
    const std::map<Key, Shape>& outlines = painting.frame.shapes->outlines;
    if (const auto outline = outlines.find(object.identity.key); outline != outlines.end()) {
        // The box too, since that is what makes pairs.
        blocks.frame(box, faded(look.moving, 0.3).rgba());
        return blocks.outline(outline->second, box, look.moving.rgb());
    }
    blocks.fill(box, (object.moved ? look.moving : look.still).rgb());
    if (!object.moved) blocks.frame(box, look.stillBorder.rgb());
}

/// Paints the objects that have moved, or else the others.
void paintPlainly(const Painting& painting, const std::vector<TypeLook>& looks, bool moved)
{
    const Frame& frame = painting.frame;
    if ((moved ? frame.counts.moving : frame.objects.size() - frame.counts.moving) == 0) return;
    const Space space = painting.setup().space;
    Blocks blocks(painting);
    std::vector<QRgb> colours;
    colours.reserve(looks.size());
    for (const TypeLook& look : looks) colours.push_back((moved ? look.moving : look.still).rgb());
    const Box visible = painting.camera.visible().grownBy(painting.camera.inWorld(1));
    // Any smaller shape looks the same as its bounds, which are quicker to draw.
    const float leastShape = painting.camera.inWorld(2.5);
    const float leastOutline = painting.camera.inWorld(5);
    for (const FrameObject& object : frame.objects) {
        if (object.moved != moved || !isShown(frame, object)) continue;
        const QRgb colour = colours[indexOf(object.type)];
        const TypeLook& look = looks[indexOf(object.type)];
        const auto slot = static_cast<Slot>(&object - frame.objects.data());
        const float side = std::max(object.box.width, object.box.height);
        forEachCopy(object.box, space, [&](const Box& box) {
            if (side >= leastShape && whollyOutside(box, visible)) return;
            if (side >= leastShape && frame.trueShapeIn(slot) != nullptr)
                return paintShapePlainly(painting, blocks, slot, box, colour);
            if (!object.active || look.isInert) return blocks.frame(box, colour);
            side >= leastOutline ? paintLargeBoxPlainly(painting, blocks, object, box, look) : blocks.fill(box, colour);
        });
    }
}

}  // namespace

void paintObjects(const Painting& painting)
{
    const Frame& frame = painting.frame;
    if (frame.engine) return paintGameObjects(painting);
    if (painting.isOverArt) return paintOutlines(painting);
    std::vector<TypeLook> looks;
    for (std::size_t type = 0; type < painting.setup().types.size(); ++type) {
        const QColor colour = painting.colourOf(typeAt(type));
        looks.push_back({colour, blended(painting.theme.world, colour, 0.55),
                         blended(painting.theme.world, colour, 0.82),
                         isInert(painting.setup().types[type].role.value_or(TypeRole::Solid))});
    }
    constexpr std::size_t mostHandsome = 1500;
    std::vector<Sprite> sprites;
    const Box visible = painting.camera.visible().grownBy(painting.camera.inWorld(12));
    std::size_t cost = 0;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (cost > mostHandsome) {
            paintPlainly(painting, looks, false);
            return paintPlainly(painting, looks, true);
        }
        if (!isShown(frame, object)) continue;
        forEachCopy(object.box, painting.setup().space, [&](const Box& box) {
            const QRectF rect = whollyOutside(box, visible) ? QRectF() : painting.rectOf(box, 1.5);
            if (rect.isNull()) return;
            sprites.push_back({rect, &object, slot, box});
            cost += costOfDrawing(frame.trueShapeIn(slot));
        });
    }
    // What moves is drawn over what does not.
    std::stable_partition(sprites.begin(), sprites.end(), [](const Sprite& sprite) { return !sprite.object->moved; });
    for (const Sprite& sprite : sprites) paintHandsomely(painting, sprite, looks[indexOf(sprite.object->type)]);
}

}  // namespace broadscope::ui
