#pragma once

#include "core/level/level.h"

#include <unordered_map>
#include <unordered_set>

namespace broadscope {

/// Generates ids that no object or weapon of a level has.
class UniqueIds {
public:
    UniqueIds() = default;
    explicit UniqueIds(const Level& level);

    /// Returns `wanted` if it is free, or else a numbered form of it.
    std::string take(const std::string& wanted);

    /// Returns a free id for a weapon. The ids that its bullets will get are free too.
    std::string takeForWeapon(const std::string& wanted);

    /// Returns the next free id of "enemy-1", "enemy-2" and so on. A number at the end of `stem` is replaced.
    std::string takeNumbered(std::string_view stem);

private:
    std::unordered_set<std::string> m_taken;
    std::unordered_map<std::string, std::size_t> m_lastNumbers;
};

/// Returns an error message if an object or a weapon cannot be given this id.
std::optional<std::string> idError(const Level& level, Key item, const std::string& id);

/// Returns the weapon whose bullets could get this id, such as "gun" for "gun#7". Returns null if there is none.
const Weapon* weaponOfBulletId(std::string_view id, const Setup& setup);

}  // namespace broadscope
