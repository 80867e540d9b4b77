#pragma once

#include "core/analysis/finding.h"
#include "core/analysis/walk.h"
#include "core/frame/identity.h"
#include "core/level/level.h"
#include "ui/canvas/camera.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QWidget>

namespace broadscope::ui {

class ArtPainter;

/// With the painter's pen, and its brush if the shape is closed. `rect` is its box on the screen.
void drawShape(QPainter& painter, const Shape& shape, const QRectF& rect);

/// What the user is pointing at, in the canvas or elsewhere.
struct Focus {
    std::span<const Identity> selection;  ///< Sorted.
    std::optional<QPointF> pointer;
    std::optional<TypePair> cell;
    std::span<const Finding> findings;  ///< On this frame.
    std::optional<NodeKey> node;        ///< The one that was clicked.
    std::optional<WalkStop> walk;
    ArtPainter* art = nullptr;  ///< Of the level's map, if its images are there.
};

/// All that an overlay needs to paint one frame. Painting is in screen coordinates, so lines and text keep their size.
struct Painting {
    QPainter& painter;
    const Frame& frame;
    const Camera& camera;
    const Theme& theme;
    Focus focus;
    mutable std::vector<QRectF> labels;  ///< Those painted so far, which later ones keep clear of.

    [[nodiscard]] const Setup& setup() const;
    [[nodiscard]] QColor colourOf(TypeId type) const { return theme.shown(setup().colourOf(type)); }
    [[nodiscard]] bool isSelected(Identity item) const { return std::ranges::binary_search(focus.selection, item); }

    /// A box on the screen, cut to a little more than the viewport and never less than `least` pixels a side.
    /// Null if none of it shows.
    [[nodiscard]] QRectF rectOf(const Box& box, double least = 1) const;

    /// Roughly how many of the grid's nodes in view hold something. With many, their marks are drawn more plainly.
    [[nodiscard]] double nodesInView() const;

    void outline(const QRectF& rect, const QPen& pen) const;

    /// Text on a coloured tab, with its bottom-left corner at `corner` if that keeps it in view and off others.
    void label(QPointF corner, const QString& text, const QColor& colour) const;

    void arrow(QPointF from, QPointF to, const QPen& pen) const;

    /// Cut to the viewport: a dashed line to somewhere far off would take for ever.
    void line(QPointF from, QPointF to, const QPen& pen) const;
};

/// One thing that is drawn on the canvas.
struct Overlay {
    enum class Showing : std::uint8_t { Always, On, Off };

    QString name;   ///< As the command line and the settings spell it.
    QString title;  ///< Empty if it has no switch of its own, or shares that of another with its name.
    QString explanation;
    Showing showing = Showing::On;
    void (*paint)(const Painting&) = nullptr;
    std::optional<Strategy> onlyFor;  ///< With any other it has nothing to show, and its switch is put away.
};

/// The object that is pointed at, or else the one that is selected.
std::optional<Slot> subjectOf(const Painting& painting);

/// The background, and then the overlays that are showing, in order.
void paintFrame(const Painting& painting, std::span<const Overlay> overlays);

/// An image to paint on before it goes to a widget, because `Blocks` can write its pixels.
class Backdrop {
public:
    template <typename Paint>
    void paintOn(QWidget& widget, Paint paint)
    {
        const QSize size = widget.size() * widget.devicePixelRatio();
        if (m_image.size() != size) m_image = QImage(size, QImage::Format_RGB32);
        m_image.setDevicePixelRatio(widget.devicePixelRatio());
        // Or text would be sized for another screen.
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

/// The world's bounds and everything in the frame that is not a bullet.
Box extentOf(const Frame& frame);

}  // namespace broadscope::ui
