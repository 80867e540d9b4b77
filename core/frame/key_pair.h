#pragma once

#include "core/level/key.h"

#include <algorithm>
#include <array>
#include <compare>

namespace broadscope {

/// Two things as a game named them, in either order. Each is an object's id or a `partOf` value.
class KeyPair {
public:
    constexpr KeyPair() = default;
    constexpr KeyPair(Key a, Key b) : m_first(std::min(a, b)), m_second(std::max(a, b)) {}

    [[nodiscard]] constexpr Key first() const { return m_first; }
    [[nodiscard]] constexpr Key second() const { return m_second; }

    friend constexpr auto operator<=>(const KeyPair&, const KeyPair&) = default;

private:
    Key m_first{};
    Key m_second{};
};

/// Every way in which a game may name a pair of objects: each by its id or by its body. Some may be the same.
using Namings = std::array<KeyPair, 4>;

}  // namespace broadscope
