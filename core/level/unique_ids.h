#pragma once

#include "core/level/level.h"

#include <unordered_map>
#include <unordered_set>

namespace broadscope {

/// Hands out ids that no object or weapon of a level has.
class UniqueIds {
public:
    UniqueIds() = default;
    explicit UniqueIds(const Level& level);

    /// `wanted` if it is free, and otherwise numbered.
    std::string take(const std::string& wanted);

    /// As `take`, but also one whose bullets' ids are free.
    std::string takeForWeapon(const std::string& wanted);

    /// "enemy-1", "enemy-2" and so on. A number that `stem` ends in already is replaced.
    std::string takeNumbered(std::string_view stem);

private:
    std::unordered_set<std::string> m_taken;
    std::unordered_map<std::string, std::size_t> m_lastNumbers;
};

/// Why an object or a weapon cannot be given this id, if it cannot.
std::optional<std::string> idError(const Level& level, Key item, const std::string& id);

/// The weapon whose bullets could get this id, as "gun#7" is one of gun's. Null if there is none.
const Weapon* weaponOfBulletId(std::string_view id, const Setup& setup);

}  // namespace broadscope
