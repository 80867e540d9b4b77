#include "ui/tuning/cost_plot.h"

#include "core/base/text.h"
#include "core/broadphase/strategy_table.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QGuiApplication>
#include <QPainter>

namespace broadscope::ui {

struct CostPlot::Scales {
    QRectF area;
    double leastSize = 1;
    double mostSize = 1;
    double leastCost = 1;
    double mostCost = 1;

    [[nodiscard]] double x(double size) const
    {
        return area.left() + area.width() * std::log(size / leastSize) / std::log(mostSize / leastSize);
    }
    [[nodiscard]] double y(double cost) const
    {
        return area.bottom() - area.height() * std::log(cost / leastCost) / std::log(mostCost / leastCost);
    }
};

CostPlot::CostPlot()
{
    setAccessibleName(tr("Cost against node size"));
    setMinimumSize(300, 180);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CostPlot::setTuning(std::shared_ptr<const Tuning> tuning)
{
    m_tuning = std::move(tuning);
    update();
}

void CostPlot::setCost(Cost cost)
{
    m_cost = cost;
    update();
}

/// Returns a trial's cost. It is never 0, which a log scale cannot show.
double CostPlot::costOf(const Trial& trial) const
{
    return m_cost == Cost::Time ? std::max(1e-5, trial.meanTime())
                                : std::max(0.1, trial.perFrame(&WorkCounts::overlapTests));
}

void CostPlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), Theme::of(QGuiApplication::palette()).world);
    if (!m_tuning) return;
    std::vector<const Trial*> grids;
    std::vector<double> costs;
    for (const Trial& trial : m_tuning->trials) {
        const bool isGrid = strategyInfo(trial.settings.strategy).usesNodes;
        if (isGrid && trial.settings.pcl != m_tuning->current.pcl) continue;
        if (isGrid) grids.push_back(&trial);
        costs.push_back(costOf(trial));
    }
    std::ranges::sort(grids, {}, [](const Trial* trial) { return trial->settings.cellSize; });
    int widestName = 0;
    for (const StrategyInfo& info : strategyTable)
        widestName = std::max(widestName, fontMetrics().horizontalAdvance(qs(info.name)));
    const int line = fontMetrics().height();
    const Scales scales{
        QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("0.00000") + 8, line, -widestName - 14, -2.4 * line),
        grids.front()->settings.cellSize / 1.2, grids.back()->settings.cellSize * 1.2, std::ranges::min(costs) / 1.5,
        std::ranges::max(costs) * 1.5};
    paintAxes(painter, scales, grids);
    painter.setRenderHint(QPainter::Antialiasing);
    paintOtherStrategies(painter, scales);
    paintGrids(painter, scales, grids);
}

void CostPlot::paintAxes(QPainter& painter, const Scales& scales, const std::vector<const Trial*>& grids) const
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    const QRectF& area = scales.area;
    const double line = fontMetrics().height();
    painter.setPen(theme.muted);
    const bool roomForAll = scales.y(1) - scales.y(2) > 1.3 * line;
    for (int power = -5; power < 12; ++power) {
        for (const double step : roomForAll ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0}) {
            const double cost = step * std::pow(10, power);
            if (cost < scales.leastCost || cost > scales.mostCost) continue;
            painter.fillRect(QRectF(area.left(), std::round(scales.y(cost)), area.width(), 1), faded(theme.line, 0.6));
            painter.drawText(QRectF(0, scales.y(cost) - line / 2, area.left() - 6, line), Qt::AlignRight,
                             cost < 1 ? QString::number(cost, 'f', -power)
                                      : briefFigure(static_cast<std::uint64_t>(std::llround(cost))));
        }
    }
    double taken = 0;
    for (const Trial* trial : grids) {
        const QString text = qs(toText(trial->settings.cellSize));
        const double left = scales.x(trial->settings.cellSize) - fontMetrics().horizontalAdvance(text) / 2.0;
        if (left < taken) continue;
        painter.drawText(QPointF(left, area.bottom() + line), text);
        taken = left + fontMetrics().horizontalAdvance(text) + 6;
    }
    painter.drawText(QRectF(area.left(), height() - 1.2 * line, area.width(), line), Qt::AlignCenter,
                     tr("Node size in pixels"));
}

void CostPlot::paintOtherStrategies(QPainter& painter, const Scales& scales) const
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    std::vector<std::pair<double, Strategy>> levels;
    for (const Trial& trial : m_tuning->trials) {
        // The trials are sorted, so a strategy with several is shown at its quickest.
        const bool isShown =
            std::ranges::count(levels, trial.settings.strategy, &std::pair<double, Strategy>::second) > 0;
        if (!strategyInfo(trial.settings.strategy).usesNodes && !isShown)
            levels.emplace_back(scales.y(costOf(trial)), trial.settings.strategy);
    }
    std::ranges::sort(levels);
    double baseline = 0;
    for (const auto& [y, strategy] : levels) {
        const bool best = m_tuning->engine.empty() && strategy == m_tuning->recommended.strategy;
        painter.setPen(QPen(best ? theme.contact : theme.muted, 1, Qt::DashLine));
        painter.drawLine(QPointF(scales.area.left(), y), QPointF(scales.area.right(), y));
        baseline = std::max(baseline + fontMetrics().ascent(), y + fontMetrics().ascent() / 2.0 - 1);
        painter.drawText(QPointF(scales.area.right() + 6, baseline), qs(nameOf(strategy)));
    }
}

void CostPlot::paintGrids(QPainter& painter, const Scales& scales, const std::vector<const Trial*>& grids) const
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    QPolygonF curve;
    for (const Trial* trial : grids) curve << QPointF(scales.x(trial->settings.cellSize), scales.y(costOf(*trial)));
    painter.setPen(QPen(theme.accent, 2));
    painter.drawPolyline(curve);
    for (qsizetype i = 0; i < curve.size(); ++i) {
        const float size = grids[static_cast<std::size_t>(i)]->settings.cellSize;
        const bool best = m_tuning->engine.empty() && size == m_tuning->recommended.cellSize;
        const bool now = m_tuning->currentIsKnown && size == m_tuning->current.cellSize &&
                         strategyInfo(m_tuning->current.strategy).usesNodes;
        painter.setPen(Qt::NoPen);
        painter.setBrush(best ? theme.contact : theme.accent);
        painter.drawEllipse(curve[i], best || now ? 5 : 3, best || now ? 5 : 3);
        painter.setPen(theme.text);
        const double line = fontMetrics().height();
        if (now)
            painter.drawText(QRectF(curve[i].x() - 50, curve[i].y() - line - 6, 100, line), Qt::AlignCenter, tr("now"));
        if (best)
            painter.drawText(QRectF(curve[i].x() - 50, curve[i].y() + 6, 100, line), Qt::AlignCenter, tr("best grid"));
    }
}

}  // namespace broadscope::ui
