#include "ui/tuning/scaling_page.h"

#include "core/experiments/scaling.h"
#include "ui/jobs/background_job.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QGuiApplication>
#include <QLabel>
#include <QPainter>

namespace broadscope::ui {

namespace {

/// Plots one cost with both axes logarithmic. Each line is named at its end, so that colour is not needed.
class ScalingPlot : public QWidget {
public:
    ScalingPlot(const QString& title, double ScalingCurve::Point::*cost) : m_cost(cost)
    {
        setAccessibleName(title);
        setMinimumSize(260, 200);
    }

    void setCurves(std::vector<ScalingCurve> curves)
    {
        m_curves = std::move(curves);
        std::ranges::sort(m_curves, std::greater(),
                          [this](const ScalingCurve& curve) { return powerOf(curve.points.back()); });
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::of(QGuiApplication::palette());
        const double line = fontMetrics().height();
        QPainter painter(this);
        painter.fillRect(rect(), theme.world);
        painter.setPen(theme.text);
        painter.drawText(QPointF(8, 1.2 * line), accessibleName());
        if (m_curves.empty()) return;
        double least = HUGE_VAL;
        for (const ScalingCurve& curve : m_curves) least = std::min(least, std::floor(powerOf(curve.points.front())));
        const double most = std::max(least + 1, std::ceil(powerOf(m_curves.front().points.back())));
        const QRectF area = QRectF(rect()).adjusted(3.2 * line, 2.4 * line, -6.5 * line, -2.8 * line);
        const auto x = [&](std::size_t objects) {
            return area.left() + area.width() * std::log2(static_cast<double>(objects) / 125) / 8;
        };
        const auto y = [&](double power) { return area.bottom() - area.height() * (power - least) / (most - least); };

        painter.setPen(theme.muted);
        for (int power = qRound(least); power <= qRound(most); ++power) {
            painter.fillRect(QRectF(area.left(), y(power), area.width(), 1), theme.line);
            const double value = std::pow(10, power);
            painter.drawText(QRectF(0, y(power) - line / 2, area.left() - 6, line), Qt::AlignRight,
                             power < 0 ? QString::number(value, 'f', -power)
                                       : briefFigure(static_cast<std::uint64_t>(std::llround(value))));
        }
        for (std::size_t objects = 125; objects <= 32'000; objects *= 4)
            painter.drawText(QRectF(x(objects) - 40, area.bottom() + 4, 80, line), Qt::AlignCenter, figure(objects));
        painter.drawText(QRectF(area.left(), height() - 1.3 * line, area.width(), line), Qt::AlignCenter,
                         QObject::tr("Objects"));

        painter.setRenderHint(QPainter::Antialiasing);
        const std::array colours{theme.accent,  theme.finding, theme.dirty, theme.pcl,
                                 theme.contact, theme.body,    theme.text};
        double baseline = 0;
        for (const ScalingCurve& curve : m_curves) {
            QPolygonF points;
            for (const ScalingCurve::Point& point : curve.points)
                points << QPointF(x(point.objects), y(powerOf(point)));
            painter.setPen(QPen(colours.at(static_cast<std::size_t>(curve.strategy) % colours.size()), 2));
            painter.drawPolyline(points);
            for (const QPointF point : points) painter.drawEllipse(point, 1.5, 1.5);
            baseline = std::max(baseline + 0.9 * line, points.back().y() + line / 4);
            painter.drawText(QPointF(points.back().x() + 8, baseline), qs(strategyInfo(curve.strategy).title));
        }
    }

private:
    [[nodiscard]] double powerOf(const ScalingCurve::Point& point) const
    {
        return std::log10(std::max(point.*m_cost, 1e-4));
    }

    double ScalingCurve::Point::*m_cost;
    std::vector<ScalingCurve> m_curves;
};

class ScalingPage : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ScalingPage)

public:
    ScalingPage()
    {
        auto* choices = new QHBoxLayout;
        choices->setSpacing(12);
        for (const StrategyInfo& info : strategyTable) {
            QCheckBox* box = m_boxes.emplace_back(new QCheckBox(qs(info.title)));
            box->setChecked(info.strategy <= Strategy::Sweep);
            connect(box, &QCheckBox::clicked, this, &ScalingPage::measure);
            choices->addWidget(box);
        }
        m_status->setAccessibleName(tr("Scaling status"));
        choices->addWidget(m_status, 1, Qt::AlignRight);
        auto* plots = new QHBoxLayout;
        plots->setSpacing(8);
        plots->addWidget(m_tests);
        plots->addWidget(m_times);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(10, 8, 10, 10);
        layout->setSpacing(8);
        layout->addLayout(choices);
        layout->addLayout(plots, 1);
        layout->addWidget(paragraph(tr("All the boxes are 12 px wide and moving, and the world grows so that it stays "
                                       "equally crowded. Nodes and cells are 32 px. "
                                       "Both axes are logarithmic, so a cost that grows with the square of the objects "
                                       "is a line twice as steep as one that grows in step with them.")));
        connect(&m_job, &BackgroundJob::progressed, this,
                [this](double done) { m_status->setText(tr("Measuring: %1%").arg(qRound(100 * done))); });
        connect(&m_job, &BackgroundJob::failed, m_status, &QLabel::setText);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { measure(); }
    void hideEvent(QHideEvent* /*event*/) override { m_job.cancel(); }

private:
    void measure()
    {
        std::vector<Strategy> strategies;
        for (std::size_t row = 0; row < m_boxes.size(); ++row) {
            if (m_boxes[row]->isChecked()) strategies.push_back(strategyTable.at(row).strategy);
        }
        m_status->setText(tr("Measuring…"));
        m_job.run([strategies](const Progress& progress) { return measureScaling(strategies, progress); },
                  [this](const std::optional<std::vector<ScalingCurve>>& curves) {
                      for (ScalingPlot* plot : {m_tests, m_times}) plot->setCurves(curves.value());
                      m_status->setText(tr("Measured on this computer"));
                  });
    }

    std::vector<QCheckBox*> m_boxes;
    QLabel* m_status = plainLabel({}, Tone::Muted);
    ScalingPlot* m_tests = new ScalingPlot(tr("Box tests in a frame"), &ScalingCurve::Point::tests);
    ScalingPlot* m_times =
        new ScalingPlot(tr("Milliseconds to find a frame's pairs"), &ScalingCurve::Point::milliseconds);
    BackgroundJob m_job;
};

}  // namespace

QWidget* makeScalingPage()
{
    return new ScalingPage;
}

}  // namespace broadscope::ui
