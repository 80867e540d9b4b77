#include "core/base/text.h"
#include "core/frame/frame.h"
#include "ui/overlays/overlays.h"
#include "ui/state/design_marks.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {
namespace {

void drawEdgedLine(const Painting& painting, const QPolygonF& points, const QPen& pen)
{
    painting.painter.setPen(QPen(faded(painting.theme.canvas, 0.5), pen.widthF() + 2));
    painting.painter.drawPolyline(points);
    painting.painter.setPen(pen);
    painting.painter.drawPolyline(points);
}

}  // namespace

/// Draws the player's jumps to both sides, as if its feet left the ground at the pointer.
void paintJumpArcs(const Painting& painting)
{
    const DesignMarks* design = painting.focus.design;
    if (design == nullptr || design->arcs.empty() || !painting.focus.pointer) return;
    const Vec2 from = painting.camera.toWorld(*painting.focus.pointer);
    painting.painter.setClipRect(painting.camera.viewport());
    for (const JumpArc& arc : design->arcs) {
        for (const float side : {-1.0F, 1.0F}) {
            QPolygonF points;
            for (const Vec2 point : arc.points)
                points << painting.camera.toScreen(from + Vec2{side * point.x, point.y});
            drawEdgedLine(painting, points,
                          QPen(faded(painting.theme.text, &arc == &design->arcs.front() ? 1 : 0.55), 1.5));
            painting.dot(painting.camera.toScreen(from + Vec2{side * arc.distance, 0}), painting.theme.text);
        }
    }
    const JumpArc& full = design->arcs.front();
    painting.label(painting.camera.toScreen(from + Vec2{full.distance / 2, -full.height}) + QPointF(-40, -4),
                   QObject::tr("%1 px high, %2 px far").arg(qRound(full.height)).arg(qRound(full.distance)),
                   painting.theme.raised);
}

/// Draws where the player has gone, with a cross wherever it was sent back.
void paintPlayerTrail(const Painting& painting)
{
    const DesignMarks* design = painting.focus.design;
    const QRectF near = painting.camera.viewport().adjusted(-100, -100, 100, 100);
    QList<QLineF> lines;
    for (std::size_t step = 1;
         design != nullptr && step < design->trail.size() && design->trail[step].frame <= painting.frame.number;
         ++step) {
        const QLineF line(painting.camera.toScreen(design->trail[step - 1].at),
                          painting.camera.toScreen(design->trail[step].at));
        if (!design->trail[step].jumped && near.contains(line.p1()) && near.contains(line.p2())) lines << line;
    }
    painting.painter.setPen(QPen(faded(painting.theme.accent, 0.85), 1));
    painting.painter.drawLines(lines);
    if (!painting.frame.setbacks) return;
    for (const Setback& setback : *painting.frame.setbacks) {
        const QPointF at = painting.camera.toScreen(setback.at);
        for (const double slant : {-5.0, 5.0})
            drawEdgedLine(painting, QPolygonF({at + QPointF(-5, -slant), at + QPointF(5, slant)}),
                          QPen(painting.theme.finding, 2));
    }
}

/// Says that the player's start is a guess, for the first few seconds.
void paintGuessedStart(const Painting& painting)
{
    constexpr FrameNumber lastShown = 240;
    const DesignMarks* design = painting.focus.design;
    if (design == nullptr || !design->guessedPlayer || painting.frame.number > lastShown) return;
    const std::optional<Slot> slot = painting.frame.slotOf({*design->guessedPlayer});
    const QRectF rect = slot ? painting.rectOf(painting.frame.objects[*slot].box) : QRectF();
    if (!rect.isNull())
        painting.label(rect.topRight() + QPointF(2, -2), QObject::tr("Guessed start"), painting.theme.dirty);
}

}  // namespace broadscope::ui
