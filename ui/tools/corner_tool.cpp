#include "ui/tools/corner_tool.h"

#include "core/level/edits/reshape.h"
#include "ui/canvas/picking.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"
#include "ui/state/level_editor.h"
#include "ui/theme/wording.h"
#include "ui/tools/crossing.h"

namespace broadscope::ui {
namespace {

QString undoTextFor(CornerGrip::Kind kind)
{
    switch (kind) {
    case CornerGrip::Kind::Radius: return QObject::tr("Set radius");
    case CornerGrip::Kind::Origin: return QObject::tr("Move origin");
    case CornerGrip::Kind::Side: return QObject::tr("Add corner");
    case CornerGrip::Kind::Corner: break;
    }
    return QObject::tr("Move corner");
}

}  // namespace

/// Drags one grip. If the shape is not allowed where the drag ends, the whole drag is undone.
class CornerTool::Drag final : public EditGesture {
public:
    Drag(CornerTool& tool, LevelObject object, const CornerGrip& grip)
        : EditGesture(tool.document(), tool.playback(), undoTextFor(grip.kind),
                      [this](const Pointer& pointer) { dragTo(pointer); }),
          m_tool(tool), m_object(std::move(object)), m_grip(grip)
    {
        hold(tool.editor().selectedPlacements());
        if (grip.kind == CornerGrip::Kind::Side)
            onClick([this] { change(withCornerAdded(part(), m_grip.corner.index, local(m_grip.at))); });
    }

    void finish(const Pointer& pointer) override
    {
        if (!m_refused) return EditGesture::finish(pointer);
        cancel();
        m_tool.m_chosen.reset();
        m_tool.messages().show(m_refusal + QObject::tr(" The shape is as it was."));
    }

    [[nodiscard]] bool hidesTool() const override { return m_refused.has_value(); }

    void paint(const Painting& painting) const override
    {
        if (m_refused) paintCrossing(painting, *m_refused, m_object.pose.transform());
    }

private:
    [[nodiscard]] const ShapePart& part() const { return m_object.trueShape.parts()[m_grip.corner.part]; }

    [[nodiscard]] Vec2 local(Vec2 world) const
    {
        return m_object.pose.transform().toLocal(shapes::Point::of(world)).rounded();
    }

    void dragTo(const Pointer& pointer)
    {
        const Snap& snap = m_tool.settings().snap;
        const Vec2 to = withinLimits(snap.point(pointer));
        const std::size_t index = m_grip.corner.index;
        if (m_grip.kind == CornerGrip::Kind::Origin) {
            LevelObject moved = m_object;
            moveOrigin(moved, to);
            put(moved);
        } else if (m_grip.kind == CornerGrip::Kind::Radius) {
            change(withRimAt(local(pointer.world()), snap.stepFor(pointer)));
        } else if (m_grip.kind == CornerGrip::Kind::Side) {
            change(withCornerAdded(part(), index, local(to)));
        } else if (part().kind == ShapePart::Kind::Rect && pointer.modifiers.testFlag(Qt::ShiftModifier)) {
            change(withRectResized(part(), index, local(to)));
        } else {
            change(withCornerMoved(part(), index, local(to)));
        }
    }

    [[nodiscard]] ShapePart withRimAt(Vec2 point, float step) const
    {
        ShapePart round = part();
        const Vec2 core =
            round.points.empty() ? round.centre : nearestOnSegment(round.points.front(), round.points.back(), point);
        round.radius = std::max(1.0F, std::round(length(point - core) / step)) * step;
        return round;
    }

    void change(const ShapePart& wanted)
    {
        const Result<TrueShape> shape = withPart(m_object.trueShape, m_grip.corner.part, wanted);
        m_refused = shape ? std::nullopt : std::optional(wanted);
        m_refusal = shape ? QString() : qs(shape.error().text());
        m_tool.messages().show(m_refusal);
        if (!shape) return;
        LevelObject changed = m_object;
        changed.setShape(*shape, changed.pose);
        put(changed);
    }

    void put(const LevelObject& object)
    {
        Edit edit;
        edit.put(object);
        m_tool.document().continueGesture(std::move(edit));
    }

    CornerTool& m_tool;
    LevelObject m_object;
    CornerGrip m_grip;
    std::optional<ShapePart> m_refused;
    QString m_refusal;
};

std::unique_ptr<Gesture> CornerTool::press(const Pointer& pointer)
{
    const std::optional<LevelObject> object = subject();
    const std::optional<CornerGrip> grip = object ? cornerGripAt(*object, pointer) : std::nullopt;
    m_chosen.reset();
    if (!grip) {
        std::vector<Identity> under = pickAt(*playback().frame(), pointer.camera, pointer.screen);
        std::erase_if(under, [this](Identity item) { return document().level().find(item.key) == nullptr; });
        under.resize(std::min<std::size_t>(under.size(), 1));
        selection().set(std::move(under));
        return nullptr;
    }
    const bool isCorner = grip->kind == CornerGrip::Kind::Corner;
    if (pointer.button == Qt::RightButton) {
        if (isCorner) removeCorner(*object, grip->corner);
        return nullptr;
    }
    if (isCorner) m_chosen = {object->key, grip->corner};
    if (grip->kind == CornerGrip::Kind::Side) m_chosen = {object->key, {grip->corner.part, grip->corner.index + 1}};
    return std::make_unique<Drag>(*this, *object, *grip);
}

Qt::CursorShape CornerTool::cursorAt(const Pointer& pointer) const
{
    const std::optional<LevelObject> object = subject();
    return object && cornerGripAt(*object, pointer) ? Qt::CrossCursor : Qt::ArrowCursor;
}

bool CornerTool::wantsKey(const QKeyEvent& event) const
{
    if (event.key() != Qt::Key_Delete && event.key() != Qt::Key_Backspace) return false;
    const std::optional<LevelObject> object = subject();
    return object && chosenCornerOf(*object);
}

void CornerTool::pressKey(const QKeyEvent& /*event*/)
{
    const LevelObject object = subject().value();
    removeCorner(object, chosenCornerOf(object).value());
}

void CornerTool::paint(const Painting& painting) const
{
    if (const std::optional<LevelObject> object = subject())
        paintCornerGrips(painting, *object, chosenCornerOf(*object));
}

std::optional<LevelObject> CornerTool::subject() const
{
    if (selection().items().size() != 1) return std::nullopt;
    std::vector<LevelObject> objects = editor().selectedObjects();
    if (objects.empty()) return std::nullopt;
    giveTrueShape(objects.front());
    return std::move(objects.front());
}

/// An undo or another selection may have taken the corner away since it was pressed.
std::optional<ShapeCorner> CornerTool::chosenCornerOf(const LevelObject& object) const
{
    if (!m_chosen || m_chosen->key != object.key) return std::nullopt;
    const ShapeCorner corner = m_chosen->corner;
    const std::span<const ShapePart> parts = object.trueShape.parts();
    const bool exists = corner.part < parts.size() && corner.index < cornersOf(parts[corner.part]).size();
    return exists ? std::optional(corner) : std::nullopt;
}

void CornerTool::removeCorner(LevelObject object, ShapeCorner corner)
{
    const ShapePart rest = withCornerRemoved(object.trueShape.parts()[corner.part], corner.index);
    const Result<TrueShape> shape = withPart(object.trueShape, corner.part, rest);
    if (!shape) return messages().show(QObject::tr("This corner cannot be removed. %1").arg(qs(shape.error().text())));
    object.setShape(*shape, object.pose);
    Edit edit;
    edit.put(object);
    document().edit(QObject::tr("Remove corner"), std::move(edit));
    // A neighbour is chosen next, so that pressing Delete again does not delete the whole object.
    m_chosen = {object.key, {corner.part, std::max<std::size_t>(corner.index, 1) - 1}};
}

}  // namespace broadscope::ui
