#include "ui/panels/lesson/lesson_charts.h"

#include "ui/theme/share_bar.h"
#include "ui/theme/wording.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>

namespace broadscope::ui {
namespace {

QGridLayout& gridIn(QWidget& widget)
{
    auto* grid = new QGridLayout(&widget);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(2);
    grid->setHorizontalSpacing(10);
    return *grid;
}

/// Calls `show` now and after each change.
void showOnChange(LessonRunner& lessonRunner, QWidget& widget, const std::function<void(const Attempt&)>& show)
{
    QObject::connect(&lessonRunner, &LessonRunner::changed, &widget,
                     [&lessonRunner, show] { show(*lessonRunner.attempt()); });
    QObject::connect(&lessonRunner, &LessonRunner::stepChanged, &widget, [&] { lessonRunner.disconnect(&widget); });
    show(*lessonRunner.attempt());
}

class CounterPlot : public QWidget {
public:
    explicit CounterPlot(QString caption) : m_caption(std::move(caption))
    {
        setAccessibleName(QObject::tr("Counter plot"));
        setMinimumHeight(5 * fontMetrics().height());
    }

    void setValues(std::map<FrameNumber, Count> values)
    {
        m_values = std::move(values);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::of(QGuiApplication::palette());
        QPainter painter(this);
        painter.fillRect(rect(), theme.world);
        Count most = 1;
        for (const auto& entry : m_values) most = std::max(most, entry.second);
        const QRectF area = QRectF(rect()).adjusted(4, fontMetrics().height() + 4, -4, -4);
        const double step = area.width() / Attempt::framesPlotted;
        for (const auto& [frame, value] : m_values) {
            const double tall = 1 + (area.height() - 1) * static_cast<double>(value) / static_cast<double>(most);
            const double x = area.right() - step * static_cast<double>(m_values.rbegin()->first - frame);
            painter.fillRect(QRectF(x - 1, area.bottom() - tall, std::max(1.0, step), tall), theme.accent);
        }
        painter.setPen(theme.muted);
        painter.drawText(rect().adjusted(4, 1, -4, 0), Qt::AlignLeft | Qt::AlignTop,
                         QObject::tr("%1, last 10 s").arg(m_caption));
        painter.drawText(rect().adjusted(4, 1, -4, 0), Qt::AlignRight | Qt::AlignTop,
                         QObject::tr("0 to %1").arg(figure(most)));
    }

private:
    QString m_caption;
    std::map<FrameNumber, Count> m_values;
};

}  // namespace

QWidget* makeCounterPlot(LessonRunner& lessonRunner, LessonCounter counter)
{
    auto* plot = new CounterPlot(qs(captionOf(counter)));
    showOnChange(lessonRunner, *plot, [plot](const Attempt& attempt) { plot->setValues(attempt.plotted()); });
    return plot;
}

QWidget* makeGauges(LessonRunner& lessonRunner)
{
    auto* gauges = new QWidget;
    QGridLayout& grid = gridIn(*gauges);
    grid.setColumnStretch(0, 1);
    int row = 0;
    for (const LessonCounter gauge : lessonRunner.attempt()->step().watch) {
        QLabel* now = plainLabel({}, Tone::Heading);
        QLabel* was = plainLabel({}, Tone::Muted);
        now->setAccessibleName(qs(captionOf(gauge)));
        grid.addWidget(paragraph(qs(captionOf(gauge)), Tone::Normal), row, 0);
        grid.addWidget(was, row, 1, Qt::AlignRight);
        grid.addWidget(now, row++, 2, Qt::AlignRight);
        showOnChange(lessonRunner, *gauges, [=](const Attempt& attempt) {
            const bool known = attempt.stage() != Attempt::Stage::Predicting;
            // The counters stop when the step is done, so that they agree with its closing text.
            now->setText(known ? figure(attempt.finalFigures().value_or(attempt.figures()).now[gauge]) : "?");
            was->setText(known && attempt.hasEdited() ? QObject::tr("was %1").arg(figure(attempt.figures().was[gauge]))
                                                      : QString());
        });
    }
    return gauges;
}

QWidget* makeRaceChart(LessonRunner& lessonRunner)
{
    auto* chart = new QWidget;
    chart->setAccessibleName(QObject::tr("Race"));
    QGridLayout& grid = gridIn(*chart);
    QLabel* caption = paragraph();
    grid.addWidget(caption, 0, 0, 1, 3);
    QObject::connect(&lessonRunner, &LessonRunner::measuringProgressed, caption, [caption, &lessonRunner](double done) {
        if (lessonRunner.attempt()->stage() == Attempt::Stage::Racing)
            caption->setText(QObject::tr("Measuring on this computer: %1%").arg(qRound(100 * done)));
    });

    const std::vector<Racer>& racers = lessonRunner.attempt()->step().racers;
    for (std::size_t racer = 0; racer < racers.size(); ++racer) {
        auto* bar = new ShareBar;
        QLabel* time = plainLabel();
        const int row = grid.rowCount();
        grid.addWidget(plainLabel(qs(racers[racer].name)), row, 0);
        grid.addWidget(bar, row, 1);
        grid.addWidget(time, row, 2, Qt::AlignRight);
        showOnChange(lessonRunner, *chart, [=](const Attempt& attempt) {
            if (!attempt.race()) return;
            const RaceResult& race = *attempt.race();
            const double taken = race.milliseconds[racer];
            bar->setShare(taken / std::max(1e-9, std::ranges::max(race.milliseconds)));
            time->setText(QObject::tr("%1%2 ms").arg(race.wonOrTied(racer) ? "✓ " : "").arg(taken, 0, 'f', 3));
            caption->setText(
                QObject::tr("Time to find one frame's pairs on this computer. Times within %1% count as a tie.")
                    .arg(qRound(100 * (RaceResult::tie - 1))));
        });
    }
    return chart;
}

}  // namespace broadscope::ui
