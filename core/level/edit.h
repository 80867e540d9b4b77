#pragma once

#include "core/level/level.h"

#include <functional>

namespace broadscope {

/// A change to a level, and also an input to its running simulation.
struct Edit {
    std::optional<Setup> setup;

    /// The new value of each changed object. An empty value removes the object.
    std::map<Key, std::optional<LevelObject>> objects;

    /// Matrix cells that a running simulation must copy from the level even if this edit does not change them, because
    /// a script may have switched them. Saved runs call this "insist".
    std::vector<TypePair> forcedCells;

    void put(const LevelObject& object) { objects[object.key] = object; }
    void remove(Key key) { objects[key] = std::nullopt; }

    /// Returns true if applying the edit would leave `level` unchanged.
    [[nodiscard]] bool changesNothingIn(const Level& level) const;
};

/// Applies an edit, and leaves the replaced values in `edit`. Calling it again therefore undoes the edit.
void swapInto(Level& level, Edit& edit);

/// Returns the edit that turns `from` into `to`. A key must mean the same item in both.
Edit differenceBetween(const Level& from, const Level& to);

/// Makes an edit that moves a player from a guessed start also say that its start is no longer a guess.
void confirmMovedStarts(const Level& level, Edit& edit);

/// Extends `undo` so that it also undoes a later edit. `laterUndo` is the inverse of that later edit.
void extendUndo(Edit& undo, Edit laterUndo);

/// Changes a level's setup, and also every setup in its recording, which would otherwise restore the old values.
void changeEverySetup(Level& level, const std::function<void(Setup&)>& change);

}  // namespace broadscope
