#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/picking.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {
namespace {

struct Sprite {
    QRectF rect;
    const FrameObject* object = nullptr;
    Box box;
};

struct TypeLook {
    QColor moving;
    QColor still;
};

void paintHandsomely(const Painting& painting, const Sprite& sprite, const TypeLook& look)
{
    QPainter& painter = painting.painter;
    const double shorter = std::min(sprite.rect.width(), sprite.rect.height());
    const std::map<Key, Shape>& shapes = painting.frame.shapes->outlines;
    const auto shape = shapes.find(sprite.object->identity.key);
    if (!sprite.object->active) {
        painting.outline(sprite.rect, QPen(faded(look.moving, 0.8), 1, Qt::DashLine));
    } else if (shape != shapes.end() && std::max(sprite.rect.width(), sprite.rect.height()) >= 7) {
        // The box too, since that is what makes pairs.
        painting.outline(sprite.rect, QPen(faded(look.moving, 0.3), 1));
        painter.setPen(QPen(sprite.object->moved ? look.moving : blended(look.still, look.moving, 0.6), 1.2));
        painter.setBrush(faded(look.moving, sprite.object->moved ? 0.88 : 0.45));
        drawShape(painter, shape->second, painting.camera.toScreen(sprite.box));
    } else if (shorter < 7) {
        painter.fillRect(sprite.rect, sprite.object->moved ? look.moving : blended(look.still, look.moving, 0.4));
    } else {
        painter.setPen(QPen(sprite.object->moved ? look.moving : blended(look.still, look.moving, 0.6), 1));
        painter.setBrush(faded(look.moving, sprite.object->moved ? 0.88 : 0.45));
        painter.drawRoundedRect(sprite.rect.adjusted(0.5, 0.5, -0.5, -0.5), 1.5, 1.5);
    }
}

void paintPlainly(const Painting& painting, const std::vector<TypeLook>& looks)
{
    const Frame& frame = painting.frame;
    const Space space = painting.setup().space;
    Blocks blocks(painting);
    std::vector<QRgb> colours(looks.size());
    for (const bool moved : {false, true}) {
        if ((moved ? frame.counts.moving : frame.objects.size() - frame.counts.moving) == 0) continue;
        for (std::size_t type = 0; type < looks.size(); ++type)
            colours[type] = (moved ? looks[type].moving : looks[type].still).rgb();
        for (const FrameObject& object : frame.objects) {
            if (object.moved != moved || !isShown(frame, object)) continue;
            const QRgb colour = colours[indexOf(object.type)];
            forEachCopy(object.box, space,
                        [&](const Box& box) { object.active ? blocks.fill(box, colour) : blocks.frame(box, colour); });
        }
    }
}

}  // namespace

void paintObjects(const Painting& painting)
{
    const Frame& frame = painting.frame;
    std::vector<TypeLook> looks;
    for (std::size_t type = 0; type < painting.setup().types.size(); ++type) {
        const QColor colour = painting.colourOf(typeAt(type));
        looks.push_back({colour, blended(painting.theme.world, colour, 0.55)});
    }
    constexpr std::size_t mostHandsome = 1500;
    std::vector<Sprite> sprites;
    const Box visible = painting.camera.visible().grownBy(painting.camera.inWorld(12));
    for (const FrameObject& object : frame.objects) {
        if (sprites.size() > mostHandsome) return paintPlainly(painting, looks);
        if (!isShown(frame, object)) continue;
        forEachCopy(object.box, painting.setup().space, [&](const Box& box) {
            const QRectF rect = whollyOutside(box, visible) ? QRectF() : painting.rectOf(box, 1.5);
            if (!rect.isNull()) sprites.push_back({rect, &object, box});
        });
    }
    // What moves is drawn over what does not.
    std::stable_partition(sprites.begin(), sprites.end(), [](const Sprite& sprite) { return !sprite.object->moved; });
    for (const Sprite& sprite : sprites) paintHandsomely(painting, sprite, looks[indexOf(sprite.object->type)]);
}

}  // namespace broadscope::ui
