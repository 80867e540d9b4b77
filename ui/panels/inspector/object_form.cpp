#include "core/level/edits/arrange.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/inspector/shape_form.h"

namespace broadscope::ui {
namespace {

class ObjectForm final : public ShapeForm<LevelObject> {
public:
    ObjectForm(Document& document, Selection& selection, StatusMessages& messages)
        : ShapeForm(document, selection, messages)
    {
        addIdRow();
        addRow(tr("Type"), tr("The type decides what it collides with: see the Interactions panel."),
               {typeChoice(tr("Type"), member(&LevelObject::type))});
        addTypeRoleRow();
        addRow(tr("Start"), tr("Where it is when the level starts: a box's top-left corner, or a shape's origin."),
               {startField(tr("X"), &Vec2::x), startField(tr("Y"), &Vec2::y)});
        addShapeRows();
        addRow(tr("Size"), tr("Width and height, in pixels."),
               {number(tr("Width"), 0, farthest, member(&LevelObject::box, &Box::width)),
                number(tr("Height"), 0, farthest, member(&LevelObject::box, &Box::height))});
        onlyForBoxes();
        addTurningRows();
        addRow({},
               tr("An inactive object neither moves nor collides. A one-way object holds what comes down on it from "
                  "above, and lets everything else through."),
               {flag(tr("Active"), member(&LevelObject::active)), flag(tr("One-way"), member(&LevelObject::oneWay))});
        addRow(tr("Body"),
               tr("The kind of Box2D body. None: passes through everything. Static: a wall. Kinematic: a moving wall. "
                  "Dynamic: falls, and is stopped by other bodies."),
               {choiceBy(tr("Body"), titlesOf<BodyKind>, member(&LevelObject::body), setBody)});
        addBehaviourRows();
    }

private:
    [[nodiscard]] const TrueShape& shapeOf(const LevelObject& object) const override { return object.trueShape; }
    void setShape(LevelObject& object, const TrueShape& shape) const override
    {
        object.setShape(shape, object.pose);
        if (!shape) object.box = withinLimits(object.box);
    }
    void giveShape(LevelObject& object) const override { giveTrueShape(object); }

    NumberField* startField(const QString& name, float Vec2::*axis)
    {
        return numberBy(
            name, -farthest, farthest, NumberField::Kind::Fractional,
            [axis](const LevelObject& object) { return object.origin().*axis; },
            [axis](LevelObject& object, double value) {
                Vec2 at = object.origin();
                at.*axis = static_cast<float>(value);
                if (object.trueShape) return object.setShape(object.trueShape, {at, object.pose.angle});
                object.box = object.box.movedTo(at);
            });
    }

    void addTurningRows()
    {
        addRow(tr("Angle"), tr("Degrees clockwise, about its origin. A box that is turned becomes a rect."),
               {numberBy(tr("Angle"), -farthest, farthest, NumberField::Kind::Fractional,
                         member(&LevelObject::pose, &shapes::Pose::angle), [](LevelObject& object, double degrees) {
                             if (degrees != 0) giveTrueShape(object);
                             object.setShape(object.trueShape, {object.pose.at, static_cast<float>(degrees)});
                         })});
        addRow(tr("Spin"), tr("Degrees a second, clockwise."),
               {number(tr("Spin"), -farthest, farthest, member(&LevelObject::spin))});
        onlyIf([](const LevelObject& object) {
            return object.trueShape && object.body != BodyKind::Static && !object.behaviour.isPlayer();
        });
    }

    /// The role belongs to the type, so this row edits the setup and not the objects.
    void addTypeRoleRow()
    {
        QComboBox* combo = makeCombo();
        combo->setAccessibleName(tr("Type's role"));
        setChoices(*combo, QStringList(tr("None")) + titlesOf<TypeRole>());
        onRefresh([this, combo](const Items& all) {
            const auto placeOfRole = [this](const LevelObject& object) {
                const std::optional<TypeRole> role = document().setup()[object.type].role;
                return role ? static_cast<int>(*role) + 1 : 0;
            };
            combo->setCurrentIndex(common(all, placeOfRole).value_or(-1));
        });
        connect(combo, &QComboBox::activated, this, [this](int place) {
            const auto role = place > 0 ? std::optional(static_cast<TypeRole>(place - 1)) : std::nullopt;
            document().editSetup(tr("Set type's role"), [&](Setup& setup) {
                for (const LevelObject* object : items()) setup[object->type].role = role;
            });
        });
        addRow(tr("Type's role"),
               tr("What every object of this type is in the game. With One way, they are all one-way platforms."),
               {combo});
    }

    static void setBody(LevelObject& object, int place)
    {
        object.body = static_cast<BodyKind>(place);
        if (object.body == BodyKind::Static && object.behaviour.steers()) object.behaviour.kind = BehaviourKind::Still;
    }

    /// Sets the behaviour. If it needs to move, a static body is replaced with one that can.
    static void setBehaviour(LevelObject& object, int place)
    {
        object.behaviour.kind = static_cast<BehaviourKind>(place);
        if (object.body == BodyKind::Static && object.behaviour.steers())
            object.body = object.behaviour.isPlayer() ? BodyKind::Dynamic : BodyKind::Kinematic;
    }

    void onlyFor(BehaviourKind kind)
    {
        onlyIf([kind](const LevelObject& object) {
            return object.behaviour.kind == kind && object.body != BodyKind::Static;
        });
    }

    void addBehaviourRows()
    {
        const auto of = [](auto field) { return member(&LevelObject::behaviour, field); };
        addRow(tr("Behaviour"), tr("How the object moves. Players are controlled with the arrows or WASD."),
               {choiceBy(tr("Behaviour"), titlesOf<BehaviourKind>, of(&Behaviour::kind), setBehaviour)});
        addRow(tr("Velocity"), tr("In pixels per second. You can also drag the arrow on the canvas."),
               vector(tr("Velocity"), -farthest, &LevelObject::velocity));
        onlyFor(BehaviourKind::Drift);
        addRow(tr("Speed"), tr("In pixels per second."), {number(tr("Speed"), 0, farthest, of(&Behaviour::speed))});
        onlyIf([](const LevelObject& object) { return object.behaviour.steers(); });
        addRow(tr("Patrols to"),
               tr("The far end of its route, relative to its start. You can also drag the arrow on the canvas."),
               vector(tr("Patrol"), -farthest, &LevelObject::behaviour, &Behaviour::to));
        onlyFor(BehaviourKind::Patrol);
        addRow(tr("Range"), tr("How far it wanders, how far away it notices its target, or the radius of its orbit."),
               {number(tr("Range"), 0, farthest, of(&Behaviour::range))});
        onlyIf([](const LevelObject& object) { return object.behaviour.hasRange(); });
        addRow(tr("Chases"), tr("The id of an object."),
               {reference(tr("Target"), tr("nearest player"), of(&Behaviour::target),
                          [](LevelObject& object, std::optional<Key> key) { object.behaviour.target = key; })});
        onlyFor(BehaviourKind::Chase);
        addRow(tr("Jump"), tr("How high, in pixels."), {number(tr("Jump"), 0, farthest, of(&Behaviour::jump))});
        onlyFor(BehaviourKind::PlatformPlayer);
    }

    [[nodiscard]] Items items() const override
    {
        Items all;
        for (const Key key : selection().keys()) {
            if (const LevelObject* object = document().level().find(key)) all.push_back(object);
        }
        return all;
    }

    void change(const QString& what, const Change& change) override
    {
        Edit edit;
        for (const LevelObject* selected : items()) {
            LevelObject object = *selected;
            change(object);
            edit.put(object);
        }
        document().edit(undoText(what), std::move(edit));
        // A value that was refused changes nothing, and must not stay in its field.
        refresh();
    }
};

}  // namespace

FormBase* makeObjectForm(Document& document, Selection& selection, StatusMessages& messages)
{
    return new ObjectForm(document, selection, messages);
}

}  // namespace broadscope::ui
