#include "ui/shell/status_line.h"

#include "core/frame/captions.h"
#include "core/frame/frame.h"
#include "ui/canvas/picking.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/status_messages.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"

#include <cmath>

namespace broadscope::ui {
namespace {

/// Returns the place under the pointer. A game's is in its own units, with as many decimals as a pixel can tell apart.
QString placeUnderPointer(const Frame& frame, const Camera& camera, QPointF pointer)
{
    Vec2 at = camera.toWorld(pointer);
    int decimals = 0;
    if (frame.holds.gameDetails) {
        const GameRules& rules = frame.game->rules;
        at = rules.inGameUnits(Box::at(at, {})).position();
        decimals = std::clamp(qRound(std::log10(camera.zoom() * rules.pixelsPerUnit)), 0, 6);
    }
    return QString("%1, %2").arg(at.x, 0, 'f', decimals).arg(at.y, 0, 'f', decimals);
}

std::string captionUnderPointer(const Frame& frame, Identity item)
{
    const std::optional<Slot> slot = frame.engine ? frame.slotOf(item) : std::nullopt;
    return slot ? captionOf(frame, *slot) : frame.nameOf(item);
}

}  // namespace

StatusLine::StatusLine(Playback& playback, StatusMessages& messages, Canvas& canvas)
    : m_playback(playback), m_canvas(canvas), m_frame(plainLabel({}, Tone::Muted)), m_message(plainLabel()),
      m_pointer(plainLabel({}, Tone::Muted))
{
    setSizeGripEnabled(false);
    m_frame->setContentsMargins(6, 0, 10, 0);
    m_frame->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Playing · frame 000,000")) + 14);
    m_message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_pointer->setMaximumWidth(360);
    setMinimumHeight(fontMetrics().height() + 10);
    addPermanentWidget(m_frame);
    addPermanentWidget(m_message, 1);
    addPermanentWidget(m_pointer);
    m_replay = addHiddenButton("close");

    connect(m_replay, &QToolButton::clicked, &playback, &Playback::cancelReplay);
    connect(&playback, &Playback::replayProgressed, this, [this](std::optional<double> done) {
        m_replay->setText(tr("Replaying, %1%: cancel").arg(qRound(done.value_or(1) * 100)));
        m_replay->setVisible(done.has_value());
    });

    QToolButton* search = addHiddenButton("close");
    search->setAccessibleName(tr("Stop the slow search"));
    search->setToolTip(plainTip(tr("This frame's search for pairs is slow. Stopping it pauses play, and finds the same "
                                   "pairs with the packed strategy instead. Any edit stops it too.")));
    connect(search, &QToolButton::clicked, &playback, &Playback::stopLongSearch);
    connect(&playback, &Playback::searchProgressed, search, [search](std::optional<double> done) {
        search->setText(tr("Busy finding pairs, %1%: stop").arg(qRound(done.value_or(1) * 100)));
        search->setVisible(done.has_value());
    });

    connect(&messages, &StatusMessages::shown, this, [this](const QString& text) {
        m_message->setText(text.simplified());
        m_message->setToolTip(text.isEmpty() ? text : plainTip(text));
    });
    onFrameThrottled(playback, this, &StatusLine::showFrame);
    connect(&playback, &Playback::playingChanged, this, &StatusLine::showFrame);
    connect(&canvas, &Canvas::pointerMoved, this, &StatusLine::showPointer);
    connect(&canvas, &Canvas::cameraMoved, this, &StatusLine::showPointer);
}

void StatusLine::addCountButton(Dock& dock)
{
    QToolButton* button = addHiddenButton("warning");
    connect(button, &QToolButton::clicked, &dock, &Dock::present);
    connect(&dock, &Dock::statusTextChanged, button, [button](const QString& text) {
        button->setText(text);
        button->setVisible(!text.isEmpty());
    });
}

QToolButton* StatusLine::addHiddenButton(const QString& iconName)
{
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    button->setFixedHeight(fontMetrics().height() + 4);
    addPermanentWidget(button);
    button->hide();
    return button;
}

void StatusLine::showFrame()
{
    const Frame* frame = m_playback.frame().get();
    const RunView& view = m_playback.view();
    QString state = m_playback.isPlaying() ? tr("Playing · frame %1") : tr("Paused · frame %1");
    if (m_playback.isPlaying() && view.trace && view.trace->following) state = tr("Newest · frame %1");
    if (view.inThePast()) state += tr(" of %1").arg(figure(static_cast<std::uint64_t>(view.held.last)));
    if (view.trace && view.trace->read) state += tr(" · %1% read").arg(qRound(100 * *view.trace->read));
    // While playing, a lag of a few frames is usual, and would only make the line flicker.
    constexpr FrameNumber noticeableLag = 15;
    if (view.auditReached && (!m_playback.isPlaying() || view.held.last - *view.auditReached >= noticeableLag))
        state += tr(" · audit at %1").arg(figure(static_cast<std::uint64_t>(*view.auditReached)));
    const QString idle = view.trace && !view.trace->read ? tr("No frames") : tr("Loading…");
    m_frame->setText(frame != nullptr ? state.arg(figure(static_cast<std::uint64_t>(frame->number))) : idle);
    showPointer();
}

void StatusLine::showPointer()
{
    const Camera& camera = m_canvas.camera();
    QStringList parts;
    if (const auto pointer = m_canvas.pointer(); pointer && m_playback.frame() != nullptr) {
        const Frame& frame = *m_playback.frame();
        const std::vector<Identity> under = pickAt(frame, camera, *pointer);
        if (!under.empty())
            parts << fontMetrics().elidedText(qs(captionUnderPointer(frame, under.front())).simplified(),
                                              Qt::ElideMiddle, 180);
        parts << placeUnderPointer(frame, camera, *pointer);
    }
    parts << QString("%1% ").arg(camera.zoom() * 100, 0, 'f', camera.zoom() < 0.1 ? 2 : 0);
    m_pointer->setText(parts.join(" · "));
}

}  // namespace broadscope::ui
