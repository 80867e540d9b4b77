#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>

namespace broadscope {

/// Unity's `m_LayerCollisionMatrix`: 32 rows, each a little-endian number in eight hexadecimal digits. The layout has
/// no specification, but the matrices of real projects are symmetric only when read this way.
class UnityMatrix {
public:
    static constexpr std::size_t layers = 32;
    /// Unity names the first layers itself, and puts every new object in layer 0.
    static constexpr std::size_t builtInLayers = 6;

    /// Makes a matrix in which everything collides, as in a new Unity project.
    UnityMatrix() { m_bytes.fill(0xff); }

    static std::optional<UnityMatrix> fromText(std::string_view text)
    {
        UnityMatrix matrix;
        if (text.size() != 2 * matrix.m_bytes.size()) return std::nullopt;
        for (std::size_t i = 0; i < matrix.m_bytes.size(); ++i) {
            const char* digits = text.data() + 2 * i;
            if (std::from_chars(digits, digits + 2, matrix.m_bytes[i], 16).ptr != digits + 2) return std::nullopt;
        }
        return matrix;
    }

    [[nodiscard]] std::string text() const { return fmt::format("{:02x}", fmt::join(m_bytes, "")); }

    [[nodiscard]] bool collides(std::size_t row, std::size_t column) const
    {
        return (m_bytes.at(4 * row + column / 8) & bitOf(column)) != 0;
    }

    void set(std::size_t row, std::size_t column, bool on)
    {
        std::uint8_t& byte = m_bytes.at(4 * row + column / 8);
        byte = static_cast<std::uint8_t>(on ? byte | bitOf(column) : byte & ~bitOf(column));
    }

private:
    static unsigned bitOf(std::size_t column) { return 1U << (column % 8); }

    std::array<std::uint8_t, 4 * layers> m_bytes{};
};

}  // namespace broadscope
