#pragma once

#include "core/objects/ids.h"

#include <functional>
#include <span>
#include <vector>

/// The audit's own way to find boxes that touch. It shares no code with the engine's strategies, or a bug there would
/// pass its own audit.
namespace broadscope::bands {

/// Two items are no pair if they have a mark in common.
enum Mark : std::uint8_t { Unchanged = 1, ShiftedAcross = 2, ShiftedDown = 4 };

struct Item {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    Slot slot = 0;
    TypeId type{};
    std::uint8_t marks = 0;
};

/// A coarse map of where some items are, which rules out most others at a glance.
class Coverage {
public:
    explicit Coverage(const std::vector<Item>& items);

    /// Returns false only if the item touches none of them.
    [[nodiscard]] bool mayTouch(const Item& item) const;

private:
    /// Calls `test(bit)` for the cells under an item, until it returns true. Returns true for an item with too many.
    template <typename Test>
    bool anyCellOf(const Item& item, std::int64_t most, Test test) const;

    float m_perPixel = 1;
    std::vector<bool> m_cells;
    bool m_coversAll = false;
};

using Touching = std::pair<const Item*, const Item*>;

/// Finds every two items that touch or overlap, once each. It cuts the plane into bands, and sweeps along each. It
/// calls `visit` with some dozens at a time, until that returns false.
void forEachTouching(const std::vector<Item>& items, const std::function<bool(std::span<const Touching>)>& visit);

}  // namespace broadscope::bands
