#include "core/level/piles.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace broadscope {
namespace {

/// Boxes with the same key all overlap: their sides are between the same powers of two, and their centres are in one
/// cell, whose sides are the lower of those powers.
std::array<float, 4> stackKeyOf(const Box& box)
{
    const auto cellFor = [](float side) { return side > 0 ? std::exp2(std::floor(std::log2(side))) : 1.0F; };
    const Vec2 cell{cellFor(box.width), cellFor(box.height)};
    return {cell.x, cell.y, std::floor(box.centre().x / cell.x), std::floor(box.centre().y / cell.y)};
}

/// Returns the groups of boxes that share a key, the largest first.
std::vector<std::vector<std::size_t>> stacksAmong(std::span<const Box> boxes, std::size_t leastInAStack)
{
    std::vector<std::pair<std::array<float, 4>, std::size_t>> keyed;
    keyed.reserve(boxes.size());
    for (std::size_t index = 0; index < boxes.size(); ++index) keyed.emplace_back(stackKeyOf(boxes[index]), index);
    std::ranges::sort(keyed);

    std::vector<std::vector<std::size_t>> stacks;
    for (std::size_t first = 0, end = 0; first < keyed.size(); first = end) {
        while (end < keyed.size() && keyed[end].first == keyed[first].first) ++end;
        if (end - first < leastInAStack) continue;
        std::vector<std::size_t>& stack = stacks.emplace_back();
        for (std::size_t place = first; place < end; ++place) stack.push_back(keyed[place].second);
    }
    std::ranges::stable_sort(stacks, std::greater(), &std::vector<std::size_t>::size);
    return stacks;
}

/// Adds each box that is in no stack to a pile that it lies in. A loose pile has some that are of an unusual size.
void addStrays(std::vector<std::vector<std::size_t>>& piles, std::span<const Box> extents, std::span<const Box> boxes)
{
    std::vector<bool> taken(boxes.size());
    for (const std::vector<std::size_t>& pile : piles) {
        for (const std::size_t index : pile) taken[index] = true;
    }
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        for (std::size_t pile = 0; pile < piles.size() && !taken[index]; ++pile) {
            taken[index] =
                extents[pile].contains(boxes[index].centre()) && overlaps(boxes[index], boxes[piles[pile].front()]);
            if (taken[index]) piles[pile].push_back(index);
        }
    }
}

}  // namespace

std::vector<std::vector<std::size_t>> findPilesAmong(std::span<const Box> boxes, std::size_t least,
                                                     std::size_t leastInAStack)
{
    constexpr std::size_t mostPiles = 64;
    std::vector<std::vector<std::size_t>> piles;
    std::vector<Box> extents;
    for (const std::vector<std::size_t>& stack : stacksAmong(boxes, leastInAStack)) {
        Box extent = boxes[stack.front()];
        for (const std::size_t index : stack) extent = united(extent, boxes[index]);
        const auto touched = std::ranges::find_if(extents, [&](const Box& other) { return overlaps(extent, other); });
        if (touched != extents.end()) {
            std::vector<std::size_t>& pile = piles[static_cast<std::size_t>(touched - extents.begin())];
            pile.insert(pile.end(), stack.begin(), stack.end());
            *touched = united(*touched, extent);
        } else if (piles.size() < mostPiles) {
            piles.push_back(stack);
            extents.push_back(extent);
        }
    }
    addStrays(piles, extents, boxes);
    std::erase_if(piles, [least](const std::vector<std::size_t>& pile) { return pile.size() < least; });
    std::ranges::stable_sort(piles, std::greater(), &std::vector<std::size_t>::size);
    return piles;
}

}  // namespace broadscope
