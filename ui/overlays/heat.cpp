#include "core/frame/frame.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

void paintHeat(const Painting& painting)
{
    const Frame& frame = painting.frame;
    // Whole nodes when they can be seen, and blocks of them when they cannot.
    float size = painting.setup().broadPhase.cellSize;
    while (size * painting.camera.zoom() < 12) size *= 2;
    const GridLayout layout(size, painting.setup().space);
    std::map<NodeKey, Count> tests;
    Count most = 0;
    for (const FrameObject& object : frame.objects) {
        if (object.tests == 0 || painting.rectOf(object.box.grownBy(size)).isNull()) continue;
        most = std::max(most, tests[layout.nodeAt(object.box.centre())] += object.tests);
    }
    // A node with a handful of tests is not hot, even if it is the hottest.
    const auto hottest = static_cast<double>(std::max<Count>(most, 12));
    painting.painter.setPen(painting.theme.text);
    for (const auto& [key, count] : tests) {
        const QRectF rect = painting.camera.toScreen(layout.boxOf(key));
        painting.painter.fillRect(painting.rectOf(layout.boxOf(key)),
                                  faded(painting.theme.heat, 0.12 + 0.6 * static_cast<double>(count) / hottest));
        if (rect.width() > 36)
            painting.painter.drawText(rect.adjusted(0, 0, -3, -2), Qt::AlignRight | Qt::AlignBottom,
                                      briefFigure(count));
    }
}

}  // namespace broadscope::ui
