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
    for (const FramePair& pair : frame.pairs) {
        const Box& a = frame.objects[pair.slotA].box;
        const Box b = painting.setup().space.nearestCopy(frame.objects[pair.slotB].box, a);
        // A swept pair that has parted has no overlap to show, so its mark goes on the smaller of the two.
        const Box& smaller = a.width * a.height < b.width * b.height ? a : b;
        const QRectF rect = painting.rectOf(pair.inPassing ? smaller : intersection(a, b), few ? 3 : 1);
        if (rect.isNull()) continue;
        painter.fillRect(rect, faded(painting.theme.contact, few ? 0.8 : 1));
        if (pair.age >= flashLength || !few) continue;
        const double spread = static_cast<double>(pair.age) / flashLength;
        painter.setPen(QPen(faded(painting.theme.contact, 1 - spread), 1.5));
        painter.drawEllipse(rect.center(), 7 + 9 * spread, 7 + 9 * spread);
    }
}

}  // namespace broadscope::ui
