#include "core/frame/frame.h"
#include "ui/overlays/overlays.h"
#include "ui/state/design_marks.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

/// Shades each place by its share of the budget, and frames those that are over it.
void paintCosts(const Painting& painting)
{
    const DesignMarks* design = painting.focus.design;
    if (design == nullptr || !design->costs || design->costs->places.empty()) return;
    const std::uint32_t budget = painting.setup().testBudget;
    for (const CostMap::Place& place : design->costs->places) {
        const QRectF rect = painting.rectOf(place.box);
        if (rect.isNull()) continue;
        const double share = std::min(1.0, static_cast<double>(place.tests) / budget);
        painting.painter.fillRect(rect, faded(painting.theme.heat, (0.1 + 0.55 * share) * (design->isStale ? 0.5 : 1)));
        if (place.tests > budget) painting.outline(rect.adjusted(1, 1, -1, -1), QPen(painting.theme.finding, 2));
        painting.painter.setPen(painting.theme.text);
        if (rect.width() > 26 && rect.height() > 16)
            painting.painter.drawText(rect, Qt::AlignCenter, briefFigure(place.tests));
    }
}

}  // namespace broadscope::ui
