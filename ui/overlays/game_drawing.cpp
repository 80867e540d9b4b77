#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {
namespace {

/// Returns the colour that a game asked for, unless it is unknown or would be lost against the canvas.
QColor colourOfDrawing(const Theme& theme, const std::string& name)
{
    QString text = qs(name);
    // Games write the opacity last, as the web does, and Qt reads it first.
    if (text.size() == 9 && text.startsWith('#')) text = '#' + text.right(2) + text.mid(1, 6);
    const QColor colour = QColor::fromString(text);
    if (!colour.isValid()) return theme.text;
    const bool isFaint = std::abs(qGray(colour.rgb()) - qGray(theme.world.rgb())) < 45;
    return isFaint ? blended(colour, theme.text, 0.45) : colour;
}

}  // namespace

/// Draws the lines, shapes and texts that the game drew for itself.
void paintGameDrawing(const Painting& painting)
{
    constexpr std::size_t mostDrawn = 5000;
    constexpr int longestText = 400;
    if (!painting.frame.engine) return;
    const Box visible = painting.camera.visible().grownBy(painting.camera.inWorld(longestText));
    std::size_t drawn = 0;
    for (const EngineMark& mark : painting.frame.engine->marks) {
        const Box bounds = mark.shape ? mark.shape.boundsAt(mark.pose) : Box::at(mark.pose.at, {});
        if (whollyOutside(bounds, visible)) continue;
        if (++drawn > mostDrawn) return;
        const QColor colour = colourOfDrawing(painting.theme, mark.colour);
        if (mark.shape) drawTrueShape(painting, mark.shape, mark.pose, {QPen(colour, 1.5)});
        if (mark.text.empty()) continue;
        painting.painter.setPen(colour);
        painting.painter.drawText(
            painting.camera.toScreen(bounds.centre()),
            painting.painter.fontMetrics().elidedText(qs(mark.text).simplified(), Qt::ElideRight, longestText));
    }
}

}  // namespace broadscope::ui
