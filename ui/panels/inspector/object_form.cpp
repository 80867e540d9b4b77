#include "core/level/edits/arrange.h"
#include "core/level/roles.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/inspector/shape_form.h"
#include "ui/panels/inspector/source_view.h"

#include <QCoreApplication>
#include <QPushButton>

namespace broadscope::ui {
namespace {

class ObjectForm final : public ShapeForm<LevelObject> {
    Q_DECLARE_TR_FUNCTIONS(ObjectForm)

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
        addTuningRows();
        addSourceRows();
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
                for (const LevelObject* object : items()) setRole(document().level(), setup, object->type, role);
            });
        });
        addRow(tr("Type's role"),
               tr("What every object of this type is in the game. The player is stopped by what is solid, climbs "
                  "ladders, collects pickups, and is sent back by hazards."),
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
        auto* straighten = new QPushButton(tr("Remove them"));
        connect(straighten, &QPushButton::clicked, this,
                [this] { change(tr("Patrol"), [](LevelObject& object) { object.behaviour.via.clear(); }); });
        addRow(tr("Waypoints"), tr("Its route passes other points first. Select it to see them."), {straighten});
        onlyIf([](const LevelObject& object) {
            return object.behaviour.kind == BehaviourKind::Patrol && !object.behaviour.via.empty();
        });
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

    void addTuningRows()
    {
        const auto addSetting = [this](const QString& name, double most, auto setting, const QString& tip) {
            addRow(name, tip, {number(name, 0, most, member(&LevelObject::behaviour, &Behaviour::tuning, setting))});
        };
        const auto addJumpSetting = [&](const QString& name, double most, auto setting, const QString& tip) {
            addSetting(name, most, setting, tip);
            onlyFor(BehaviourKind::PlatformPlayer);
        };
        addJumpSetting(tr("Time to top"), 10, &PlayerTuning::timeToTop,
                       tr("The seconds that a jump rises for. With 0, the world's gravity decides."));
        addSetting(tr("Acceleration"), farthest, &PlayerTuning::acceleration,
                   tr("How quickly it speeds up and stops, in pixels per second squared. With 0, it does so at once."));
        onlyIf([](const LevelObject& object) { return object.behaviour.isPlayer(); });
        addJumpSetting(tr("On release"), 1, &PlayerTuning::jumpRelease,
                       tr("The share of its upward speed that it keeps when the jump key is let go. With 1, every jump "
                          "is a full one."));
        addJumpSetting(tr("Air control"), 1, &PlayerTuning::airControl,
                       tr("How well it steers in the air, from 0 for not at all to 1 for as on the ground."));
        addJumpSetting(
            tr("Coyote frames"), PlayerTuning::mostCoyoteFrames, &PlayerTuning::coyoteFrames,
            tr("For how many frames it can still jump after running off a ledge. There are 60 in a second."));
        addJumpSetting(tr("Extra jumps"), PlayerTuning::mostExtraJumps, &PlayerTuning::extraJumps,
                       tr("How many more times it can jump in the air."));
        addJumpSetting(tr("Top fall speed"), farthest, &PlayerTuning::fallSpeed,
                       tr("In pixels per second. With 0, there is no limit."));
    }

    void addSourceRows()
    {
        auto* view = new SourceView;
        addBelow(view);
        onRefresh([view](const Items& all) { view->display(all.size() == 1 ? all.front() : nullptr); });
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
