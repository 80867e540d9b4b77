#pragma once

#include "core/frame/frame.h"

#include <vector>

namespace broadscope {

/// Sorts a game's objects into the types of a level. A level has no masks, groups or kinds of body, so objects that
/// differ in those get types of their own, and the matrix keeps them apart instead.
class MotionTypes {
public:
    /// Returns the type of an object, and adds it to `setup` if it is new.
    TypeId typeFor(const Frame& frame, Slot slot, Setup& setup);

    /// Gives the types that are new their cells in `setup`. Returns the other cells that have changed on this frame.
    std::vector<std::pair<TypePair, bool>> followMatrix(const Frame& frame, Setup& setup);

    /// Returns true if there were too few types, so that some objects have the rules of others.
    [[nodiscard]] bool ranOut() const { return m_ranOut; }

private:
    struct Kind {
        TypeId type{};  ///< The game's own.
        CollisionRules::Object rules;
    };

    std::vector<Kind> m_kinds;  ///< By the level's type.
    std::size_t m_kindsWithCells = 0;
    std::shared_ptr<const Setup> m_gameSetup;
    TypeMatrix m_matrix;
    bool m_ranOut = false;
};

}  // namespace broadscope
