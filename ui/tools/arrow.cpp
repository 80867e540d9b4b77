#include "ui/tools/arrow.h"

#include "core/base/text.h"
#include "ui/canvas/shape_painting.h"
#include "ui/document/document.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

std::optional<Arrow> Arrow::of(const Document& document, const Placement& item)
{
    if (const Weapon* weapon = document.setup().findWeapon(item.key)) {
        return weapon->aim == Aim::Fixed ? std::optional(Arrow(Kind::Shot, item, weapon->velocity)) : std::nullopt;
    }
    const LevelObject& object = *document.level().find(item.key);
    if (object.body == BodyKind::Static) return std::nullopt;
    if (object.behaviour.kind == BehaviourKind::Patrol) {
        Arrow arrow(Kind::Patrol, {item.key, object.box, object.trueShape, object.pose}, object.behaviour.to);
        arrow.m_via = object.behaviour.via;
        return arrow;
    }
    if (object.behaviour.kind == BehaviourKind::Drift) return Arrow(Kind::Velocity, item, object.velocity);
    return std::nullopt;
}

bool Arrow::isGrabbedBy(const Pointer& pointer) const
{
    return QLineF(tip(pointer.camera), pointer.screen).length() <= 7;
}

std::unique_ptr<Gesture> Arrow::grab(Document& document, Playback& playback, const Snap& snap) const
{
    auto gesture = std::make_unique<EditGesture>(
        document, playback, m_kind == Kind::Patrol ? QObject::tr("Set patrol") : QObject::tr("Set velocity"),
        [&document, &snap, arrow = *this](const Pointer& pointer) {
            const float step = snap.stepFor(pointer);
            const Vec2 steps = (pointer.world() - arrow.m_item.box.centre()) / step;
            const Vec2 value = withinLimits(Vec2{std::round(steps.x), std::round(steps.y)} * step / arrow.scale());
            Edit edit;
            if (arrow.m_kind == Kind::Shot) {
                edit.setup = document.setup();
                edit.setup->findWeapon(arrow.m_item.key)->velocity = value;
            } else {
                LevelObject object = *document.level().find(arrow.m_item.key);
                (arrow.m_kind == Kind::Patrol ? object.behaviour.to : object.velocity) = value;
                edit.put(object);
            }
            document.continueGesture(std::move(edit));
        });
    if (m_kind == Kind::Velocity) gesture->hold({m_item});
    return gesture;
}

void Arrow::paint(const Painting& painting) const
{
    const QColor colour = painting.theme.accent;
    const QPointF end = tip(painting.camera);
    const bool unset = m_value == Vec2{};
    QPointF from = painting.camera.toScreen(m_item.box.centre());
    for (const Vec2 point : m_via) {
        const QPointF next = painting.camera.toScreen(m_item.box.centre() + point);
        painting.line(std::exchange(from, next), next, QPen(colour, 1.5));
        painting.dot(next, colour);
    }
    painting.arrow(from, end, QPen(faded(colour, unset ? 0.5 : 1), 1.5, unset ? Qt::DotLine : Qt::SolidLine));
    if (m_kind == Kind::Patrol) {
        const LevelObject arrived = placedAt({}, {{}, m_item.box.movedBy(m_value), m_item.shape, m_item.pose});
        drawLevelObject(painting, arrived, {.pen = QPen(colour, 1, Qt::DotLine)});
    }
    if (!painting.camera.viewport().contains(end)) return;
    painting.painter.setPen(QPen(colour, 1.2));
    painting.painter.setBrush(faded(colour, 0.3));
    painting.painter.drawEllipse(end, 5, 5);
    if (!painting.focus.pointer || QLineF(end, *painting.focus.pointer).length() > 14) return;
    const QString size = qs(roughly(length(m_value)));
    painting.label(end + QPointF(8, -8),
                   m_kind == Kind::Patrol ? QObject::tr("Patrols %1 px").arg(size)
                                          : QObject::tr("Velocity: %1 px/s").arg(size),
                   colour);
}

/// Returns the arrow's length per unit of its value. A velocity is drawn as the distance covered in half a second, or
/// in a quarter for bullets.
float Arrow::scale() const
{
    if (m_kind == Kind::Patrol) return 1;
    return m_kind == Kind::Shot ? 0.25F : 0.5F;
}

QPointF Arrow::tip(const Camera& camera) const
{
    // An arrow of zero length has its tip beside the box, so that it does not take clicks meant for the box.
    const QRectF box = camera.toScreen(m_item.box);
    if (m_value == Vec2{}) return {box.right() + 28, box.center().y()};
    return camera.toScreen(m_item.box.centre() + m_value * scale());
}

}  // namespace broadscope::ui
