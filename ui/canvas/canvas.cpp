#include "ui/canvas/canvas.h"

#include "core/frame/frame.h"
#include "ui/canvas/art_painter.h"
#include "ui/canvas/game_framing.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"
#include "ui/state/game_history.h"
#include "ui/state/highlight.h"
#include "ui/state/level_editor.h"
#include "ui/theme/dialogs.h"

#include <QApplication>
#include <QMouseEvent>

#include <utility>

namespace broadscope::ui {

Canvas::Canvas(Document& document, Selection& selection, Playback& playback, Highlight& highlight, LevelEditor& editor,
               std::vector<Overlay> overlays)
    : m_document(document), m_selection(selection), m_playback(playback), m_highlight(highlight), m_editor(editor),
      m_overlays(std::move(overlays))
{
    setAccessibleName(tr("Canvas"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&playback, &Playback::frameChanged, this, &Canvas::handleNewFrame);
    connect(&selection, &Selection::changed, this, qOverload<>(&QWidget::update));
    connect(&highlight, &Highlight::changed, this, qOverload<>(&QWidget::update));
    connect(&playback, &Playback::playingChanged, this, [this](bool playing) {
        if (playing) setFocus();
    });
    connect(&document, &Document::artChanged, this, [this] {
        m_artProblems.clear();
        m_art = ArtPainter::of(m_document.art(), &m_artProblems);
        if (m_art) m_art->bindTo(m_document.level());
        update();
        Q_EMIT artChanged();
    });
    connect(&document, &Document::edited, this, [this](const Edit& undo) {
        // Moving an object leaves its sprites with it, so only one that comes or goes needs a new search.
        const auto comesOrGoes = [this](const auto& change) {
            const LevelObject* now = m_document.level().find(change.first);
            return !change.second || now == nullptr || change.second->source != now->source;
        };
        if (m_art && std::ranges::any_of(undo.objects, comesOrGoes)) m_art->bindTo(m_document.level());
    });
    connect(&selection, &Selection::revealRequested, this, &Canvas::revealSelection);
    connect(&document, &Document::opened, this, [this] {
        m_gesture.reset();
        if (m_tool != nullptr) m_tool->reset();
        m_playback.setHeld({});
        m_needsFraming = true;
    });
}

void Canvas::reclaimFocus()
{
    if (m_playback.isPlaying() && !isTyping()) setFocus();
}

void Canvas::showOverlay(const QString& name, bool on)
{
    for (Overlay& overlay : m_overlays) {
        if (overlay.name == name) overlay.showing = on ? Overlay::Showing::On : Overlay::Showing::Off;
    }
    update();
    Q_EMIT overlaysChanged();
}

void Canvas::setTool(Tool* tool)
{
    cancelGesture();
    if (m_tool != nullptr) m_tool->reset();
    m_tool = tool;
    if (tool != nullptr) setCursor(tool->cursorAt({m_camera, m_pointer.value_or(QPointF())}));
    update();
}

void Canvas::zoomBy(double factor)
{
    m_camera.zoomAbout(m_pointer.value_or(m_camera.viewport().center()), factor);
    userMovedCamera();
}

void Canvas::frameLevel()
{
    const Frame* frame = m_playback.frame().get();
    // A game may start with nothing in it. It is framed again when its first objects come.
    m_needsFraming = frame == nullptr || (frame->holds.gameDetails && frame->objects.empty());
    if (frame == nullptr) return;
    m_camera.setMagnification(magnificationFor(*frame));
    m_framed = extentOf(*frame);
    m_camera.frame(*m_framed);
    update();
    Q_EMIT cameraMoved();
}

void Canvas::centreOn(Vec2 point)
{
    m_camera.centreOn(point);
    userMovedCamera();
}

void Canvas::reveal(const Box& area)
{
    m_camera.frame(area, 4);
    userMovedCamera();
}

void Canvas::frameSelection()
{
    const std::optional<Box> bounds = selectionBounds();
    if (!bounds) return frameLevel();
    const float margin = m_document.setup().broadPhase.cellSize * 1.5F;
    const auto magnification = static_cast<float>(m_camera.magnification());
    m_camera.frame(bounds->grownBy(magnification > 1 ? 48 / magnification : margin));
    userMovedCamera();
}

bool Canvas::event(QEvent* event)
{
    // Shortcuts are blocked during a gesture, because they could edit the level under it.
    if (event->type() == QEvent::ShortcutOverride && (m_gesture || toolWants(dynamic_cast<QKeyEvent&>(*event)))) {
        event->accept();
        return true;
    }
    if (const auto* pinch = dynamic_cast<QNativeGestureEvent*>(event);
        pinch != nullptr && pinch->gestureType() == Qt::ZoomNativeGesture) {
        zoomBy(1 + pinch->value());
        return true;
    }
    return QWidget::event(event);
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    m_buffer.paintOn(*this, [this](QPainter& painter) { paintWith(painter); });
}

void Canvas::paintWith(QPainter& painter)
{
    const Theme& theme = Theme::of(QApplication::palette());
    if (m_playback.frame() == nullptr) return painter.fillRect(rect(), theme.canvas);
    const std::vector<Trail> trails = trailsOf(m_playback, m_selection.items());
    const Painting painting{painter,
                            *m_playback.frame(),
                            m_camera,
                            theme,
                            {m_selection.items(), m_pointer, m_highlight.cell(), m_playback.view().findings,
                             m_highlight.clickedNode(), m_highlight.walk(), m_art.get(), m_highlight.explainsPair(),
                             m_playback.view().ghost.get(), trails, m_design, m_highlight.pointedAt()}};
    paintFrame(painting, m_overlays);
    if (m_tool != nullptr && !(m_gesture && m_dragging && m_gesture->hidesTool())) m_tool->paint(painting);
    if (m_gesture) m_gesture->paint(painting);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    m_camera.resize(size());
    if (m_framed) m_camera.frame(*m_framed);
    Q_EMIT cameraMoved();
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    if (event->button() == Qt::MiddleButton) {
        m_panningFrom = event->position();
        setCursor(Qt::ClosedHandCursor);
    } else if (m_gesture) {
        cancelGesture();
    } else if (m_tool != nullptr && m_playback.frame() != nullptr) {
        const bool right = event->button() == Qt::RightButton;
        if (right && !m_tool->usesRightButton()) {
            if (m_playback.source().can.edit) Q_EMIT menuRequested(event->position());
        } else if (right || event->button() == Qt::LeftButton) {
            m_gesture = m_tool->press(pointerOf(*event));
            m_gestureButton = event->button();
            m_pressedAt = event->position();
            m_dragging = false;
        }
    }
    update();
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    if (m_panningFrom) {
        m_camera.panBy(event->position() - *m_panningFrom);
        m_panningFrom = event->position();
        userMovedCamera();
    } else if (m_gesture) {
        constexpr double dragDistance = 4;
        m_dragging = m_dragging || (event->position() - m_pressedAt).manhattanLength() >= dragDistance;
        if (m_dragging) m_gesture->drag(pointerOf(*event));
    } else if (m_tool != nullptr) {
        setCursor(m_tool->cursorAt(pointerOf(*event)));
    }
    update();
    Q_EMIT pointerMoved();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::MiddleButton) m_panningFrom.reset();
    if (m_gesture && event->button() == m_gestureButton) std::exchange(m_gesture, nullptr)->finish(pointerOf(*event));
    if (m_tool != nullptr) setCursor(m_tool->cursorAt(pointerOf(*event)));
    update();
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    const bool trackpad = event->phase() != Qt::NoScrollPhase || event->angleDelta().x() != 0 ||
                          event->deviceType() == QInputDevice::DeviceType::TouchPad;
    if (trackpad && !event->modifiers().testFlag(Qt::ControlModifier)) {
        m_camera.panBy(event->pixelDelta().isNull() ? event->angleDelta() / 3 : event->pixelDelta());
    } else {
        constexpr double notch = 120;
        m_camera.zoomAbout(event->position(), std::pow(1.2, event->angleDelta().y() / notch));
    }
    userMovedCamera();
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool arrow = key >= Qt::Key_Left && key <= Qt::Key_Down;
    const bool editable = m_playback.source().can.edit;
    if (key == Qt::Key_Escape && m_gesture) {
        cancelGesture();
    } else if (toolWants(*event)) {
        m_tool->pressKey(*event);
        update();
    } else if (key == Qt::Key_Escape && m_highlight.walk()) {
        m_highlight.setWalk({});
    } else if (key == Qt::Key_Escape) {
        Q_EMIT escaped();
    } else if (editable && arrow && !m_playback.isPlaying() && !m_selection.empty()) {
        const Buttons way = PlayerKeys::buttonsFor(key);
        const Vec2 direction{static_cast<float>(way.right) - static_cast<float>(way.left),
                             static_cast<float>(way.down) - static_cast<float>(way.up)};
        if (!m_gesture) Q_EMIT nudged(direction, event->modifiers().testFlag(Qt::ShiftModifier), event->isAutoRepeat());
    } else if (editable && PlayerKeys::uses(key)) {
        // The keys also work while paused, so that the user can step through a jump.
        m_playerKeys.press(key);
        passOnButtons();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void Canvas::keyReleaseEvent(QKeyEvent* event)
{
    if (event->isAutoRepeat() || !PlayerKeys::uses(event->key())) return;
    m_playerKeys.release(event->key());
    passOnButtons();
}

/// Takes the keyboard focus when the pointer returns, so that the keys control the player again. A field that is being
/// typed in keeps the focus.
void Canvas::enterEvent(QEnterEvent* /*event*/)
{
    if (!isTyping() && isActiveWindow()) setFocus();
}

void Canvas::leaveEvent(QEvent* /*event*/)
{
    m_pointer.reset();
    update();
    Q_EMIT pointerMoved();
}

/// Releases all keys, because their release events will now go elsewhere and the player would keep running.
void Canvas::focusOutEvent(QFocusEvent* /*event*/)
{
    m_playerKeys.releaseAll();
    m_playback.setButtons({});
    cancelGesture();
}

bool Canvas::toolWants(const QKeyEvent& event) const
{
    return m_tool != nullptr && !m_gesture && m_tool->wantsKey(event);
}

Pointer Canvas::pointerOf(const QMouseEvent& event) const
{
    return {m_camera, event.position(), event.modifiers(), event.button(), event.type() == QEvent::MouseButtonDblClick};
}

std::optional<Box> Canvas::selectionBounds() const
{
    std::vector<Placement> seen = m_editor.selectedPlacements();
    const bool levelHasObjects = m_playback.source().can.edit;
    if (const Frame* frame = m_playback.frame().get()) {
        for (const FrameObject& object : frame->objects) {
            if ((!levelHasObjects || (object.pooled && object.active)) && m_selection.contains(object.identity))
                seen.push_back({object.identity.key, object.box});
        }
    }
    return seen.empty() ? std::nullopt : std::optional(boundsOf(seen));
}

void Canvas::handleNewFrame()
{
    if (m_needsFraming && m_playback.frame() != nullptr) frameLevel();
    const bool isDriven =
        m_playerKeys.buttons() != Buttons{} || (m_playback.view().replaying && m_playback.isPlaying());
    if (m_following && m_playback.frame() != nullptr && isDriven) followPlayer();
    update();
}

/// In a level with nothing to fire, Space jumps, as it does in most games.
void Canvas::passOnButtons()
{
    Buttons buttons = m_playerKeys.buttons();
    const LevelObject* player =
        buttons.fire && m_document.setup().weapons.empty() ? m_document.level().firstPlayer() : nullptr;
    if (player != nullptr && player->behaviour.kind == BehaviourKind::PlatformPlayer)
        buttons.up = std::exchange(buttons.fire, false);
    m_playback.setButtons(buttons);
}

/// Pans to keep the player in view. It is called only while the player is driven, so it never fights manual panning.
void Canvas::followPlayer()
{
    const LevelObject* player = m_document.level().firstPlayer();
    const std::optional<Slot> slot = player != nullptr ? m_playback.frame()->slotOf({player->key}) : std::nullopt;
    if (m_gesture || !slot) return;
    // In the whole of a large map, the player is too small to play with.
    const Box& box = m_playback.frame()->objects[*slot].box;
    constexpr double smallest = 14;
    if (m_framed && m_document.setup().link && box.height > 0 && box.height * m_camera.zoom() < smallest) {
        m_camera.centreOn(box.centre());
        m_camera.zoomAbout(m_camera.viewport().center(), 2 * smallest / (box.height * m_camera.zoom()));
        userMovedCamera();
    }
    if (m_framed) return;
    const QPointF at = m_camera.toScreen(m_playback.frame()->objects[*slot].box.centre());
    const QPointF kept{std::clamp(at.x(), width() * 0.25, width() * 0.75),
                       std::clamp(at.y(), height() * 0.25, height() * 0.75)};
    m_camera.panBy((kept - at) * 0.2);
    if (kept != at) Q_EMIT cameraMoved();
}

void Canvas::revealSelection()
{
    const std::optional<Box> bounds = selectionBounds();
    if (!bounds || m_camera.viewport().contains(m_camera.toScreen(*bounds).adjusted(0, 0, 1, 1))) return;
    m_camera.frame(*bounds, m_camera.zoom());
    userMovedCamera();
}

void Canvas::userMovedCamera()
{
    m_framed.reset();
    m_needsFraming = m_needsFraming && m_playback.frame() == nullptr;
    update();
    Q_EMIT cameraMoved();
}

void Canvas::cancelGesture()
{
    if (const auto gesture = std::exchange(m_gesture, nullptr)) gesture->cancel();
    update();
}

}  // namespace broadscope::ui
