#include "core/level/edits/remove.h"

namespace broadscope {
namespace {

/// Maps old type numbers to new ones after a removal. Numbers have no gaps, so the later types move down by one.
struct Renumbering {
    TypeId removed{};
    std::optional<TypeId> replacement;

    TypeId operator()(TypeId type) const
    {
        if (type == removed) type = replacement.value_or(type);
        return type > removed ? typeAt(indexOf(type) - 1) : type;
    }

    TypePair operator()(TypePair cell) const { return {(*this)(cell.first()), (*this)(cell.second())}; }
};

void renumber(Setup& setup, const Renumbering& renumbered)
{
    const Setup old = setup;
    setup.types.clear();
    setup.matrix = {};
    setup.reactions.clear();
    for (Weapon& weapon : setup.weapons) weapon.pool.stopsOn = {};
    for (std::size_t index = 0; index < old.types.size(); ++index) {
        const TypeId type = typeAt(index);
        if (type == renumbered.removed) continue;
        setup.types.push_back(old[type]);
        // A default colour depends on the type's number, so it is stored before the number changes.
        if (type > renumbered.removed) setup.types.back().colour = old.colourOf(type);
        for (std::size_t i = 0; i < old.weapons.size(); ++i) {
            setup.weapons[i].pool.stopsOn.set(renumbered(type), old.weapons[i].pool.stopsOn.contains(type));
        }
    }
    for (Weapon& weapon : setup.weapons) weapon.pool.type = renumbered(weapon.pool.type);
    forEachCell(old.types.size(), [&](TypePair cell) {
        if (cell.includes(renumbered.removed)) return;
        setup.matrix.set(renumbered(cell), old.matrix.interacts(cell));
        if (const Reaction* reaction = old.reactionOf(cell)) setup.reactions[renumbered(cell)] = *reaction;
    });
    std::erase_if(setup.script, [&](const ScriptStep& step) {
        const auto* change = std::get_if<ScriptStep::Interact>(&step.action);
        return change != nullptr && change->cell.includes(renumbered.removed);
    });
    for (ScriptStep& step : setup.script) {
        if (auto* change = std::get_if<ScriptStep::Interact>(&step.action)) change->cell = renumbered(change->cell);
    }
}

}  // namespace

Edit removeItems(const Level& level, std::vector<Key> keys)
{
    std::ranges::sort(keys);
    const auto goes = [&](std::optional<Key> key) { return key && std::ranges::binary_search(keys, *key); };
    Edit edit;
    for (const LevelObject& object : level.objects) {
        if (goes(object.key)) {
            edit.remove(object.key);
        } else if (goes(object.behaviour.target)) {
            LevelObject chaser = object;
            chaser.behaviour.target.reset();
            edit.put(chaser);
        }
    }
    Setup setup = level.setup;
    std::erase_if(setup.weapons, [&](const Weapon& weapon) { return goes(weapon.key) || goes(weapon.owner); });
    std::erase_if(setup.script, [&](const ScriptStep& step) { return goes(step.object()); });
    if (goes(setup.viewFollows)) setup.viewFollows.reset();
    if (setup != level.setup) edit.setup = std::move(setup);
    return edit;
}

Edit removeType(const Level& level, TypeId type, std::optional<TypeId> replacement)
{
    Edit edit = removeItems(level, replacement ? std::vector<Key>{} : level.itemsOfType(type));
    if (!edit.setup) edit.setup = level.setup;
    const Renumbering renumbered{type, replacement};
    renumber(*edit.setup, renumbered);
    for (const LevelObject& object : level.objects) {
        if (object.type < type) continue;
        std::optional<LevelObject>& change = edit.objects.try_emplace(object.key, object).first->second;
        if (change) change->type = renumbered(object.type);
    }
    return edit;
}

}  // namespace broadscope
