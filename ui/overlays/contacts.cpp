#include "core/base/prefetch.h"
#include "core/frame/frame.h"
#include "core/frame/frame_contacts.h"
#include "ui/canvas/blocks.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintFlash(const Painting& painting, QPointF at, Frames age)
{
    constexpr Frames flashLength = 10;
    if (age >= flashLength) return;
    const double spread = static_cast<double>(age) / flashLength;
    painting.painter.setBrush(Qt::NoBrush);
    painting.painter.setPen(QPen(faded(painting.theme.contact, 1 - spread), 1.5));
    painting.painter.drawEllipse(at, 7 + 9 * spread, 7 + 9 * spread);
}

namespace {

/// Marks the points at which two shapes touch. Where their bounds overlap may be far from there.
void paintContactOfShapes(const Painting& painting, const FramePair& pair, const Box& bounds, Blocks* blocks)
{
    if (painting.rectOf(bounds).isNull()) return;
    const float pixel = painting.camera.inWorld(1);
    const QColor colour = painting.theme.contact;
    if (blocks != nullptr && std::max(bounds.width, bounds.height) < 3 * pixel)
        return blocks->fill(bounds, colour.rgb());
    const shapes::Contact contact = contactOn(painting.frame, pair.slotA, pair.slotB);
    const std::span<const Vec2> points = std::span(contact.points).first(contact.pointCount);
    if (blocks != nullptr) {
        for (const Vec2 point : points) blocks->fill(Box::at(point, {}).grownBy(pixel), colour.rgb());
        return;
    }
    const QPointF first = painting.camera.toScreen(points.front());
    const QPointF last = painting.camera.toScreen(points.back());
    if (points.size() > 1) painting.line(first, last, QPen(faded(colour, 0.8), 2));
    for (const Vec2 point : points) painting.dot(painting.camera.toScreen(point), colour);
    paintFlash(painting, (first + last) / 2, pair.age);
}

}  // namespace

void paintContacts(const Painting& painting)
{
    if (painting.frame.engine) return paintGameContacts(painting);
    constexpr std::size_t mostFlashing = 500;
    const Frame& frame = painting.frame;
    QPainter& painter = painting.painter;
    const bool few = frame.pairs.size() <= mostFlashing;
    painter.setRenderHint(QPainter::Antialiasing, few);
    Blocks blocks(painting);
    const QRgb colour = painting.theme.contact.rgb();
    const Space& space = painting.setup().space;
    for (std::size_t i = 0; i < frame.pairs.size(); ++i) {
        const FramePair& pair = frame.pairs[i];
        prefetch(&frame.objects[frame.pairs[std::min(i + 12, frame.pairs.size() - 1)].slotB].box);
        const Box& a = frame.objects[pair.slotA].box;
        const Box b =
            space.wraps() ? space.nearestCopy(frame.objects[pair.slotB].box, a) : frame.objects[pair.slotB].box;
        if (pair.inPassing && frame.pairsAreCandidates()) {
            if (few)
                painting.line(painting.camera.toScreen(nearestPoint(a, b.centre())),
                              painting.camera.toScreen(nearestPoint(b, a.centre())),
                              QPen(faded(painting.theme.pcl, 0.7), 1));
            continue;
        }
        // A swept pair that has parted has no overlap to show, so its mark goes on the smaller of the two.
        const Box& smaller = a.width * a.height < b.width * b.height ? a : b;
        const Box mark = pair.inPassing ? smaller : intersection(a, b);
        if (frame.trueShapeIn(pair.slotA) != nullptr || frame.trueShapeIn(pair.slotB) != nullptr) {
            paintContactOfShapes(painting, pair, mark, few ? nullptr : &blocks);
            continue;
        }
        if (!few) blocks.fill(mark, colour);
        const QRectF rect = few ? painting.rectOf(mark, 3) : QRectF();
        if (rect.isNull()) continue;
        // A large overlap must not hide what is in it.
        painter.fillRect(rect, faded(painting.theme.contact, std::min(rect.width(), rect.height()) > 12 ? 0.25 : 0.8));
        paintFlash(painting, rect.center(), pair.age);
    }
}

}  // namespace broadscope::ui
