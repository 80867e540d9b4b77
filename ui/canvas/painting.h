#pragma once

#include "core/analysis/finding.h"
#include "core/analysis/walk.h"
#include "core/frame/identity.h"
#include "core/frame/source_info.h"
#include "core/history/game_contents.h"
#include "core/history/trail.h"
#include "core/level/level.h"
#include "ui/canvas/camera.h"
#include "ui/state/pointed_at.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QWidget>

#include <span>

namespace broadscope::ui {

class ArtPainter;
struct DesignMarks;

/// Draws a shape with the painter's pen, and fills it with the brush if it is closed. `rect` is its box on the screen.
void drawShape(QPainter& painter, const Shape& shape, const QRectF& rect);

/// Holds what the user has selected or is pointing at, on the canvas or in a panel.
struct Focus {
    std::span<const Identity> selection;  ///< The selected items, sorted.
    std::optional<QPointF> pointer;
    std::optional<TypePair> cell;
    std::span<const Finding> findings;  ///< The findings on this frame.
    std::optional<NodeKey> node;        ///< The node that was clicked.
    std::optional<WalkStop> walk;
    ArtPainter* art = nullptr;     ///< The tiles of the level's map, or null if there are none.
    bool explainsPair = false;     ///< The user is asking why the two selected objects are, or are not, a pair.
    const Frame* ghost = nullptr;  ///< The frame with the same number in a second run, or null.
    std::span<const Trail> trails;
    const DesignMarks* design = nullptr;
    PointedAt pointedAt;
};

/// Holds all that an overlay needs to paint one frame. Painting is in screen coordinates, so lines and text keep their
/// size.
struct Painting {
    QPainter& painter;
    const Frame& frame;
    const Camera& camera;
    const Theme& theme;
    Focus focus;
    mutable std::vector<QRectF> labels;  ///< The labels painted so far, which later labels avoid.
    mutable bool isOverArt = false;      ///< A map's art has been painted, so objects are only outlined.

    [[nodiscard]] const Setup& setup() const;
    [[nodiscard]] QColor colourOf(TypeId type) const { return theme.shown(setup().colourOf(type)); }
    [[nodiscard]] bool isSelected(Identity item) const { return std::ranges::binary_search(focus.selection, item); }

    /// Returns a box in screen coordinates, at least `least` pixels a side and clipped to just outside the viewport.
    /// Returns a null rectangle if the box is out of view.
    [[nodiscard]] QRectF rectOf(const Box& box, double least = 1) const;

    /// Returns an estimate of the number of occupied nodes in view. Overlays draw less detail when it is large.
    [[nodiscard]] double nodesInView() const;

    void outline(const QRectF& rect, const QPen& pen) const;

    /// Draws text on a coloured tab whose bottom-left corner is at `corner`. The tab moves if it would leave the view
    /// or cover another label.
    void label(QPointF corner, const QString& text, const QColor& colour) const;

    /// Marks a point with a small disc, edged so that it shows on any colour.
    void dot(QPointF at, const QColor& colour) const;

    void arrow(QPointF from, QPointF to, const QPen& pen) const;

    /// Draws a line clipped to the viewport, because Qt is very slow to draw a long dashed line.
    void line(QPointF from, QPointF to, const QPen& pen) const;
};

/// Describes one layer that is drawn on the canvas.
struct Overlay {
    enum class Showing : std::uint8_t { Always, On, Off };
    /// Who it is for. The Design workspace offers the designers' overlays, and the others offer the programmers'.
    enum class Audience : std::uint8_t { Programmers, Designers, Everyone };

    QString name;   ///< The name used on the command line and in the settings.
    QString title;  ///< The text of its switch. It is empty if the overlay has no switch, or shares one by name.
    QString explanation;
    Showing showing = Showing::On;
    void (*paint)(const Painting&) = nullptr;
    std::optional<Strategy> onlyFor;       ///< If this is set, the switch is hidden for every other strategy.
    bool FrameContents::*needs = nullptr;  ///< If this is set, the switch is hidden for a source that lacks that part.
    QString shortcut;                      ///< If this is empty, the switch gets Ctrl and the next digit.
    bool needsShapes = false;              ///< If true, the switch is hidden while no object has a true shape.
    /// If this is set, the switch is shown only once a captured game has sent that.
    bool GameContents::*needsSent = nullptr;
    Audience audience = Audience::Programmers;
    bool onInDesign = false;  ///< It starts on in the Design workspace, although `showing` has it off.
};

/// Returns the object under the pointer, or else the selected object.
std::optional<Slot> subjectOf(const Painting& painting);

/// Paints the background, and then each overlay that is switched on, in order.
void paintFrame(const Painting& painting, std::span<const Overlay> overlays);

/// Paints a widget through an off-screen image, so that `Blocks` can write pixels directly.
class OffscreenBuffer {
public:
    template <typename Paint>
    void paintOn(QWidget& widget, Paint paint)
    {
        const QSize size = widget.size() * widget.devicePixelRatio();
        if (m_image.size() != size) m_image = QImage(size, QImage::Format_RGB32);
        m_image.setDevicePixelRatio(widget.devicePixelRatio());
        // The image takes the widget's resolution, so that text has the right size.
        m_image.setDotsPerMeterX(qRound(widget.logicalDpiX() / 0.0254));
        m_image.setDotsPerMeterY(qRound(widget.logicalDpiY() / 0.0254));
        QPainter painter(&m_image);
        painter.setFont(widget.font());
        paint(painter);
        painter.end();
        QPainter(&widget).drawImage(0, 0, m_image);
    }

private:
    QImage m_image;
};

/// Returns a box that holds the world's bounds and every object that is not a bullet. For a version 2 trace with no
/// bounds, it is where most of the objects are.
Box extentOf(const Frame& frame);

}  // namespace broadscope::ui
