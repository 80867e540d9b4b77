#include "ui/tuning/comparison.h"

#include "core/experiments/trial.h"
#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/state/source_loader.h"
#include "ui/theme/wording.h"

#include <QVBoxLayout>

namespace broadscope::ui {

Comparison::Comparison(Document& document, SourceLoader& loader)
    : m_document(document),
      m_loader(loader), m_sides{new ComparedSide(tr("Left"), m_view), new ComparedSide(tr("Right"), m_view)},
      m_status(plainLabel({}, Tone::Muted))
{
    auto* halves = new QHBoxLayout;
    halves->setSpacing(12);
    for (ComparedSide* side : m_sides) {
        halves->addWidget(side, 1);
        connect(side, &ComparedSide::settingsChosen, this, &Comparison::restart);
        connect(&side->playback(), &Playback::frameChanged, this, &Comparison::handleNewFrames);
        connect(&side->playback(), &Playback::failed, m_status,
                [this](const QString& why) { m_status->setText(tr("The comparison had to stop: %1").arg(why)); });
        for (ComparedSide* each : m_sides) connect(side, &ComparedSide::viewChanged, each, &ComparedSide::redraw);
    }
    auto* step = new QPushButton(tr("Step"));
    m_slider->setAccessibleName(tr("Frame compared"));
    m_status->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Frame 000,000 · the same pairs on both sides")));
    auto* controls = new QHBoxLayout;
    controls->addWidget(m_play);
    controls->addWidget(step);
    controls->addWidget(m_slider, 1);
    controls->addWidget(m_status);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(halves, 1);
    layout->addLayout(controls);

    m_clock.setTimerType(Qt::PreciseTimer);
    m_clock.setInterval(qRound(1000 / stepsPerSecond));
    connect(&m_clock, &QTimer::timeout, this, &Comparison::advance);
    connect(m_play, &QPushButton::clicked, this, [this] { setPlaying(!m_clock.isActive()); });
    connect(step, &QPushButton::clicked, this, [this] {
        setPlaying(false);
        advance();
    });
    connect(m_slider, &QSlider::valueChanged, this, &Comparison::seek);
    connect(&document, &Document::levelChanged, this, [this] {
        if (isVisible()) restart();
    });
    connect(&document, &Document::opened, this, [this] { m_view.movedByUser = false; });
    setPlaying(false);
}

void Comparison::compare(const BroadPhaseSettings& left, const BroadPhaseSettings& right)
{
    m_chosen = true;
    m_sides[0]->setSettings(left);
    m_sides[1]->setSettings(right);
    if (isVisible()) restart();
}

void Comparison::showEvent(QShowEvent* /*event*/)
{
    if (m_chosen) return restart();
    BroadPhaseSettings other = m_document.setup().broadPhase;
    other.strategy = other.strategy == Strategy::Grid ? Strategy::Sweep : Strategy::Grid;
    compare(m_document.setup().broadPhase, other);
}

/// Unloads both runs, because each holds a history in memory.
void Comparison::hideEvent(QHideEvent* /*event*/)
{
    setPlaying(false);
    for (ComparedSide* side : m_sides) {
        side->playback().load({});
        side->display(nullptr);
    }
}

bool Comparison::bothHaveWanted() const
{
    return std::ranges::all_of(m_sides, [this](ComparedSide* side) {
        return side->playback().frame() && side->playback().frame()->number == m_wanted;
    });
}

void Comparison::restart()
{
    m_wanted = 0;
    for (ComparedSide* side : m_sides) {
        BroadPhaseSettings settings = side->settings();
        settings.filters = m_document.setup().broadPhase.filters;
        side->playback().load(withSettings(m_loader.levelToRun(), settings));
        side->display(nullptr);
    }
    setPlaying(true);
}

void Comparison::setPlaying(bool playing)
{
    playing ? m_clock.start() : m_clock.stop();
    m_play->setText(playing ? tr("Pause") : tr("Play"));
}

void Comparison::advance()
{
    if (!bothHaveWanted()) return;
    ++m_wanted;
    for (ComparedSide* side : m_sides) side->playback().step();
}

void Comparison::seek(FrameNumber number)
{
    setPlaying(false);
    m_wanted = number;
    for (ComparedSide* side : m_sides) side->playback().seek(number);
}

void Comparison::handleNewFrames()
{
    if (!isVisible()) return;
    const FrameRange left = m_sides[0]->playback().view().held;
    const FrameRange right = m_sides[1]->playback().view().held;
    // A step that was still running may have pushed the wanted frame out of the history.
    if (m_wanted < std::max(left.first, right.first)) return seek(std::max(left.first, right.first));
    if (!bothHaveWanted()) return;
    for (ComparedSide* side : m_sides) side->display(side->playback().frame());
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(static_cast<int>(std::max(left.first, right.first)),
                       static_cast<int>(std::min(left.last, right.last)));
    m_slider->setValue(static_cast<int>(m_wanted));
    const bool same = m_sides[0]->shown()->pairs == m_sides[1]->shown()->pairs;
    m_status->setText((same ? tr("Frame %1 · the same pairs on both sides") : tr("Frame %1 · the pairs differ"))
                          .arg(figure(static_cast<std::uint64_t>(m_wanted))));
}

}  // namespace broadscope::ui
