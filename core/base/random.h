#pragma once

#include <cstdint>
#include <string_view>

namespace broadscope {

/// Seeded random numbers (SplitMix64). The standard distributions differ between libraries; these do not.
class Random {
public:
    constexpr Random() = default;
    explicit constexpr Random(std::uint64_t seed) : m_state(seed) {}

    /// Returns a generator whose sequence depends only on the text.
    static constexpr Random seededBy(std::string_view text)
    {
        Random random;
        for (const char letter : text) random = Random(random.next() + static_cast<unsigned char>(letter));
        return random;
    }

    constexpr std::uint64_t next()
    {
        m_state += 0x9e3779b97f4a7c15U;
        std::uint64_t bits = m_state;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    /// Returns a number from 0 to `count` - 1.
    constexpr std::uint32_t below(std::uint64_t count) { return static_cast<std::uint32_t>(next() % count); }

    constexpr float between(float low, float high)
    {
        constexpr std::uint32_t steps = 1U << 24U;
        return low + (high - low) * (static_cast<float>(below(steps)) / static_cast<float>(steps));
    }

    constexpr bool chance(float probability) { return between(0, 1) < probability; }

private:
    std::uint64_t m_state = 0;
};

}  // namespace broadscope
