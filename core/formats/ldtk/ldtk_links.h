#pragma once

#include "core/formats/json/field.h"
#include "core/level/level.h"

namespace broadscope {

/// One of a project's levels.
struct LdtkLevel {
    Field level;
    Field world;       ///< The project itself, if it has only one world.
    std::string name;  ///< Its own, with its world's in front if another level has the same.
    std::string nameWithWorld;
};

std::vector<LdtkLevel> levelsOfProject(const Field& project);

/// The ways from one level of a project to the others.
class LdtkLinks {
public:
    /// `levels` must outlive this, and `from` is one of them.
    LdtkLinks(const std::vector<LdtkLevel>& levels, const LdtkLevel& from) : m_levels(levels), m_from(from) {}

    /// Returns the stretches of the level's edge that it shares with its neighbours.
    [[nodiscard]] std::vector<EdgeExit> edgeExits(float depth) const;

    /// Sets where an entity leads: to a level that one of its fields names or refers into, or for a goal in a row of
    /// levels, to the next.
    void findDestination(const Field& entity, Source& source) const;

private:
    [[nodiscard]] bool isInARow() const;

    const std::vector<LdtkLevel>& m_levels;
    const LdtkLevel& m_from;
};

}  // namespace broadscope
