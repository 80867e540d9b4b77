#pragma once

#include "core/base/time.h"
#include "core/geometry/vec2.h"
#include "core/level/extras.h"
#include "core/level/key.h"
#include "core/objects/type_matrix.h"

#include <optional>
#include <variant>

namespace broadscope {

/// A scripted action, which happens at the start of a frame.
struct ScriptStep {
    struct SetActive {
        Key object{};
        bool active = true;

        friend bool operator==(const SetActive&, const SetActive&) = default;
    };

    struct Move {
        Key object{};
        Vec2 to;
        bool travels = false;  ///< If true, the object moves in a straight line instead of jumping.
        std::optional<Vec2> size;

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

    /// Returns the object that the step acts on, if any.
    [[nodiscard]] std::optional<Key> object() const
    {
        if (const auto* change = std::get_if<SetActive>(&action)) return change->object;
        if (const auto* move = std::get_if<Move>(&action)) return move->object;
        return std::nullopt;
    }

    friend bool operator==(const ScriptStep&, const ScriptStep&) = default;
};

}  // namespace broadscope
