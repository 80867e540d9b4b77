#include "core/formats/map/free_spot.h"

#include "core/formats/map/solid_mask.h"
#include "core/level/roles.h"
#include "core/shapes/narrow_phase.h"

namespace broadscope {
namespace {

using MaskPlace = SolidMask::Place;

bool holdsPlayer(const Level& level, const LevelObject& object)
{
    const std::optional<TypeRole> role = level.setup[object.type].role;
    return role ? blocksPlayers(*role) : object.body == BodyKind::Static;
}

bool isInTheWay(const Level& level, const LevelObject& object)
{
    return holdsPlayer(level, object) && !level.setup.isOneWay(object);
}

template <typename Wanted>
SolidMask maskWhere(const Level& level, float side, Wanted wanted)
{
    SolidMask mask(level.setup.space.bounds, side);
    for (const LevelObject& object : level.objects) {
        if (wanted(object)) mask.add(object);
    }
    mask.finish();
    return mask;
}

/// Calls `visit(cells)` for each connected group of the cells that are open.
template <typename IsOpen, typename Visit>
void forEachOpenArea(const SolidMask& mask, IsOpen isOpen, Visit visit)
{
    std::vector<bool> seen(static_cast<std::size_t>(mask.columns()) * static_cast<std::size_t>(mask.rows()));
    std::vector<MaskPlace> area;
    const auto enter = [&](MaskPlace place) {
        if (place.column < 0 || place.row < 0 || place.column >= mask.columns() || place.row >= mask.rows()) return;
        const auto index = static_cast<std::size_t>(place.row) * static_cast<std::size_t>(mask.columns()) +
                           static_cast<std::size_t>(place.column);
        if (seen[index]) return;
        seen[index] = true;
        if (isOpen(place)) area.push_back(place);
    };
    for (int index = 0; index < mask.columns() * mask.rows(); ++index) {
        area.clear();
        enter({index % mask.columns(), index / mask.columns()});
        for (std::size_t next = 0; next < area.size();) {
            const auto [column, row] = area[next++];
            for (const MaskPlace beside :
                 {MaskPlace{column + 1, row}, {column - 1, row}, {column, row + 1}, {column, row - 1}})
                enter(beside);
        }
        if (!area.empty()) visit(area);
    }
}

/// Returns a mask of where pickups and enemies are.
SolidMask maskOfInterest(const Level& level, float side)
{
    SolidMask mask(level.setup.space.bounds, side);
    for (const LevelObject& object : level.objects) {
        const std::optional<TypeRole> role = level.setup[object.type].role;
        if (role == TypeRole::Pickup || role == TypeRole::Enemy)
            mask.add(Box::at(object.box.centre(), {}).grownBy(side));
    }
    mask.finish();
    return mask;
}

}  // namespace

std::optional<Box> findFreeSpot(const Level& level, Vec2 size, MapView view)
{
    const Box& bounds = level.setup.space.bounds;
    const bool falls = view == MapView::Side;
    // A guessed player is 0.7 of a tile wide, so these cells are half a tile.
    const float side = size.x / 1.4F;
    const SolidMask blocked = maskWhere(level, side, [&](const LevelObject& object) {
        const std::optional<TypeRole> role = level.setup[object.type].role;
        return isInTheWay(level, object) || role == TypeRole::Hazard || role == TypeRole::Door ||
               role == TypeRole::Goal;
    });
    const SolidMask ground =
        maskWhere(level, side, [&](const LevelObject& object) { return holdsPlayer(level, object); });
    const SolidMask interest = maskOfInterest(level, side);
    const auto boxAt = [&](MaskPlace place) {
        const Box cell = blocked.boxOf(place);
        return Box{cell.x + std::max(0.0F, blocked.side() - size.x / 2), cell.bottom() - size.y, size.x, size.y};
    };
    const auto isOpen = [&](MaskPlace place) {
        const Box box = boxAt(place);
        return box.y >= bounds.y && box.right() <= bounds.right() && box.bottom() <= bounds.bottom() &&
               !blocked.touches(box);
    };
    // The lowest cost wins. A side view starts at the left, on the ground and with room to move.
    const auto costOf = [&](const Box& box) {
        const bool isCramped =
            blocked.touches({box.x - size.x, box.y - size.y, 3 * size.x, 2 * size.y}) || interest.touches(box);
        const float cramped = isCramped ? 1 : 0;
        const float far = bounds.width + bounds.height;
        if (!falls) return length(box.centre() - bounds.centre()) + cramped * far;
        const float floating = ground.touches({box.centre().x, box.bottom(), 0, ground.side()}) ? 0 : 2;
        return std::abs(box.x - bounds.x - 2 * size.x) + (bounds.bottom() - box.y) / 2 + (cramped + floating) * far;
    };

    std::optional<Box> best;
    // The area with the most in it wins, and then the largest, which may be only the void round a dungeon.
    std::pair<std::ptrdiff_t, std::size_t> highest;
    forEachOpenArea(blocked, isOpen, [&](const std::vector<MaskPlace>& area) {
        constexpr std::size_t fewestToPlayIn = 40;
        const auto filled = std::ranges::count_if(area, [&](MaskPlace place) { return interest.isMarked(place); });
        const std::pair score(area.size() >= fewestToPlayIn ? filled : 0, area.size());
        if (score <= highest) return;
        highest = score;
        best = boxAt(std::ranges::min(area, {}, [&](MaskPlace place) { return costOf(boxAt(place)); }));
    });
    return best;
}

Box movedClear(const Level& level, const Box& box, float reach)
{
    std::vector<shapes::PlacedShape> near;
    for (const LevelObject& object : level.objects) {
        if (!isInTheWay(level, object) || !overlaps(object.box, box.grownBy(reach))) continue;
        near.push_back(object.startShape());
    }
    constexpr int steps = 8;
    for (int step = 0; step <= steps; ++step) {
        for (const Vec2 way : {Vec2{0, -1}, {1, 0}, {-1, 0}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}) {
            const Box tried = box.movedBy(way * (reach * static_cast<float>(step) / steps));
            const auto isHit = [&](const shapes::PlacedShape& shape) {
                return shapes::overlaps(shape, shapes::PlacedShape(tried));
            };
            if (std::ranges::none_of(near, isHit)) return tried;
        }
    }
    return box;
}

bool hasGroundBelow(const Level& level, const Box& box)
{
    return std::ranges::any_of(level.objects, [&](const LevelObject& object) {
        return holdsPlayer(level, object) && object.box.x < box.right() && object.box.right() > box.x &&
               object.box.bottom() >= box.bottom();
    });
}

}  // namespace broadscope
