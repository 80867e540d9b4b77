#include "ui/tools/turn_handle.h"

#include "core/level/edits/reshape.h"
#include "ui/document/document.h"
#include "ui/state/level_editor.h"

#include <QtMath>

namespace broadscope::ui {
namespace {

/// The handle is off a corner, because a weapon's badge is above the middle and a velocity's arrow is beside it.
QPointF turnHandleOf(const Box& bounds, const Camera& camera)
{
    return camera.toScreen(bounds).topRight() + QPointF(19, -19);
}

class TurnGesture final : public EditGesture {
public:
    TurnGesture(Document& document, Playback& playback, const LevelEditor& editor, const Snap& snap,
                const Pointer& start)
        : EditGesture(
              document, playback, QObject::tr("Turn"),
              [this, &document, &snap](const Pointer& pointer) { document.continueGesture(turnTo(pointer, snap)); }),
          m_objects(editor.selectedObjects()), m_pivot(pivotOf(m_objects)), m_from(start.world()), m_to(m_from),
          m_angle(angleAtFirst())
    {
        hold(editor.selectedPlacements());
    }

    [[nodiscard]] bool hidesTool() const override { return true; }

    void paint(const Painting& painting) const override
    {
        const QPointF pivot = painting.camera.toScreen(m_pivot);
        const QPointF pointer = painting.camera.toScreen(m_to);
        painting.line(pivot, pointer, QPen(painting.theme.accent, 1, Qt::DashLine));
        painting.dot(pivot, painting.theme.accent);
        painting.label(pointer + QPointF(12, -8), QString("%1°").arg(tidied(std::remainder(m_angle, 360.0F))),
                       painting.theme.accent);
    }

private:
    /// One object snaps to a round angle of its own, and several turn by a round angle.
    [[nodiscard]] float angleAtFirst() const { return m_objects.size() == 1 ? m_objects.front().pose.angle : 0; }

    Edit turnTo(const Pointer& pointer, const Snap& snap)
    {
        m_to = pointer.world();
        const shapes::Point from = shapes::Point::of(m_from - m_pivot);
        const shapes::Point to = shapes::Point::of(m_to - m_pivot);
        const auto swing = static_cast<float>(qRadiansToDegrees(std::atan2(cross(from, to), dot(from, to))));
        m_angle = snap.angle(angleAtFirst() + swing, pointer);
        Edit edit;
        for (LevelObject object : m_objects) {
            // A plain box that is turned back to where it began stays a plain box.
            if (m_angle != angleAtFirst()) turnAbout(object, m_pivot, m_angle - angleAtFirst());
            edit.put(object);
        }
        return edit;
    }

    std::vector<LevelObject> m_objects;
    Vec2 m_pivot;
    Vec2 m_from;
    Vec2 m_to;
    float m_angle;
};

}  // namespace

bool isOnTurnHandle(const Box& bounds, const Pointer& pointer)
{
    return QLineF(turnHandleOf(bounds, pointer.camera), pointer.screen).length() <= 8;
}

void paintTurnHandle(const Painting& painting, const Box& bounds)
{
    const QPointF at = turnHandleOf(bounds, painting.camera);
    if (!painting.camera.viewport().contains(at)) return;
    QPainter& painter = painting.painter;
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(painting.theme.world, 0.8));
    painter.drawEllipse(at, 8, 8);
    painter.setPen(QPen(painting.theme.text, 1.4));
    painter.drawArc(QRectF(at - QPointF(5, 5), QSizeF(10, 10)), 40 * 16, 290 * 16);
    painter.drawPolyline(QPolygonF({QPointF(5, -6), QPointF(5, -2), QPointF(1, -2)}).translated(at));
    if (painting.focus.pointer && isOnTurnHandle(bounds, {painting.camera, *painting.focus.pointer}))
        painting.label(at + QPointF(10, -8), QObject::tr("Drag to turn"), painting.theme.accent);
}

std::unique_ptr<Gesture> turnGesture(Document& document, Playback& playback, const LevelEditor& editor,
                                     const Snap& snap, const Pointer& start)
{
    return std::make_unique<TurnGesture>(document, playback, editor, snap, start);
}

}  // namespace broadscope::ui
