#include "core/frame/frame.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/level_painting.h"
#include "ui/document/document.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"

#include <QApplication>
#include <QMouseEvent>
#include <QTimer>

namespace broadscope::ui {

/// Shows the whole level, with the canvas's view and the player in it. Clicking or dragging moves the view.
class MinimapPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(MinimapPanel)

public:
    MinimapPanel(Document& document, Playback& playback, Canvas& canvas)
        : m_document(document), m_playback(playback), m_canvas(canvas)
    {
        setAccessibleName(tr("Minimap"));
        setToolTip(tr("Click or drag to move the view."));
        setMinimumSize(120, 80);
        setCursor(Qt::PointingHandCursor);
        // A large level takes a while to draw, so that waits for a pause in the edits.
        m_debounce.setSingleShot(true);
        m_debounce.setInterval(std::chrono::milliseconds(200));
        connect(&m_debounce, &QTimer::timeout, this, &MinimapPanel::forgetPicture);
        connect(&document, &Document::levelChanged, &m_debounce, qOverload<>(&QTimer::start));
        connect(&canvas, &Canvas::artChanged, this, &MinimapPanel::forgetPicture);
        connect(&canvas, &Canvas::cameraMoved, this, qOverload<>(&QWidget::update));
        onFrameThrottled(playback, this, [this] { update(); });
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::of(QApplication::palette());
        if (m_picture.size() != size() * devicePixelRatio() || m_theme != &theme) drawLevel(theme);
        QPainter painter(this);
        painter.drawImage(0, 0, m_picture);
        painter.setPen(QPen(theme.text, 1));
        painter.drawRect(m_camera.toScreen(m_canvas.camera().visible()) & QRectF(rect()).adjusted(0, 0, -1, -1));
        const LevelObject* player = m_document.level().firstPlayer();
        const Frame* frame = m_playback.frame().get();
        const std::optional<Slot> slot =
            player != nullptr && frame != nullptr ? frame->slotOf({player->key}) : std::nullopt;
        if (!slot) return;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(theme.accent);
        painter.drawEllipse(m_camera.toScreen(frame->objects[*slot].box.centre()), 3.5, 3.5);
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override { m_canvas.centreOn(m_camera.toWorld(event->position())); }

private:
    void forgetPicture()
    {
        m_picture = {};
        update();
    }

    void drawLevel(const Theme& theme)
    {
        const Box& bounds = m_document.setup().space.bounds;
        m_theme = &theme;
        m_camera = {};
        m_camera.resize(size());
        m_camera.centreOn(bounds.centre());
        m_camera.zoomAbout(m_camera.viewport().center(),
                           std::min((width() - 8.0) / bounds.width, (height() - 8.0) / bounds.height));
        m_picture = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
        m_picture.setDevicePixelRatio(devicePixelRatio());
        QPainter painter(&m_picture);
        paintLevel(painter, m_camera, m_document.level(), m_canvas.art(), theme);
    }

    Document& m_document;
    Playback& m_playback;
    Canvas& m_canvas;
    Camera m_camera;
    QImage m_picture;
    const Theme* m_theme = nullptr;
    QTimer m_debounce;
};

template QWidget* createPanel<MinimapPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
