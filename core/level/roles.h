#pragma once

#include "core/level/level.h"

/// What the roles of types mean in play. A role says only how a type meets the player.
namespace broadscope {

constexpr bool blocksPlayers(TypeRole role)
{
    return role == TypeRole::Solid || role == TypeRole::OneWay;
}

/// Returns true for what a player is meant to get to.
constexpr bool isTarget(TypeRole role)
{
    return role == TypeRole::Pickup || role == TypeRole::Door || role == TypeRole::Goal;
}

/// Returns true for what is in a level without taking part in play.
constexpr bool isInert(TypeRole role)
{
    return role == TypeRole::Marker || role == TypeRole::Scenery;
}

/// Returns the types of the level's players.
TypeSet playerTypesOf(const Level& level);

/// Returns the level's setup with the reactions that roles imply: a player is stopped by what is solid, collects
/// pickups, and passes through the rest. A reaction that the level gives is kept, unless it only reports a pickup.
Setup withRoleReactions(const Level& level);

/// Gives a type a role, and switches on its interaction with the players if the role needs that.
void setRole(const Level& level, Setup& setup, TypeId type, std::optional<TypeRole> role);

}  // namespace broadscope
