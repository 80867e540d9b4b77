#include "ui/panels/lesson/lesson_charts.h"

#include "ui/theme/share_bar.h"
#include "ui/theme/wording.h"

#include <QGridLayout>
#include <QLabel>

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

}  // namespace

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
            now->setText(known ? figure(attempt.figures().now[gauge]) : "?");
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
