#pragma once

#include "core/level/level.h"

#include <functional>

namespace broadscope {

/// A change to a level, and also an input to its running simulation.
struct Edit {
    std::optional<Setup> setup;

    /// What each object becomes; nothing removes it.
    std::map<Key, std::optional<LevelObject>> objects;

    /// Cells that a running simulation takes from the level even if this edit leaves them as they were: a script may
    /// have switched them since.
    std::vector<TypePair> forcedCells;

    void put(const LevelObject& object) { objects[object.key] = object; }
    void remove(Key key) { objects[key] = std::nullopt; }

    /// Whether applying it would leave `level` as it is.
    [[nodiscard]] bool changesNothingIn(const Level& level) const;
};

/// Undo and redo are one swap: afterwards `edit` holds what it replaced.
void swapInto(Level& level, Edit& edit);

/// The edit that turns one level into another whose keys mean the same.
Edit differenceBetween(const Level& from, const Level& to);

/// Makes `undo` also undo a later edit, whose own inverse is `laterUndo`.
void extendUndo(Edit& undo, Edit laterUndo);

/// Changes a level's setup, and every one in its recording, which would otherwise put the old values back.
void changeEverySetup(Level& level, const std::function<void(Setup&)>& change);

}  // namespace broadscope
