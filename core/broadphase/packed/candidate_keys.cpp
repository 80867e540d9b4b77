#include "core/broadphase/packed/candidate_keys.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace broadscope::packed {

void sortKeys(CandidateKeys& keys, CandidateKeys& spare, std::size_t count, KeyFormat format)
{
    constexpr unsigned longestDigit = 12;
    const unsigned passes = std::max(1U, (format.bits() + longestDigit - 1) / longestDigit);
    const unsigned digitBits = (format.bits() + passes - 1) / passes;
    const CandidateKey mask = (CandidateKey{1} << digitBits) - 1;

    // Each pass also counts the next one's digits.
    std::array<std::uint32_t, 1U << longestDigit> counts{};
    std::array<std::uint32_t, 1U << longestDigit> places;
    for (const CandidateKey key : std::span(keys).first(count)) ++counts[key & mask];
    for (unsigned shift = 0; shift < passes * digitBits; shift += digitBits) {
        std::exclusive_scan(counts.data(), counts.data() + mask + 1, places.data(), 0U);
        std::fill_n(counts.data(), mask + 1, 0);
        CandidateKey* const sorted = spare.data();
        const bool isLast = shift + digitBits == passes * digitBits;
        for (const CandidateKey key : std::span(keys).first(count)) {
            sorted[places[key >> shift & mask]++] = key;
            if (!isLast) ++counts[key >> (shift + digitBits) & mask];
        }
        keys.swap(spare);
    }
}

}  // namespace broadscope::packed
