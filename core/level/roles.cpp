#include "core/level/roles.h"

namespace broadscope {

TypeSet playerTypesOf(const Level& level)
{
    TypeSet players;
    for (const LevelObject& object : level.objects) {
        if (object.behaviour.isPlayer()) players.set(object.type);
    }
    return players;
}

Setup withRoleReactions(const Level& level)
{
    Setup setup = level.setup;
    if (std::ranges::none_of(setup.types, [](const TypeDef& type) { return type.role.has_value(); })) return setup;
    const TypeSet players = playerTypesOf(level);
    forEachCell(setup.types.size(), [&](TypePair cell) {
        const bool playerIsFirst = players.contains(cell.first());
        if (playerIsFirst == players.contains(cell.second())) return;
        const std::optional<TypeRole> role = setup[playerIsFirst ? cell.second() : cell.first()].role;
        if (!role || *role == TypeRole::Player) return;
        Reaction& reaction =
            setup.reactions
                .try_emplace(cell, Reaction{blocksPlayers(*role) ? ReactionKind::Block : ReactionKind::Report})
                .first->second;
        if (*role == TypeRole::Pickup && reaction.kind == ReactionKind::Report)
            reaction.kind = playerIsFirst ? ReactionKind::DeactivateSecond : ReactionKind::DeactivateFirst;
    });
    return setup;
}

void setRole(const Level& level, Setup& setup, TypeId type, std::optional<TypeRole> role)
{
    setup[type].role = role;
    if (!role || isInert(*role) || *role == TypeRole::Player) return;
    const TypeSet players = playerTypesOf(level);
    for (std::size_t index = 0; index < setup.types.size(); ++index) {
        if (players.contains(typeAt(index)) && typeAt(index) != type) setup.matrix.set({typeAt(index), type}, true);
    }
}

}  // namespace broadscope
