#include "core/frame/frame.h"
#include "ui/overlays/overlays.h"
#include "ui/state/design_marks.h"
#include "ui/theme/wording.h"

#include <utility>

namespace broadscope::ui {

/// Shades where the player can get to, with a rim that shows on art of any colour. Where it would be trapped is hatched
/// too.
void paintReachArea(const Painting& painting)
{
    const DesignMarks* design = painting.focus.design;
    if (design == nullptr || !design->reach) return;
    const ReachArea& area = design->reach->area;
    const Box whole =
        Box::at(area.origin, Vec2{static_cast<float>(area.columns), static_cast<float>(area.rows)} * area.side);
    const QRect shown = painting.rectOf(whole).toAlignedRect();
    // One sample stands for two pixels each way, so the cost goes by the screen and not by the level.
    constexpr int grain = 2;
    QImage shade(shown.size() / grain, QImage::Format_ARGB32_Premultiplied);
    if (shade.isNull()) return;
    const double strength = design->isStale ? 0.5 : 1;
    const QRgb reached = qPremultiply(faded(painting.theme.contact, 0.14 * strength).rgba());
    const std::array trapped{qPremultiply(faded(painting.theme.finding, 0.2 * strength).rgba()),
                             qPremultiply(faded(painting.theme.finding, 0.6 * strength).rgba())};
    const std::array rim{qPremultiply(faded(painting.theme.contact, 0.9 * strength).rgba()),
                         qPremultiply(faded(painting.theme.canvas, 0.7 * strength).rgba())};
    const Vec2 first = (painting.camera.toWorld(shown.topLeft() + QPoint(1, 1)) - area.origin) / area.side;
    const float step = painting.camera.inWorld(grain) / area.side;
    const auto cellAt = [step](float start, int sample, std::size_t count) {
        return std::min(static_cast<std::size_t>(std::max(0.0F, start + step * static_cast<float>(sample))), count - 1);
    };
    std::vector<ReachArea::Cell> above(static_cast<std::size_t>(shade.width()));
    for (int y = 0; y < shade.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(shade.scanLine(y));
        const std::size_t row = cellAt(first.y, y, area.rows) * area.columns;
        for (int x = 0; x < shade.width(); ++x) {
            const ReachArea::Cell cell = area.cells[row + cellAt(first.x, x, area.columns)];
            const auto at = static_cast<std::size_t>(x);
            const bool isRim = (std::exchange(above[at], cell) != cell && y > 0) || (x > 0 && above[at - 1] != cell);
            const std::array fills{QRgb{0}, reached, trapped.at((x + y) % 5 == 0 ? 1 : 0)};
            line[x] = isRim ? rim.at((x + y) % 4 < 2 ? 0 : 1) : fills.at(static_cast<std::size_t>(cell));
        }
    }
    painting.painter.drawImage(QRect(shown.topLeft(), shade.size() * grain), shade);
}

/// Rings each thing that the search found, with a solid line for a warning and a dashed one for a hint.
void paintReachFindings(const Painting& painting)
{
    const DesignMarks* design = painting.focus.design;
    if (design == nullptr || !design->reach || design->isStale) return;
    std::vector<const ReachFinding*> inView;
    for (const std::vector<ReachFinding>* list : {&design->reach->findings, &design->reach->hints}) {
        for (const ReachFinding& finding : *list) {
            if (painting.camera.viewport().contains(painting.camera.toScreen(finding.where)))
                inView.push_back(&finding);
        }
    }
    constexpr std::size_t mostLabelled = 6;
    constexpr std::size_t mostRinged = 500;
    std::vector<std::pair<ReachKind, QPointF>> labelled;
    for (const ReachFinding* finding : std::span(inView).first(std::min(inView.size(), mostRinged))) {
        const bool isHint = finding->kind > ReachKind::FallsOut;
        const QColor colour = isHint ? painting.theme.dirty : painting.theme.finding;
        const QPointF at = painting.camera.toScreen(finding->where);
        painting.painter.setBrush(Qt::NoBrush);
        for (const QPen& pen :
             {QPen(faded(painting.theme.canvas, 0.7), 4), QPen(colour, 2, isHint ? Qt::DashLine : Qt::SolidLine)}) {
            painting.painter.setPen(pen);
            painting.painter.drawEllipse(at, 11, 11);
        }
        const bool isPointedAt = painting.focus.pointer && QLineF(at, *painting.focus.pointer).length() < 16;
        const bool repeats = std::ranges::any_of(labelled, [&](const auto& label) {
            return label.first == finding->kind && QLineF(at, label.second).length() < 120;
        });
        if (!isPointedAt && (repeats || inView.size() > mostLabelled)) continue;
        labelled.emplace_back(finding->kind, at);
        if (finding->nearest && (isPointedAt || inView.size() == 1))
            painting.outline(painting.rectOf(*finding->nearest), QPen(colour, 1, Qt::DashLine));
        painting.label(at + QPointF(10, -10), qs(titleOf(finding->kind)), colour);
    }
}

}  // namespace broadscope::ui
