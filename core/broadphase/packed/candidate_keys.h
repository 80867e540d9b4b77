#pragma once

#include "core/base/large_vector.h"
#include "core/objects/ids.h"

#include <bit>
#include <span>

namespace broadscope::packed {

/// Two slots as one number, with the lower slot in the higher bits. Keys sort as their pairs do.
using CandidateKey = std::uint64_t;
using CandidateKeys = LargeVector<CandidateKey>;

/// Makes and reads keys that are as short as the number of slots allows, so that they sort in few passes.
class KeyFormat {
public:
    KeyFormat() = default;
    explicit KeyFormat(Slot slotCount) : m_slotBits(static_cast<unsigned>(std::bit_width(slotCount))) {}

    [[nodiscard]] CandidateKey keyOf(Slot lower, Slot higher) const
    {
        return CandidateKey{lower} << m_slotBits | higher;
    }
    [[nodiscard]] Slot lowerIn(CandidateKey key) const { return static_cast<Slot>(key >> m_slotBits); }
    [[nodiscard]] Slot higherIn(CandidateKey key) const { return static_cast<Slot>(key) & ((1U << m_slotBits) - 1); }
    [[nodiscard]] unsigned bits() const { return 2 * m_slotBits; }

private:
    unsigned m_slotBits = 0;
};

/// Sorts the first `count` keys by a radix sort. It may swap the two lists, and both must be that long.
void sortKeys(CandidateKeys& keys, CandidateKeys& spare, std::size_t count, KeyFormat format);

}  // namespace broadscope::packed
