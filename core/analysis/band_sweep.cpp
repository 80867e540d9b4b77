#include "core/analysis/band_sweep.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace broadscope::bands {
namespace {

/// Returns the number of the step that a place is in. Places that are very far out share the last one.
[[gnu::always_inline]] inline std::int64_t stepAt(float place, float perPixel)
{
    constexpr double furthest = 0x1p30;
    return static_cast<std::int64_t>(std::max(0.0, std::min(double{place} * perPixel + furthest, 2 * furthest)));
}

/// Returns a size that this share of a sample of the items are within.
template <typename Measure>
float usualSize(const std::vector<Item>& items, double share, Measure measure)
{
    constexpr std::size_t sampleSize = 127;
    std::vector<float> sizes;
    for (std::size_t i = 0; i < items.size(); i += (items.size() / sampleSize) | 1U) sizes.push_back(measure(items[i]));
    const auto chosen = sizes.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(sizes.size() - 1));
    std::ranges::nth_element(sizes, chosen);
    return std::max(*chosen, 1e-6F);
}

/// Returns the items' indices in the order of their left sides.
std::vector<std::uint32_t> orderFromTheLeft(const std::vector<Item>& items)
{
    // With its sign flipped, and all its bits if it is negative, a float sorts as an integer does.
    std::vector<std::uint64_t> keys(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        const auto bits = std::bit_cast<std::uint32_t>(items[i].left);
        keys[i] = std::uint64_t{bits >> 31U != 0 ? ~bits : bits | 1U << 31U} << 32U | i;
    }
    constexpr std::size_t fewestForRadix = 512;
    constexpr unsigned digitBits = 11;
    constexpr std::uint64_t digitMask = (1U << digitBits) - 1;
    if (keys.size() < fewestForRadix) std::ranges::sort(keys);
    std::vector<std::uint64_t> sorted(keys.size());
    for (unsigned shift = 32; shift < 64 && keys.size() >= fewestForRadix; shift += digitBits) {
        std::array<std::uint32_t, digitMask + 1> places{};
        for (const std::uint64_t key : keys) ++places[key >> shift & digitMask];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const std::uint64_t key : keys) sorted[places[key >> shift & digitMask]++] = key;
        keys.swap(sorted);
    }
    return {keys.begin(), keys.end()};
}

/// Bands that are far apart share a list, so that a distant item costs nothing.
struct Layout {
    float perPixel = 1;
    std::int64_t lists = 1;  ///< A power of two.

    [[nodiscard]] std::size_t listAt(float y) const
    {
        return static_cast<std::size_t>(stepAt(y, perPixel) & (lists - 1));
    }

    template <typename Visit>
    void forEachListOf(const Item& item, Visit visit) const
    {
        const std::int64_t first = stepAt(item.top, perPixel);
        const std::int64_t last = std::min(stepAt(item.bottom, perPixel), first + lists - 1);
        for (std::int64_t band = first; band <= last; ++band) visit(static_cast<std::size_t>(band & (lists - 1)));
    }
};

Layout layoutFor(const std::vector<Item>& items)
{
    const auto heightOf = [](const Item& item) { return item.bottom - item.top; };
    // The second term keeps tall items from being in very many bands.
    const float height = std::max(5 * usualSize(items, 0.5, heightOf), usualSize(items, 0.97, heightOf));
    const auto lists = std::bit_ceil(static_cast<std::uint32_t>(2 * std::sqrt(static_cast<double>(items.size()))));
    return {1 / height, lists};
}

/// Finds the pairs of one list, which is in order from the left. Returns false if `visit` does.
bool sweep(std::span<const Item> items, std::size_t list, const Layout& layout,
           const std::function<bool(std::span<const Touching>)>& visit)
{
    std::array<Touching, 64> found;
    std::size_t count = 0;
    const auto passOn = [&] {
        // Two items may share several bands. Their pair belongs to the one in which their overlap begins.
        Touching* const end =
            std::remove_if(found.data(), found.data() + std::exchange(count, 0), [&](const Touching& pair) {
                return (pair.first->marks & pair.second->marks) != 0 ||
                       layout.listAt(std::max(pair.first->top, pair.second->top)) != list;
            });
        return end == found.data() || visit({found.data(), end});
    };
    const Item* const end = items.data() + items.size();
    for (const Item* a = items.data(); a != end; ++a) {
        const Item own = *a;
        for (const Item* b = a + 1; b != end && b->left <= own.right; ++b) {
            // It is written in any case, because a branch here would often be guessed wrong.
            found[count] = {a, b};
            count += static_cast<std::size_t>(b->top <= own.bottom) & static_cast<std::size_t>(own.top <= b->bottom);
            if (count == found.size() && !passOn()) return false;
        }
    }
    return passOn();
}

}  // namespace

template <typename Test>
bool Coverage::anyCellOf(const Item& item, std::int64_t most, Test test) const
{
    const std::int64_t left = stepAt(item.left, m_perPixel);
    const std::int64_t right = stepAt(item.right, m_perPixel);
    const std::int64_t top = stepAt(item.top, m_perPixel);
    const std::int64_t bottom = stepAt(item.bottom, m_perPixel);
    if ((right - left + 1) * (bottom - top + 1) > most) return true;
    constexpr std::int64_t oddStride = 0x9e3779b1;
    for (std::int64_t row = top; row <= bottom; ++row) {
        for (std::int64_t column = left; column <= right; ++column) {
            if (test(static_cast<std::size_t>(row * oddStride + column) & (m_cells.size() - 1))) return true;
        }
    }
    return false;
}

Coverage::Coverage(const std::vector<Item>& items) : m_cells(std::bit_ceil(64 * items.size() + 4096))
{
    if (items.empty()) return;
    const auto sideOf = [](const Item& item) { return std::max(item.right - item.left, item.bottom - item.top); };
    m_perPixel = 1 / std::max(8 * usualSize(items, 0.5, sideOf), usualSize(items, 1, sideOf) / 16);
    std::size_t marked = 0;
    const auto mark = [&](std::size_t cell) {
        m_cells[cell] = true;
        return ++marked > m_cells.size();
    };
    m_coversAll =
        std::ranges::any_of(items, [&](const Item& item) { return anyCellOf(item, std::ssize(m_cells), mark); });
}

bool Coverage::mayTouch(const Item& item) const
{
    constexpr std::int64_t mostToLookAt = 64;
    return m_coversAll || anyCellOf(item, mostToLookAt, [this](std::size_t cell) { return m_cells[cell]; });
}

void forEachTouching(const std::vector<Item>& items, const std::function<bool(std::span<const Touching>)>& visit)
{
    if (items.size() < 2) return;
    const Layout layout = layoutFor(items);
    std::vector<std::size_t> ends(static_cast<std::size_t>(layout.lists));
    for (const Item& item : items) layout.forEachListOf(item, [&](std::size_t list) { ++ends[list]; });
    std::vector<Item> listed(std::reduce(ends.begin(), ends.end()));
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
    for (const std::uint32_t index : orderFromTheLeft(items))
        layout.forEachListOf(items[index], [&](std::size_t list) { listed[ends[list]++] = items[index]; });

    for (std::size_t list = 0; list < ends.size(); ++list) {
        const std::size_t first = list > 0 ? ends[list - 1] : 0;
        if (!sweep({listed.data() + first, ends[list] - first}, list, layout, visit)) return;
    }
}

}  // namespace broadscope::bands
