#include "ui/canvas/picking.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {
namespace {

struct Sprite {
    QRectF rect;
    const FrameObject* object = nullptr;
};

struct TypeLook {
    QColor moving;
    QColor still;
};

void paintHandsomely(const Painting& painting, const Sprite& sprite, const TypeLook& look)
{
    QPainter& painter = painting.painter;
    const double shorter = std::min(sprite.rect.width(), sprite.rect.height());
    if (!sprite.object->active) {
        painting.outline(sprite.rect, QPen(faded(look.moving, 0.8), 1, Qt::DashLine));
    } else if (shorter < 7) {
        painter.fillRect(sprite.rect, sprite.object->moved ? look.moving : blended(look.still, look.moving, 0.4));
    } else {
        painter.setPen(QPen(sprite.object->moved ? look.moving : blended(look.still, look.moving, 0.6), 1));
        painter.setBrush(faded(look.moving, sprite.object->moved ? 0.88 : 0.45));
        painter.drawRoundedRect(sprite.rect.adjusted(0.5, 0.5, -0.5, -0.5), 1.5, 1.5);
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
    // What moves is drawn over what does not.
    std::vector<Sprite> sprites;
    for (const bool moved : {false, true}) {
        for (const FrameObject& object : frame.objects) {
            if (object.moved != moved || !isShown(frame, object)) continue;
            forEachCopy(object.box, painting.setup().space, [&](const Box& box) {
                const QRectF rect = painting.rectOf(box, 1.5);
                if (!rect.isNull()) sprites.push_back({rect, &object});
            });
        }
    }

    constexpr std::size_t mostHandsome = 2000;
    if (sprites.size() <= mostHandsome) {
        for (const Sprite& sprite : sprites) paintHandsomely(painting, sprite, looks[indexOf(sprite.object->type)]);
        return;
    }
    painting.painter.setRenderHint(QPainter::Antialiasing, false);
    for (const Sprite& sprite : sprites) {
        const TypeLook& look = looks[indexOf(sprite.object->type)];
        if (sprite.object->active) {
            painting.painter.fillRect(sprite.rect.toRect(), sprite.object->moved ? look.moving : look.still);
        } else {
            painting.outline(sprite.rect, QPen(look.still, 0, Qt::DotLine));
        }
    }
}

}  // namespace broadscope::ui
