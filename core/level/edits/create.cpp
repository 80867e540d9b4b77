#include "core/level/edits/create.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/level/edits/arrange.h"
#include "core/level/edits/reshape.h"
#include "core/level/roles.h"
#include "core/level/unique_ids.h"

namespace broadscope {
namespace {

Role roleSuggestedBy(const std::string& typeName, bool gravity)
{
    const std::string name = lowerCase(typeName);
    const auto mentions = [&](const auto& words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
    };
    if (mentions(nameList("player", "hero"))) return gravity ? Role::PlatformPlayer : Role::TopDownPlayer;
    if (mentions(nameList("platform", "wall", "ground", "floor", "tile", "solid"))) return Role::Solid;
    if (mentions(nameList("enemy", "mob", "monster"))) return Role::Walker;
    if (mentions(nameList("crate", "barrel"))) return Role::Crate;
    return Role::Still;
}

Role presetFor(const TypeDef& type, bool gravity)
{
    if (!type.role) return roleSuggestedBy(type.name, gravity);
    if (type.role == TypeRole::Player) return gravity ? Role::PlatformPlayer : Role::TopDownPlayer;
    if (type.role == TypeRole::Enemy) return Role::Walker;
    return blocksPlayers(*type.role) ? Role::Solid : Role::Still;
}

LevelObject objectInRole(Role role)
{
    const auto made = [](Vec2 size, BodyKind body, Behaviour behaviour) {
        return LevelObject{.box = Box::at({}, size), .body = body, .behaviour = std::move(behaviour)};
    };
    switch (role) {
    case Role::Solid: return made({96, 16}, BodyKind::Static, {});
    case Role::Crate: return made({32, 32}, BodyKind::Dynamic, {});
    case Role::Walker: return made({24, 24}, BodyKind::Dynamic, {.kind = BehaviourKind::Patrol, .speed = 60});
    case Role::Flyer: return made({24, 24}, BodyKind::None, {.kind = BehaviourKind::Wander, .speed = 60});
    case Role::Chaser:
        return made({24, 24}, BodyKind::Dynamic, {.kind = BehaviourKind::Chase, .speed = 70, .range = 240});
    case Role::PlatformPlayer:
        return made({24, 32}, BodyKind::Dynamic, {.kind = BehaviourKind::PlatformPlayer, .speed = 200, .jump = 104});
    case Role::TopDownPlayer:
        return made({24, 24}, BodyKind::Dynamic, {.kind = BehaviourKind::TopDownPlayer, .speed = 200});
    case Role::Automatic:
    case Role::Still: break;
    }
    return made({16, 16}, BodyKind::None, {});
}

/// Sets up a new type of bullet, and returns the types that it should stop on.
TypeSet introduceBullets(const Level& level, Setup& setup, TypeId bullet, const LevelObject* owner)
{
    TypeSet players;
    TypeSet solid;
    for (const LevelObject& object : level.objects) {
        if (object.behaviour.isPlayer()) players.set(object.type);
        if (object.body == BodyKind::Static) solid.set(object.type);
    }
    // A type that players pass through, such as a ladder, should not stop bullets either.
    for (std::size_t index = 0; index < setup.types.size(); ++index) {
        if (setup.types[index].role && !blocksPlayers(*setup.types[index].role)) solid.set(typeAt(index), false);
    }
    for (const auto& [cell, reaction] : setup.reactions) {
        if (reaction.kind != ReactionKind::Report) continue;
        if (players.contains(cell.first())) solid.set(cell.second(), false);
        if (players.contains(cell.second())) solid.set(cell.first(), false);
    }
    setup[bullet].swept = true;
    if (!setup[bullet].colour) setup[bullet].colour = Colour{0xf2, 0xf4, 0xf7};
    for (std::size_t index = 0; index < setup.types.size(); ++index) {
        const TypeId type = typeAt(index);
        const Role role = roleSuggestedBy(setup[type].name, true);
        if (role == Role::Solid) solid.set(type);
        const bool friendly = owner != nullptr ? type == owner->type : players.contains(type);
        if (type != bullet && !friendly) setup.matrix.set({bullet, type}, true);
        if (friendly) solid.set(type, false);
    }
    return solid;
}

}  // namespace

std::optional<Diagnostic> objectLimitError(const Level& level, std::size_t more)
{
    if (level.slotCount() + more <= limits::objects) return std::nullopt;
    return Diagnostic{.cause = "The level would go past the limit of " + counted(limits::objects, "object") + '.'};
}

Level starterLevel()
{
    Level level;
    Setup& setup = level.setup;
    setup.space = {{0, 0, 896, 640}, Edges::Bounce};
    setup.gravity = {0, 1400};
    setup.types = {{.name = "player"},
                   {.name = "enemy"},
                   {.name = "coin"},
                   {.name = "platform", .colour = Colour{0x6b, 0x77, 0x8c}}};
    const TypeId player = typeAt(0);
    const TypeId enemy = typeAt(1);
    const TypeId coin = typeAt(2);
    const TypeId platform = typeAt(3);
    for (const TypePair cell : {TypePair(player, enemy), {player, coin}, {player, platform}, {enemy, platform}})
        setup.matrix.set(cell, true);
    return level;
}

LevelObject newObject(const Level& level, TypeId type, Role role)
{
    if (role == Role::Automatic) {
        const auto newest = std::find_if(level.objects.rbegin(), level.objects.rend(),
                                         [&](const LevelObject& object) { return object.type == type; });
        if (newest != level.objects.rend()) {
            // A click should not copy a huge object, such as a floor as wide as the world.
            const bool huge = std::max(newest->box.width, newest->box.height) > 128;
            LevelObject copy{.type = type,
                             .box = huge ? objectInRole(Role::Solid).box : newest->box,
                             .velocity = newest->velocity,
                             .body = newest->body,
                             .behaviour = newest->behaviour,
                             .spin = newest->spin,
                             .oneWay = newest->oneWay};
            copy.setShape(huge ? TrueShape() : newest->trueShape, newest->pose);
            return copy;
        }
        role = presetFor(level.setup[type], level.setup.gravity != Vec2{});
    }
    LevelObject object = objectInRole(role);
    object.type = type;
    return object;
}

Result<Addition> addObjects(const Level& level, const LevelObject& model, std::span<const Box> boxes)
{
    if (const auto error = objectLimitError(level, boxes.size())) return *error;
    UniqueIds ids(level);
    Addition addition;
    for (const Box& box : boxes) {
        LevelObject object = placedAt(model, {.box = box});
        object.key = keyAt(level.keysUsed + addition.keys.size());
        object.id = ids.takeNumbered(level.setup[model.type].name);
        addition.edit.put(object);
        addition.keys.push_back(object.key);
    }
    return addition;
}

Result<Addition> splitShapes(const Level& level, std::span<const LevelObject> objects)
{
    std::size_t more = 0;
    for (const LevelObject& object : objects) more += std::max<std::size_t>(object.trueShape.parts().size(), 1) - 1;
    if (more == 0) return Diagnostic{.cause = "Nothing selected has more than one piece."};
    if (const auto error = objectLimitError(level, more)) return *error;
    UniqueIds ids(level);
    Addition addition;
    std::size_t keysUsed = level.keysUsed;
    for (const LevelObject& whole : objects) {
        const std::span<const ShapePart> parts = whole.trueShape.parts();
        if (parts.size() < 2) continue;
        LevelObject piece = whole;
        for (const ShapePart& part : parts) {
            if (&part != parts.data()) {
                piece.key = keyAt(keysUsed++);
                piece.id = ids.take(whole.id);
                forgetSource(piece);
            }
            piece.setShape(TrueShape(part), whole.pose);
            moveOrigin(piece, tidied(piece.box.centre()));
            addition.edit.put(piece);
            addition.keys.push_back(piece.key);
        }
    }
    return addition;
}

void forgetSource(LevelObject& object)
{
    object.source.reset();
    object.guessed.reset();
    std::erase_if(object.extras, [](const Extra& extra) { return extra.within == "source"; });
}

Result<Addition> scatterObjects(const Level& level, TypeId type, const Box& region, const Scatter& scatter)
{
    if (const auto error = objectLimitError(level, scatter.count)) return *error;
    Random random(scatter.seed);
    // Whole pixels keep the saved level readable.
    const auto whole = [&](float low, float high) { return std::round(random.between(low, high)); };
    std::vector<Box> boxes;
    for (std::size_t i = 0; i < scatter.count; ++i) {
        const float side = whole(scatter.smallest, scatter.largest);
        boxes.push_back({region.x + whole(0, std::max(0.0F, region.width - side)),
                         region.y + whole(0, std::max(0.0F, region.height - side)), side, side});
    }
    Result<Addition> addition = addObjects(level, {.type = type}, boxes);
    for (auto& change : addition->edit.objects) {
        const float speed = random.between(scatter.slowest, scatter.fastest);
        const Vec2 velocity = turned({speed, 0}, random.between(0, 360));
        change.second.value().velocity = withinLimits(Vec2{std::round(velocity.x), std::round(velocity.y)});
    }
    return addition;
}

Result<Addition> addWeapon(const Level& level, std::optional<Key> owner, Vec2 at)
{
    Setup setup = level.setup;
    const LevelObject* holder = owner ? level.find(*owner) : nullptr;
    Weapon weapon{.key = keyAt(level.keysUsed), .id = UniqueIds(level).takeForWeapon("gun"), .velocity = {480, 0}};
    if (const auto error = objectLimitError(level, weapon.pool.capacity)) return *error;
    if (holder != nullptr) {
        weapon.owner = owner;
        weapon.aim = Aim::Facing;
    } else {
        weapon.at = withinLimits(at);
    }
    weapon.trigger.every = holder != nullptr && holder->behaviour.isPlayer() ? 0 : 20;
    if (setup.space.wraps()) weapon.pool.lifetime = 90;

    if (setup.weapons.empty()) {
        const auto bullet = setup.ensureType("bullet");
        if (!bullet)
            return Diagnostic{.cause = "There is no room for a bullet type: the limit is " +
                                       counted(limits::types, "type") + '.'};
        weapon.pool.type = *bullet;
        Setup introduced = setup;
        weapon.pool.stopsOn = introduceBullets(level, introduced, *bullet, holder);
        if (!setup.matrix.interactsWithAny(*bullet)) setup = std::move(introduced);
    } else {
        weapon.pool.type = setup.weapons.back().pool.type;
        // The new weapon stops on what any similar weapon stops on, because each one may leave out its own owner's
        // type.
        for (std::size_t type = 0; type < setup.types.size(); ++type) {
            const auto stopsOnIt = [&](const Weapon& other) {
                return other.pool.type == weapon.pool.type && other.pool.stopsOn.contains(typeAt(type));
            };
            weapon.pool.stopsOn.set(typeAt(type), std::ranges::any_of(setup.weapons, stopsOnIt));
        }
        if (holder != nullptr) weapon.pool.stopsOn.set(holder->type, false);
    }
    setup.weapons.push_back(weapon);
    return Addition{{.setup = std::move(setup)}, {weapon.key}};
}

}  // namespace broadscope
