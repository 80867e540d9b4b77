#include "core/formats/map/map_player.h"

#include "core/base/text.h"
#include "core/formats/map/free_spot.h"
#include "core/formats/map/shape_maker.h"

namespace broadscope {
namespace {

/// Games give a top-down player a smaller body than its picture, so that it fits through a door one tile wide. The cut
/// corners let it slide into one.
Shape topDownOutline()
{
    return {{{0.35F, 0.15F},
             {0.65F, 0.15F},
             {0.85F, 0.35F},
             {0.85F, 0.65F},
             {0.65F, 0.85F},
             {0.35F, 0.85F},
             {0.15F, 0.65F},
             {0.15F, 0.35F}}};
}

void giveMotion(Level& level, LevelObject& player, const Map& map, MapView view)
{
    // The motion is scaled to the tiles, so that it feels the same with 8 px tiles as with 64 px ones.
    const float unit = std::min(std::max(map.tileSize, player.box.height / 2), 128.0F);
    player.body = BodyKind::Dynamic;
    if (view == MapView::Top) {
        player.behaviour = {.kind = BehaviourKind::TopDownPlayer,
                            .speed = map.playerMotion ? map.playerMotion->speed : 5 * unit};
        if (map.format != LevelFormat::GodotScene && !player.trueShape && !player.guessed &&
            player.box.width > 0.85F * map.tileSize)
            player.shape = topDownOutline();
        return;
    }
    player.behaviour = {.kind = BehaviourKind::PlatformPlayer, .speed = 10 * unit, .jump = 5.5F * unit};
    if (map.playerMotion && map.playerMotion->kind == BehaviourKind::PlatformPlayer)
        player.behaviour = *map.playerMotion;
    level.setup.gravity = {0, player.behaviour.gravityIn(75 * unit)};
    player.behaviour.tuning.timeToTop = 0;
    // A map with no ground under its start uses its bottom edge as the floor.
    level.setup.pits = hasGroundBelow(level, player.box);
}

/// Returns the size of a player that is a little smaller than a tile, or than the object that marks its start.
Vec2 guessedSize(const Map& map, MapView view, const Box& marker)
{
    const float marked = std::min(marker.width, marker.height);
    const float side =
        std::clamp(marked >= map.tileSize && marked <= 2 * map.tileSize ? marked : map.tileSize, 4.0F, 512.0F);
    return {0.7F * side, (view == MapView::Side ? 0.9F : 0.7F) * side};
}

}  // namespace

std::string addMapPlayer(Level& level, const Map& map, const PlayerRequest& request, MapTypes& types, UniqueIds& ids)
{
    const auto best = std::ranges::max_element(request.candidates, {}, &StartCandidate::rank);
    LevelObject* start = best != request.candidates.end() ? &level.objects[indexOf(best->key)] : nullptr;
    const Box marker = start != nullptr ? start->box : Box();
    // A Godot body has its real size, however small.
    const float smallest = map.format == LevelFormat::GodotScene ? 1 : map.tileSize / 4;
    const bool isThePlayer =
        start != nullptr && !best->onlyMarksThePlace && std::min(marker.width, marker.height) >= smallest;
    std::string reason = start != nullptr ? "the player starts at " + inQuotes(start->id) : "";
    if (request.chosenStart) reason = "the player starts where you chose";
    for (const StartCandidate& other : request.candidates) {
        const TypeId type = level.objects[indexOf(other.key)].type;
        if (!isThePlayer || type != start->type) types.makeMarker(type);
    }
    if (isThePlayer) {
        if (request.chosenStart) start->moveBy(*request.chosenStart - marker.centre());
        giveMotion(level, *start, map, request.view);
        return reason;
    }

    if (!request.mayAdd) return "no player is added when every layer is taken as solid";
    const Vec2 size = guessedSize(map, request.view, marker);
    std::optional<Box> box;
    if (request.chosenStart || start != nullptr) {
        box = movedClear(level, Box::around(request.chosenStart.value_or(marker.centre()), size), size.y);
    } else {
        box = findFreeSpot(level, size, request.view);
        reason = "the map marks no start, so the player's place is a guess";
    }
    if (!box || !isWithinCoordinateLimit(*box) || level.objects.size() == limits::objects ||
        level.setup.types.size() == limits::types)
        return "there is no room for a player, so the keys control nothing";
    const Guessed guessed = request.chosenStart || start != nullptr ? Guessed::Size : Guessed::Start;
    const TypeId type = types.typeFor({}, {.type = "player", .as = TypeRole::Player});
    giveMotion(level, level.add({.id = ids.take("player"), .type = type, .box = *box, .guessed = guessed}), map,
               request.view);
    return reason;
}

}  // namespace broadscope
