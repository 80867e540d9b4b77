#include "core/broadphase/grid/grid_layout.h"

#include "core/base/limits.h"

namespace broadscope {
namespace {

constexpr double tierGrowth = 8;

/// Everything beyond this node index shares the last node. That costs tests but never a pair, and indices cannot
/// overflow.
constexpr double furthestNode = 1U << 29U;

/// What a path covers on one axis, and where the box's centre ends up.
struct Stretch {
    double low = 0;
    double centre = 0;
    double high = 0;

    Stretch(double least, double most, double from)
        : low(std::min(least, from)), centre((least + most) / 2), high(most + std::max(0.0, from - least))
    {}
};

Stretch across(const Path& path)
{
    return {path.box.x, path.box.right(), path.from.x};
}

Stretch down(const Path& path)
{
    return {path.box.y, path.box.bottom(), path.from.y};
}

/// Rounds down, where a cast would round toward zero and make node 0 twice as wide. NaN gives the lowest index.
std::int64_t roundDown(double value)
{
    if (!(value > -furthestNode)) return static_cast<std::int64_t>(-furthestNode);
    value = std::min(value, furthestNode);
    const auto towardZero = static_cast<std::int64_t>(value);
    return towardZero - (static_cast<double>(towardZero) > value ? 1 : 0);
}

}  // namespace

GridLayout::GridLayout(float cellSize, const Space& space)
    : m_cellSize(cellSize), m_space(space.wraps() ? space : Space{})
{
    double nodeSize = std::max(limits::smallestNode, cellSize);
    const auto axis = [&](double origin, double period) {
        if (!space.wraps()) return Axis{nodeSize};
        const std::int64_t lap = std::max<std::int64_t>(1, roundDown(period / nodeSize));
        return Axis{nodeSize, origin, period, static_cast<std::int32_t>(lap)};
    };
    for (Tier tier = 0; tier < tierCount; ++tier) {
        // The last tier's nodes are larger than any float, so every box fits somewhere.
        if (tier == tierCount - 1) nodeSize = 1e39;
        m_across[tier] = axis(space.bounds.x, space.bounds.width);
        m_down[tier] = axis(space.bounds.y, space.bounds.height);
        nodeSize *= tierGrowth;
    }
}

NodeKey GridLayout::nodeAt(Vec2 point) const
{
    return {m_across[0].covering(point.x, point.x).first, m_down[0].covering(point.y, point.y).first};
}

Box GridLayout::boxOf(NodeKey key) const
{
    const Axis& x = m_across[key.tier];
    const Axis& y = m_down[key.tier];
    return {x.start(key.column), y.start(key.row), x.length(key.column), y.length(key.row)};
}

NodeBlock GridLayout::footprint(const Path& reach) const
{
    const auto filedOn = [](const Axis& axis, Stretch stretch) {
        const double overhang = axis.nodeSize / 2;
        return axis.covering(std::min(stretch.low + overhang, stretch.centre),
                             std::max(stretch.high - overhang, stretch.centre));
    };
    for (Tier tier = 0; tier < tierCount; ++tier) {
        const NodeBlock block{filedOn(m_across[tier], across(reach)), filedOn(m_down[tier], down(reach)), tier};
        if (block.size() <= mostNodesPerObject) return block;
    }
    return {};
}

NodeBlock GridLayout::neighbourhood(NodeKey key) const
{
    return {m_across[key.tier].run(key.column - 1, key.column + 1), m_down[key.tier].run(key.row - 1, key.row + 1),
            key.tier};
}

NodeBlock GridLayout::searchArea(const Path& reach, Tier tier) const
{
    const auto searchedOn = [](const Axis& axis, Stretch stretch) {
        const double overhang = axis.nodeSize / 2;
        return axis.covering(stretch.low - overhang, stretch.high + overhang);
    };
    return {searchedOn(m_across[tier], across(reach)), searchedOn(m_down[tier], down(reach)), tier};
}

std::int64_t GridLayout::Axis::indexAt(double position) const
{
    if (lap == 0) return roundDown((position - origin) / nodeSize);
    const std::int64_t laps = roundDown((position - origin) / period);
    const double within = position - origin - static_cast<double>(laps) * period;
    return laps * lap + std::clamp<std::int64_t>(roundDown(within / nodeSize), 0, lap - 1);
}

NodeRun GridLayout::Axis::run(std::int64_t first, std::int64_t last) const
{
    const std::int64_t count = last - first + 1;
    if (lap == 0) return {static_cast<std::int32_t>(first), static_cast<std::int32_t>(count), 0};
    if (count >= lap) return {0, lap, lap};
    return {static_cast<std::int32_t>((first % lap + lap) % lap), static_cast<std::int32_t>(count), lap};
}

float GridLayout::Axis::start(std::int32_t index) const
{
    return static_cast<float>(origin + index * nodeSize);
}

float GridLayout::Axis::length(std::int32_t index) const
{
    return static_cast<float>(lap > 0 && index == lap - 1 ? period - index * nodeSize : nodeSize);
}

}  // namespace broadscope
