#include "ui/controls/simulation_menu.h"

#include "ui/playback/playback.h"
#include "ui/state/source_loader.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"

#include <QComboBox>

namespace broadscope::ui {
namespace {

void addSpeedControls(QMenu& menu, QToolBar& bar, Playback& playback)
{
    auto* combo = new QComboBox;
    combo->setAccessibleName(QObject::tr("Speed of play"));
    combo->setToolTip(QObject::tr("Speed of play"));
    combo->setFocusPolicy(Qt::TabFocus);
    QMenu& speeds = *menu.addMenu(QObject::tr("Spee&d"));
    auto* group = new QActionGroup(&menu);
    for (const double speed : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
        const QString text = QString::number(speed) + "×";
        combo->addItem(text);
        QAction* option = addOption(speeds, *group, text, {}, [&playback, speed, combo, place = combo->count() - 1] {
            playback.setSpeed(speed);
            combo->setCurrentIndex(place);
        });
        if (speed == 1) option->trigger();
    }
    const auto choose = [group, combo](int place) {
        group->actions().at(std::clamp(place, 0, combo->count() - 1))->trigger();
    };
    QObject::connect(combo, &QComboBox::activated, &menu, choose);
    speeds.addSeparator();
    addCommand(speeds, QObject::tr("&Slower"), {Qt::Key_BracketLeft}, [=] { choose(combo->currentIndex() - 1); });
    addCommand(speeds, QObject::tr("&Faster"), {Qt::Key_BracketRight}, [=] { choose(combo->currentIndex() + 1); });
    bar.addWidget(combo);
}

}  // namespace

void fillSimulationMenu(QMenu& menu, QToolBar& bar, Playback& playback, SourceLoader& loader)
{
    QAction* play =
        addCommand(menu, QObject::tr("&Play"), {Qt::Key_P}, [&] { playback.setPlaying(!playback.isPlaying()); });
    QAction* step = addCommand(menu, QObject::tr("&Step"), {Qt::Key_Period}, [&] { playback.step(); });
    QAction* back = addCommand(menu, QObject::tr("Step &back"), {Qt::Key_Comma}, [&] { playback.stepBack(); });
    back->setIcon(icon("step-back"));
    explain(*back, QObject::tr("Step back one frame"));
    QAction* restart = addCommand(menu, QObject::tr("&Restart"), {Qt::Key_R}, [&] { loader.restart(); });
    const auto showState = [play](bool playing) {
        play->setText(playing ? QObject::tr("&Pause") : QObject::tr("&Play"));
        play->setIcon(icon(playing ? "pause" : "play"));
        explain(*play, playing ? QObject::tr("Pause") : QObject::tr("Play"));
    };
    QObject::connect(&playback, &Playback::playingChanged, play, showState);
    showState(playback.isPlaying());
    step->setIcon(icon("step"));
    explain(*step, QObject::tr("Step one frame"));
    restart->setIcon(icon("restart"));
    explain(*restart, QObject::tr("Restart from frame 0"));
    bar.addActions({restart, back, play, step});
    addSpeedControls(menu, bar, playback);
}

}  // namespace broadscope::ui
