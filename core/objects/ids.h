#pragma once

#include "core/base/limits.h"

#include <bitset>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace broadscope {

/// A place in the object store. Objects never change slot.
using Slot = std::uint32_t;

/// Handles, not pointers: a slot is reused many times a second.
struct ObjectId {
    Slot slot = 0;
    std::uint32_t life = 0;  ///< Lives start at 1, so {} names nothing.

    friend constexpr auto operator<=>(const ObjectId&, const ObjectId&) = default;
};

enum class TypeId : std::uint8_t {};

constexpr std::size_t indexOf(TypeId type)
{
    return static_cast<std::size_t>(type);
}

constexpr TypeId typeAt(std::size_t index)
{
    return static_cast<TypeId>(index);
}

class TypeSet {
public:
    static TypeSet all()
    {
        TypeSet types;
        types.m_bits.set();
        return types;
    }

    [[nodiscard]] bool contains(TypeId type) const { return m_bits[indexOf(type)]; }
    [[nodiscard]] bool empty() const { return m_bits.none(); }
    void set(TypeId type, bool included = true) { m_bits[indexOf(type)] = included; }

    friend bool operator==(const TypeSet&, const TypeSet&) = default;

private:
    std::bitset<limits::types> m_bits;
};

}  // namespace broadscope
