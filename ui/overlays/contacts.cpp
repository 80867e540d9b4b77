#include "core/base/prefetch.h"
#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintContacts(const Painting& painting)
{
    constexpr Frames flashLength = 10;
    constexpr std::size_t mostFlashing = 500;
    const Frame& frame = painting.frame;
    QPainter& painter = painting.painter;
    const bool few = frame.pairs.size() <= mostFlashing;
    painter.setRenderHint(QPainter::Antialiasing, few);
    painter.setBrush(Qt::NoBrush);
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
        if (!few) blocks.fill(mark, colour);
        const QRectF rect = few ? painting.rectOf(mark, 3) : QRectF();
        if (rect.isNull()) continue;
        // A large overlap must not hide what is in it.
        painter.fillRect(rect, faded(painting.theme.contact, std::min(rect.width(), rect.height()) > 12 ? 0.25 : 0.8));
        if (pair.age >= flashLength) continue;
        const double spread = static_cast<double>(pair.age) / flashLength;
        painter.setPen(QPen(faded(painting.theme.contact, 1 - spread), 1.5));
        painter.drawEllipse(rect.center(), 7 + 9 * spread, 7 + 9 * spread);
    }
}

}  // namespace broadscope::ui
