#include "core/level/edits/arrange.h"
#include "core/level/edits/create.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/inspector/shape_form.h"
#include "ui/state/status_messages.h"

#include <QCoreApplication>
#include <QMenu>
#include <QPushButton>

namespace broadscope::ui {
namespace {

class WeaponForm final : public ShapeForm<Weapon> {
    Q_DECLARE_TR_FUNCTIONS(WeaponForm)

public:
    WeaponForm(Document& document, Selection& selection, StatusMessages& messages)
        : ShapeForm(document, selection, messages)
    {
        addIdRow();
        addRow(tr("Rides on"), tr("The id of the object that carries it."),
               {reference(tr("Owner"), tr("nothing"), member(&Weapon::owner),
                          [this](Weapon& weapon, std::optional<Key> owner) { setOwner(weapon, owner); })});
        addRow(tr("At"),
               tr("Where a new bullet's top-left corner starts, or its origin if it has a shape. If the weapon has an "
                  "owner, this is the offset from "
                  "the owner's centre."),
               vector(tr("At"), -farthest, &Weapon::at));
        addFiringRows();
        addBulletRows();
        addPoolRows();
    }

private:
    static constexpr double mostFrames = 1e9;

    static NumberField* inFrames(NumberField* field)
    {
        field->setSuffix(tr(" frames"));
        return field;
    }

    [[nodiscard]] const TrueShape& shapeOf(const Weapon& weapon) const override { return weapon.shape; }

    void setShape(Weapon& weapon, const TrueShape& shape) const override
    {
        // `at` means another point for a shape than for a box, and the muzzle must not jump.
        const bool changesMeaning = !weapon.owner && !weapon.shape != !shape;
        const Vec2 corner = weapon.muzzle({}).position();
        weapon.setShape(shape);
        if (changesMeaning) putMuzzleAt(weapon, corner);
    }

    void giveShape(Weapon& weapon) const override
    {
        if (!weapon.shape)
            setShape(weapon, TrueShape(ShapePart{.kind = ShapePart::Kind::Rect, .size = weapon.pool.size}));
    }

    void setOwner(Weapon& weapon, std::optional<Key> owner) const
    {
        if (owner == weapon.owner) return;
        if (owner) weapon.at = {};
        if (!owner) putMuzzleAt(weapon, document().level().muzzleOf(weapon).position());
        weapon.owner = owner;
    }

    void addFiringRows()
    {
        const auto trigger = [](auto field) { return member(&Weapon::trigger, field); };
        const auto pattern = [](auto field) { return member(&Weapon::pattern, field); };
        addHeading(tr("Firing"));
        addRow(tr("Fires"), tr("By itself, or while Space is held."),
               {choiceBy(
                   tr("Fires"),
                   [] {
                       return QStringList{tr("By itself"), tr("On Space")};
                   },
                   [](const Weapon& weapon) { return weapon.trigger.every == 0; },
                   [](Weapon& weapon, int place) {
                       weapon.trigger.every =
                           place == 1 ? 0 : std::max(weapon.trigger.every, weapon.trigger.every == 0 ? 20U : 1U);
                   })});
        addRow(tr("Every"), tr("Frames between shots. There are 60 in a second."),
               {inFrames(number(tr("Every"), 1, mostFrames, trigger(&TriggerSettings::every)))});
        onlyIf([](const Weapon& weapon) { return weapon.trigger.every > 0; });
        addRow(tr("Every"), tr("Frames between shots while Space is held."),
               {inFrames(number(tr("Cooldown"), 1, mostFrames, trigger(&TriggerSettings::cooldown)))});
        onlyIf([](const Weapon& weapon) { return weapon.trigger.every == 0; });
        addRow(tr("Shots"), tr("How many times it fires at most."),
               {flagBy(
                   tr("Limited"), [](const Weapon& weapon) { return weapon.trigger.shots.has_value(); },
                   [](Weapon& weapon, bool on) {
                       weapon.trigger.shots = on ? std::optional(weapon.trigger.shots.value_or(10)) : std::nullopt;
                   })});
        addRow({}, tr("How many times it fires at most."),
               {numberBy(
                   tr("Shots"), 0, mostFrames, NumberField::Kind::Whole,
                   [](const Weapon& weapon) { return weapon.trigger.shots.value_or(0); },
                   [](Weapon& weapon, double shots) { weapon.trigger.shots = static_cast<std::uint32_t>(shots); })});
        onlyIf([](const Weapon& weapon) { return weapon.trigger.shots.has_value(); });
        addRow(tr("Aim"),
               tr("Fixed: along its velocity. Facing: the way its owner faces. Player: at the nearest player."),
               {choice(tr("Aim"), member(&Weapon::aim))});
        addRow(tr("Velocity"), tr("In pixels per second. An aimed weapon uses only the speed, and not the direction."),
               vector(tr("Velocity"), -farthest, &Weapon::velocity));
        addRow(tr("Pattern"), tr("How the bullets of one shot are arranged."),
               {choice(tr("Pattern"), pattern(&Pattern::kind))});
        addRow(tr("Count"), tr("Bullets in a spread or a ring, or arms of a spiral."),
               {number(tr("Count"), 1, Pattern::mostBullets, pattern(&Pattern::count))});
        onlyIf([](const Weapon& weapon) { return weapon.pattern.kind != PatternKind::Single; });
        addRow(tr("Angle"), tr("Degrees: a spread's whole width, or a spiral's turn between shots."),
               {number(tr("Angle"), -360, 360, pattern(&Pattern::angle))});
        onlyIf([](const Weapon& weapon) {
            return weapon.pattern.kind == PatternKind::Spread || weapon.pattern.kind == PatternKind::Spiral;
        });
    }

    void addBulletRows()
    {
        addHeading(tr("Bullets"));
        addRow(tr("Type"), tr("The type decides what the bullets collide with: see the Interactions panel."),
               {typeChoice(tr("Bullet type"), member(&Weapon::pool, &PoolSettings::type))});
        addShapeRows();
        addRow(tr("Size"), tr("Width and height, in pixels."),
               vector(tr("Bullet size"), 0, &Weapon::pool, &PoolSettings::size));
        onlyForBoxes();
        addRow(tr("Stops on"),
               tr("A bullet that touches one of these goes back to the pool. Its matrix cell must be on."),
               {stopsOnButton()});
        addRow(tr("Lifetime"), tr("Frames until a bullet expires. 0 means never."),
               {inFrames(number(tr("Lifetime"), 0, mostFrames, member(&Weapon::pool, &PoolSettings::lifetime)))});
        addRow({}, tr("Gives each bullet a Box2D body. Bullets without bodies are much cheaper."),
               {flagBy(
                   tr("Box2D bodies"), [](const Weapon& weapon) { return weapon.body == BodyKind::Dynamic; },
                   [](Weapon& weapon, bool on) { weapon.body = on ? BodyKind::Dynamic : BodyKind::None; })});
    }

    void addPoolRows()
    {
        const auto pool = [](auto field) { return member(&Weapon::pool, field); };
        addHeading(tr("Pool"));
        addRow(tr("Capacity"), tr("How many bullets can be in flight."),
               {number(tr("Capacity"), 1, limits::objects, pool(&PoolSettings::capacity))});
        addRow(tr("When full"),
               tr("What a shot does when every slot is in use: it is refused, reuses the oldest bullet's slot, or adds "
                  "a slot."),
               {choice(tr("When full"), pool(&PoolSettings::whenFull))});
        addRow({}, tr("Switch it off to create and destroy a bullet for every shot, and see what the pool saves."),
               {flag(tr("Pooled"), pool(&PoolSettings::pooled))});
    }

    QPushButton* stopsOnButton()
    {
        auto* button = new QPushButton;
        button->setAccessibleName(tr("Stops on"));
        button->setMenu(new QMenu(button));
        onRefresh([this, button](const Items& all) {
            const std::optional<TypeSet> types = common(all, member(&Weapon::pool, &PoolSettings::stopsOn));
            QStringList names;
            for (std::size_t i = 0; types && i < document().setup().types.size(); ++i) {
                if (types->contains(typeAt(i))) names << qs(document().setup().types[i].name);
            }
            const QString text = names.size() > 2 ? tr("%1 types").arg(names.size()) : names.join(", ");
            button->setText(types ? literal(names.isEmpty() ? tr("nothing") : text) : tr("mixed"));
        });
        connect(button->menu(), &QMenu::aboutToShow, this, [this, button] { listTypes(*button->menu()); });
        return button;
    }

    void listTypes(QMenu& menu)
    {
        menu.clear();
        for (std::size_t i = 0; i < document().setup().types.size(); ++i) {
            const TypeId type = typeAt(i);
            QAction* action = menu.addAction(literal(qs(document().setup()[type].name)));
            action->setCheckable(true);
            action->setChecked(std::ranges::all_of(
                items(), [&](const Weapon* weapon) { return weapon->pool.stopsOn.contains(type); }));
            connect(action, &QAction::triggered, this, [this, type](bool on) {
                change(tr("Stops on"), [&](Weapon& weapon) { weapon.pool.stopsOn.set(type, on); });
            });
        }
    }

    /// Returns true if the weapon or one of its bullets is selected.
    [[nodiscard]] bool isSelected(const Weapon& weapon) const
    {
        return std::ranges::binary_search(selection().items(), weapon.key, {}, &Identity::key);
    }

    [[nodiscard]] Items items() const override
    {
        Items all;
        for (const Weapon& weapon : document().setup().weapons) {
            if (isSelected(weapon)) all.push_back(&weapon);
        }
        return all;
    }

    void change(const QString& what, const Change& change) override
    {
        Setup setup = document().setup();
        std::size_t slotsBefore = 0;
        std::size_t slotsAfter = 0;
        for (Weapon& weapon : setup.weapons) {
            slotsBefore += weapon.pool.capacity;
            if (isSelected(weapon)) change(weapon);
            slotsAfter += weapon.pool.capacity;
        }
        if (const auto refusal = objectLimitError(document().level(), slotsAfter - std::min(slotsAfter, slotsBefore))) {
            messages().show(qs(refusal->text()));
            return refresh();
        }
        document().edit(undoText(what), {.setup = std::move(setup)});
        refresh();
    }
};

}  // namespace

FormBase* makeWeaponForm(Document& document, Selection& selection, StatusMessages& messages)
{
    return new WeaponForm(document, selection, messages);
}

}  // namespace broadscope::ui
