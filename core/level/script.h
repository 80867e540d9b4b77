#pragma once

#include "core/base/time.h"
#include "core/geometry/vec2.h"
#include "core/level/extras.h"
#include "core/level/key.h"
#include "core/objects/type_matrix.h"

#include <variant>

namespace broadscope {

/// Something that happens at the start of a frame.
struct ScriptStep {
    struct SetActive {
        Key object{};
        bool active = true;

        friend bool operator==(const SetActive&, const SetActive&) = default;
    };

    struct Move {
        Key object{};
        Vec2 to;

        friend bool operator==(const Move&, const Move&) = default;
    };

    struct Interact {
        TypePair cell;
        bool on = true;

        friend bool operator==(const Interact&, const Interact&) = default;
    };

    FrameNumber frame = 0;
    std::variant<std::monostate, SetActive, Move, Interact> action;
    Extras extras;

    friend bool operator==(const ScriptStep&, const ScriptStep&) = default;
};

}  // namespace broadscope
