#pragma once

#include <cstdint>

namespace broadscope {

/// Where `packed` has an object.
enum class PackedGroup : std::uint8_t {
    None,       ///< It can be in no pair.
    Moving,     ///< Sorted into rows on every frame. Objects that have lately stopped are here too.
    QueryOnly,  ///< Not filed at all: it is one of a crowd that only looks the others up.
    Still,  ///< Sorted once. Wide objects have rows of their own, because a search starts as far back as the widest.
    StillWide,
    StillWidest,
    InFatBox,  ///< One of the moving objects whose candidates are kept. `Packed::groupOf` calls these `Moving`.
    Asking = QueryOnly,  ///< An older name.
};

constexpr bool isStill(PackedGroup group)
{
    return group >= PackedGroup::Still && group <= PackedGroup::StillWidest;
}

}  // namespace broadscope
