#pragma once

#include "core/base/enum_names.h"
#include "core/level/key.h"

#include <vector>

namespace broadscope {

struct Buttons {
    bool left = false;
    bool right = false;
    bool up = false;
    bool down = false;
    bool fire = false;

    static constexpr std::array all{&Buttons::left, &Buttons::right, &Buttons::up, &Buttons::down, &Buttons::fire};
    static constexpr auto names = nameList("left", "right", "up", "down", "fire");

    friend constexpr Buttons operator|(Buttons a, Buttons b)
    {
        return {a.left || b.left, a.right || b.right, a.up || b.up, a.down || b.down, a.fire || b.fire};
    }

    friend constexpr bool operator==(const Buttons&, const Buttons&) = default;
};

/// What the user is doing during one step.
struct Inputs {
    Buttons buttons;
    std::vector<Key> held;  ///< The objects being dragged, which must not move away from the pointer.

    friend bool operator==(const Inputs&, const Inputs&) = default;
};

}  // namespace broadscope
