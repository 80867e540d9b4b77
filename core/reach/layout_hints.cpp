#include "core/reach/layout_hints.h"

#include "core/base/text.h"
#include "core/reach/dead_ends.h"
#include "core/shapes/narrow_phase.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

/// Bodies rest up to this many pixels inside each other.
constexpr float restingOverlap = 0.5F;

/// Swaps x and y if asked to, so that one piece of code serves both axes.
Box swappedIf(bool swap, const Box& box)
{
    return swap ? Box{box.y, box.x, box.height, box.width} : box;
}

/// Returns the bounds of the player's body, which an outline can make smaller than its box.
Box bodyOf(const LevelObject& player)
{
    if (player.shape.isBox() || player.body == BodyKind::None) return player.box;
    Box body = Box::at(Shape::within(player.box, player.shape.points.front()), {});
    for (const Vec2 point : player.shape.points) body = united(body, Box::at(Shape::within(player.box, point), {}));
    return body;
}

class HintFinder {
public:
    HintFinder(const StillLevel& level, const ReachArea& area)
        : m_level(level), m_area(area), m_body(bodyOf(level.player))
    {}

    std::vector<ReachFinding> run()
    {
        checkStart();
        for (const StillLevel::Obstacle& obstacle : m_level.obstacles) {
            if (!isPlainWall(obstacle)) continue;
            const Box& box = obstacle.object.box;
            for (const std::size_t index :
                 m_level.obstacleIndex.near(box.grownBy(std::max(m_body.width, m_body.height)))) {
                const StillLevel::Obstacle& other = m_level.obstacles[index];
                if (&other == &obstacle || !isPlainWall(other)) continue;
                for (const bool swap : {false, true}) {
                    checkGap(obstacle.object, other.object, swap);
                    checkSeam(obstacle.object, other.object, swap);
                }
                if (m_hints.size() >= mostHints) return std::move(m_hints);
            }
        }
        return std::move(m_hints);
    }

private:
    static constexpr std::size_t mostHints = 200;

    [[nodiscard]] bool isPlainWall(const StillLevel::Obstacle& obstacle) const
    {
        return m_level.isWall(obstacle) && !obstacle.object.trueShape && obstacle.object.shape.isBox();
    }

    /// Returns the wall that reaches deepest into a shape, and how deep, or null if none does.
    [[nodiscard]] std::pair<const LevelObject*, float> deepestWallIn(const shapes::PlacedShape& shape,
                                                                     const Box& bounds) const
    {
        std::pair<const LevelObject*, float> deepest{nullptr, 0};
        for (const std::size_t index : m_level.obstacleIndex.near(bounds)) {
            const StillLevel::Obstacle& obstacle = m_level.obstacles[index];
            const auto contact = m_level.isWall(obstacle) && obstacle.object.shape.isBox()
                                     ? shapes::contactBetween(shape, obstacle.object.startShape())
                                     : std::nullopt;
            if (contact && contact->depth > deepest.second) deepest = {&obstacle.object, contact->depth};
        }
        return deepest;
    }

    [[nodiscard]] bool isOpen(const Box& box) const
    {
        return deepestWallIn(shapes::PlacedShape(box), box).second < 0.01F;
    }

    void checkStart()
    {
        const LevelObject& player = m_level.player;
        const auto [wall, depth] =
            deepestWallIn(player.trueShape ? player.startShape() : shapes::PlacedShape(m_body), m_body);
        // A start that only dips into the floor is put right by the first step, in any engine.
        if (depth <= std::max(2.0F, std::min(m_body.width, m_body.height) / 8)) return;
        m_hints.push_back({ReachKind::StartInWall,
                           {player.key, wall->key},
                           m_body.centre(),
                           fmt::format("The player starts {} px inside {}. It may be stuck there, or be pushed out on "
                                       "the wrong side. Move its start.",
                                       roughly(depth), inQuotes(wall->id))});
    }

    /// Looks at the gap from one wall to another that lies to its right, or with `swap` under it.
    void checkGap(const LevelObject& first, const LevelObject& second, bool swap)
    {
        const Box a = swappedIf(swap, first.box);
        const Box b = swappedIf(swap, second.box);
        const Box body = swappedIf(swap, m_body);
        const float top = std::max(a.y, b.y);
        const Box gap{a.right(), top, b.x - a.right(), std::min(a.bottom(), b.bottom()) - top};
        if (gap.height <= 0 || gap.width < 0.8F * body.width || gap.width >= body.width - restingOverlap) return;
        // It must lead somewhere, so both its ends are open, and the player must come to one.
        const Box through = swappedIf(swap, {gap.x, gap.y - body.height / 2, gap.width, gap.height + body.height});
        if (!m_area.comesNear(through) || !isOpen(through) || isReportedNear(ReachKind::NarrowGap, through)) return;
        m_hints.push_back({ReachKind::NarrowGap,
                           {first.key, second.key},
                           through.centre(),
                           fmt::format("The gap at {} is {} px {}, and the player is {} px. It looks like a way "
                                       "through, but is none. Open it up, or close it.",
                                       placeText(through.centre()), roughly(gap.width), swap ? "high" : "wide",
                                       roughly(body.width))});
    }

    /// Looks at where one wall runs on into another to its right, or with `swap` under it.
    void checkSeam(const LevelObject& first, const LevelObject& second, bool swap)
    {
        const Box a = swappedIf(swap, first.box);
        const Box b = swappedIf(swap, second.box);
        if (b.x > a.right() + 1 || b.x <= a.x || b.right() <= a.right()) return;
        const Box body = swappedIf(swap, m_body);
        for (const bool isNearSide : {true, false}) {
            // In a side view, only a floor is slid along.
            if (m_level.isPlatformer() && (swap || !isNearSide)) continue;
            const float lip = isNearSide ? a.y - b.y : b.bottom() - a.bottom();
            const float face = isNearSide ? std::min(a.y, b.y) - body.height / 2 : std::max(a.bottom(), b.bottom());
            const Box beside =
                swappedIf(swap, {(lip > 0 ? b.x : a.right()) - body.width / 2, face, body.width, body.height / 2});
            if (std::abs(lip) < 0.1F || std::abs(lip) > std::clamp(body.height / 8, 2.0F, 4.0F)) continue;
            if (!m_area.comesNear(beside) || !isOpen(beside) || isReportedNear(ReachKind::Snag, beside)) continue;
            m_hints.push_back({ReachKind::Snag,
                               {first.key, second.key},
                               beside.centre(),
                               fmt::format("{} and {} look level at {}, but one sticks out by {} px. A player that "
                                           "slides along them can catch on that. Line them up.",
                                           inQuotes(first.id), inQuotes(second.id), placeText(beside.centre()),
                                           roughly(std::abs(lip)))});
        }
    }

    [[nodiscard]] bool isReportedNear(ReachKind kind, const Box& box) const
    {
        return std::ranges::any_of(
            m_hints, [&](const ReachFinding& hint) { return hint.kind == kind && box.contains(hint.where); });
    }

    const StillLevel& m_level;
    const ReachArea& m_area;
    Box m_body;
    std::vector<ReachFinding> m_hints;
};

}  // namespace

std::vector<ReachFinding> findLayoutHints(const StillLevel& level, const ReachArea& area)
{
    return HintFinder(level, area).run();
}

}  // namespace broadscope
