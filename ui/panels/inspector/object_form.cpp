#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/inspector/level_form.h"

namespace broadscope::ui {
namespace {

class ObjectForm final : public LevelForm<LevelObject> {
public:
    ObjectForm(Document& document, Selection& selection, StatusMessages& messages)
        : LevelForm(document, selection, messages)
    {
        addIdRow();
        addRow(tr("Type"), tr("The type decides what it collides with: see the Interactions panel."),
               {typeChoice(tr("Type"), member(&LevelObject::type))});
        addRow(tr("Start"), tr("Its top-left corner when the level starts."),
               {number(tr("X"), -farthest, farthest, member(&LevelObject::box, &Box::x)),
                number(tr("Y"), -farthest, farthest, member(&LevelObject::box, &Box::y))});
        addRow(tr("Size"), tr("Width and height, in pixels."),
               {number(tr("Width"), 0, farthest, member(&LevelObject::box, &Box::width)),
                number(tr("Height"), 0, farthest, member(&LevelObject::box, &Box::height))});
        addRow({}, tr("An inactive object neither moves nor collides."),
               {flag(tr("Active"), member(&LevelObject::active))});
        addRow(tr("Body"),
               tr("The kind of Box2D body. None: passes through everything. Static: a wall. Kinematic: a moving wall. "
                  "Dynamic: falls, and is stopped by other bodies."),
               {choiceBy(tr("Body"), titlesOf<BodyKind>, member(&LevelObject::body), setBody)});
        addBehaviourRows();
    }

private:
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
    }
};

}  // namespace

FormBase* makeObjectForm(Document& document, Selection& selection, StatusMessages& messages)
{
    return new ObjectForm(document, selection, messages);
}

}  // namespace broadscope::ui
