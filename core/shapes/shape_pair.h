#pragma once

#include "core/shapes/laps.h"
#include "core/shapes/narrow_phase.h"

namespace broadscope::shapes {

/// Two shapes, with each copy of the second that the first may meet in a wrapping world.
struct ShapePair {
    PlacedShape a;
    PlacedShape b;
    Space space;
    /// The areas that they cover in the step. These are read only if the world wraps.
    Box areaOfA;
    Box areaOfB;

    /// Calls `visit(copy of b)` for each copy.
    template <typename Visit>
    void forEachCopy(Visit visit) const
    {
        if (!space.wraps()) return visit(b);
        forEachLap(areaOfA, areaOfB, space, [&](Point offset) { visit(b.shiftedBy(offset)); });
    }

    /// Returns their deepest contact at the end of the step, or nothing if they do not overlap then.
    [[nodiscard]] std::optional<Contact> deepestContact() const
    {
        std::optional<Contact> deepest;
        forEachCopy([&](const PlacedShape& copy) {
            const std::optional<Contact> contact = contactBetween(a, copy);
            if (contact && (!deepest || contact->depth > deepest->depth)) deepest = contact;
        });
        return deepest;
    }

    /// Returns their contact at the first moment of the step at which they overlap, if there is one.
    [[nodiscard]] std::optional<Contact> firstImpact() const
    {
        std::optional<Contact> first;
        forEachCopy([&](const PlacedShape& copy) {
            const std::optional<Contact> impact = shapes::firstImpact(a, copy);
            if (impact && (!first || impact->time < first->time)) first = impact;
        });
        return first;
    }
};

}  // namespace broadscope::shapes
