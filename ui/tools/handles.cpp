#include "ui/tools/handles.h"

namespace broadscope::ui {
namespace {

constexpr double gripSize = 6;

template <typename Visit>
void forEachGrip(const Box& box, const Camera& camera, Visit visit)
{
    const QRectF rect = camera.toScreen(box).adjusted(-5, -5, 5, 5);
    constexpr double roomForMiddleGrip = 30;
    for (int down = -1; down <= 1; ++down) {
        for (int across = -1; across <= 1; ++across) {
            const bool cramped =
                (across == 0 && rect.width() < roomForMiddleGrip && rect.height() < roomForMiddleGrip) ||
                (down == 0 && rect.height() < roomForMiddleGrip && rect.width() < roomForMiddleGrip);
            if ((across == 0 && down == 0) || cramped) continue;
            visit(Handle{across, down}, rect.center() + QPointF(across * rect.width(), down * rect.height()) / 2);
        }
    }
}

}  // namespace

Box Handle::resize(const Box& box, Vec2 to) const
{
    return Box::between({across < 0 ? to.x : box.x, down < 0 ? to.y : box.y},
                        {across > 0 ? to.x : box.right(), down > 0 ? to.y : box.bottom()});
}

Qt::CursorShape Handle::cursor() const
{
    if (across == 0) return Qt::SizeVerCursor;
    if (down == 0) return Qt::SizeHorCursor;
    return across == down ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
}

std::optional<Handle> handleAt(const Box& box, const Pointer& pointer)
{
    std::optional<Handle> found;
    forEachGrip(box, pointer.camera, [&](Handle handle, QPointF at) {
        const QPointF off = at - pointer.screen;
        if (std::max(std::abs(off.x()), std::abs(off.y())) <= gripSize / 2 + 1.5) found = handle;
    });
    return found;
}

void paintHandles(const Painting& painting, const Box& box, const QColor& colour)
{
    painting.painter.setPen(QPen(painting.theme.world, 1));
    painting.painter.setBrush(colour);
    forEachGrip(box, painting.camera, [&](Handle /*handle*/, QPointF at) {
        const QRectF grip(at - QPointF(gripSize, gripSize) / 2, QSizeF(gripSize, gripSize));
        if (painting.camera.viewport().intersects(grip)) painting.painter.drawRect(grip);
    });
}

}  // namespace broadscope::ui
