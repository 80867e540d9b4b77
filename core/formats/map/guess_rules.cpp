#include "core/formats/map/guess_rules.h"

#include "core/formats/map/evidence.h"
#include "core/level/roles.h"

#include <utility>

namespace broadscope {
namespace {

using Physics = KindFacts::Physics;
using Ruling = std::optional<TypeRole>;

/// One kind, as the rules see it.
struct Subject {
    const KindFacts& facts;
    Meaning own;
    const LayerEvidence& layer;
    const MapEvidence& map;
    bool isCells;
    bool isArt;
    bool isSide;
    std::size_t count;
    bool trustsSceneryLayers;

    [[nodiscard]] bool isNamed() const { return !facts.className.empty() || !facts.objectName.empty(); }
    /// Returns its layer's meaning, unless that may be about other things on the layer.
    [[nodiscard]] Meaning byLayer() const { return layer.isMixed && isNamed() ? Meaning::None : layer.meaning; }
    [[nodiscard]] TypeRole harmless() const
    {
        const bool isDrawn = isCells ? !facts.isIntGrid : facts.hasSprite && facts.className.empty();
        return isDrawn ? TypeRole::Scenery : TypeRole::Marker;
    }
    [[nodiscard]] bool isStoodOn(Meaning meaning) const
    {
        return meaning == Meaning::Wall || (isSide && (meaning == Meaning::Platform || meaning == Meaning::Ground));
    }
};

constexpr Ruling when(bool condition, TypeRole role)
{
    return condition ? Ruling(role) : std::nullopt;
}

/// Returns the role that a word stands for by itself. What is marked solid is not climbed, entered or collected.
Ruling roleMeant(const Subject& it, Meaning meaning)
{
    const bool mayPass = it.facts.saysSolid != true && it.facts.physics != Physics::Static;
    switch (meaning) {
    case Meaning::Hazard: return TypeRole::Hazard;
    case Meaning::OneWay: return it.isSide ? TypeRole::OneWay : TypeRole::Marker;
    case Meaning::Enemy: return TypeRole::Enemy;
    case Meaning::Ladder: return when(mayPass, TypeRole::Ladder);
    case Meaning::Door: return when(mayPass, TypeRole::Door);
    case Meaning::Goal: return when(mayPass, TypeRole::Goal);
    case Meaning::Pickup: return when(mayPass, TypeRole::Pickup);
    default: return std::nullopt;
    }
}

bool meansPlayer(Meaning meaning)
{
    return meaning == Meaning::Player || meaning == Meaning::Start;
}

/// The rules run in three rounds. Each later round knows what the earlier ones have found to be solid.
enum class Round : std::uint8_t { Said, Suggested, LastResort };

struct RoleRule {
    Round round;
    std::string_view reason;
    Ruling (*decide)(const Subject& it);
};

/// The first rule that gives a verdict decides a kind's role. What a map states comes before what is guessed.
// clang-format off
constexpr RoleRule roleRules[] = {
    {Round::Said, "the scene gives it no collision",
     [](const Subject& it) { return when(it.facts.physics == Physics::None, TypeRole::Scenery); }},
    {Round::Said, "its layer is named like scenery", [](const Subject& it) {
         const bool isSceneryLayer = it.layer.meaning == Meaning::Scenery || it.facts.scrolls;
         const bool isOverruled = it.facts.physics != Physics::Unstated || it.facts.layerSaysSolid == true ||
                                  (!it.trustsSceneryLayers && (it.facts.saysSolid == true || it.facts.hasShapes));
         return when(it.isCells && isSceneryLayer && !isOverruled, TypeRole::Scenery); }},
    {Round::Said, "its properties say so", [](const Subject& it) { return it.facts.statedRole; }},
    {Round::Said, "it is named like the player or its start", [](const Subject& it) {
         const bool isEnemySpawn = it.own == Meaning::Start && it.layer.meaning == Meaning::Enemy;
         return when((meansPlayer(it.own) && !isEnemySpawn) || (!it.isNamed() && meansPlayer(it.layer.meaning)), TypeRole::Player); }},
    {Round::Said, "its name says so", [](const Subject& it) { return roleMeant(it, it.own); }},
    {Round::Said, "it is a static body",
     [](const Subject& it) { return when(it.facts.physics == Physics::Static && it.layer.meaning != Meaning::Hazard, TypeRole::Solid); }},
    {Round::Said, "its layer's name says so", [](const Subject& it) {
         const bool hasOwnWord = it.own != Meaning::None && it.own != Meaning::Start && it.own != Meaning::Water;
         return hasOwnWord ? Ruling() : roleMeant(it, it.layer.meaning); }},
    {Round::Said, "it is a character, and is not the player",
     [](const Subject& it) { return when(it.facts.physics == Physics::Character && it.own != Meaning::Platform, TypeRole::Enemy); }},
    {Round::Said, "it is an area", [](const Subject& it) { return when(it.facts.physics == Physics::Area, TypeRole::Marker); }},
    {Round::Said, "it is a body", [](const Subject& it) { return when(it.facts.physics != Physics::Unstated, TypeRole::Solid); }},
    {Round::Said, "it is only a point", [](const Subject& it) { return when(it.facts.isPoint, TypeRole::Marker); }},
    {Round::Said, "a property says that it is not solid",
     [](const Subject& it) { return when(!it.facts.saysSolid.value_or(it.facts.layerSaysSolid.value_or(true)), it.harmless()); }},
    {Round::Said, "it is called a platform, beside other solid things", [](const Subject& it) {
         return when(it.isSide && it.own == Meaning::Platform && it.layer.hasPlainSolid && it.facts.saysSolid != true, TypeRole::OneWay); }},
    {Round::Said, "a property says that it is solid",
     [](const Subject& it) { return when(it.facts.saysSolid == true || it.facts.layerSaysSolid == true, TypeRole::Solid); }},
    {Round::Said, "it is named as not solid",
     [](const Subject& it) { return when(it.own == Meaning::NotSolid || it.layer.meaning == Meaning::NotSolid, it.harmless()); }},
    {Round::Said, "it is named like scenery", [](const Subject& it) {
         const bool isSceneryLayer = it.layer.meaning == Meaning::Scenery || it.facts.scrolls;
         return when(it.own == Meaning::Scenery || (isSceneryLayer && it.facts.hasSprite), TypeRole::Scenery); }},
    {Round::Said, "it is named like something that only marks a place",
     [](const Subject& it) { return when(it.own == Meaning::Marker || (it.own == Meaning::Water && it.isSide), TypeRole::Marker); }},
    {Round::Said, "it is named like something solid",
     [](const Subject& it) { return when(it.own == Meaning::Blocking || it.isStoodOn(it.own), TypeRole::Solid); }},
    {Round::Said, "it is a floor, seen from above", [](const Subject& it) {
         const bool isFloor = it.own == Meaning::Ground || (it.facts.isIntGrid && !it.isNamed() && it.layer.meaning == Meaning::Ground);
         return when(!it.isSide && isFloor && !it.facts.hasShapes, TypeRole::Scenery); }},
    {Round::Said, "its tile has collision shapes", [](const Subject& it) { return when(it.facts.hasShapes, TypeRole::Solid); }},
    {Round::Said, "another value of its IntGrid is the one called solid",
     [](const Subject& it) { return when(it.facts.isIntGrid && it.layer.namesSolid && it.own == Meaning::None, TypeRole::Marker); }},
    {Round::Said, "its layer is named as collision",
     [](const Subject& it) { return when(it.byLayer() == Meaning::Blocking, TypeRole::Solid); }},
    {Round::Said, "another IntGrid layer is the one named as collision", [](const Subject& it) {
         return when(it.facts.isIntGrid && it.map.hasCollisionGrid() && it.layer.meaning != Meaning::Platform, TypeRole::Marker); }},
    {Round::Said, "it is an IntGrid value",
     [](const Subject& it) { return when(it.facts.isIntGrid && it.layer.meaning != Meaning::Marker && (it.layer.meaning != Meaning::Water || !it.isSide), TypeRole::Solid); }},
    {Round::Said, "others on its layer are marked solid, and it is not",
     [](const Subject& it) { return when(it.layer.marksSolid, it.harmless()); }},
    {Round::Said, "its layer is named like something solid",
     [](const Subject& it) { return when(!it.isCells && it.isStoodOn(it.byLayer()), TypeRole::Solid); }},
    {Round::Said, "its layer marks only what is not solid",
     [](const Subject& it) { return when(it.isCells && it.layer.marksNotSolid, TypeRole::Solid); }},

    {Round::Suggested, "it is a plain shape, and nothing else is solid", [](const Subject& it) {
         const bool isPlain = !it.isCells && !it.facts.hasSprite && !it.isNamed() && it.layer.meaning == Meaning::None;
         return when(isPlain && it.count >= 3 && !it.map.hasCollision(), TypeRole::Solid); }},
    {Round::Suggested, "its layer fills the map",
     [](const Subject& it) { return when(it.isCells && it.layer.fillsMap, TypeRole::Scenery); }},
    {Round::Suggested, "its layer is named like something solid", [](const Subject& it) {
         const bool isDressing = it.layer.isOverruled || (it.isArt && it.map.hasCollision());
         return when(it.isCells && it.isStoodOn(it.layer.meaning) && !isDressing, TypeRole::Solid); }},
    {Round::Suggested, "it is water, seen from the side",
     [](const Subject& it) { return when(it.isSide && it.layer.meaning == Meaning::Water, TypeRole::Marker); }},
    {Round::Suggested, "the map says elsewhere what is solid",
     [](const Subject& it) { return when(it.isCells && it.map.hasCollision(), it.harmless()); }},
    {Round::Suggested, "it is a floor, seen from above",
     [](const Subject& it) { return when(it.isCells && !it.isSide && it.layer.meaning == Meaning::Ground, TypeRole::Scenery); }},
    {Round::Suggested, "it is named like an obstacle, seen from above", [](const Subject& it) {
         const Meaning meaning = it.own != Meaning::None ? it.own : it.layer.meaning;
         return when(!it.isSide && !it.map.hasCollision() && (meaning == Meaning::Obstacle || meaning == Meaning::Water), TypeRole::Solid); }},

    {Round::LastResort, "nothing else in the map is solid", [](const Subject& it) {
         const bool isFloor = !it.isSide && it.layer.isLowest;
         return when(it.isCells && !it.map.hasSolid() && !isFloor && it.layer.meaning != Meaning::Marker, TypeRole::Solid); }},
    {Round::LastResort, "nothing says that it collides", [](const Subject& it) { return Ruling(it.harmless()); }},
};
// clang-format on

/// A map, as the rules for its view see it.
struct Outlook {
    const Map& map;
    const MapEvidence& evidence;
    const LayoutEvidence& layout;
    KindRoles roles;

    [[nodiscard]] bool has(TypeRole role) const { return std::ranges::count(roles, role) > 0; }

    template <typename Test>
    [[nodiscard]] bool hasKind(Test test) const
    {
        for (std::size_t kind = 0; kind < map.kinds.size(); ++kind) {
            if (test(map.kinds[kind], evidence.layerOf(kind))) return true;
        }
        return false;
    }

    [[nodiscard]] bool names(std::initializer_list<std::string_view> words) const
    {
        return std::ranges::any_of(map.kinds, [&](const Map::Kind& kind) {
            return mentions(kind.usual.layer + ' ' + kind.usual.name, words);
        });
    }
};

struct ViewRule {
    MapView view;
    int weight;
    std::string_view reason;
    bool (*holds)(const Outlook& it);
};

/// Every rule that holds adds its weight to its view, and the heavier view wins. A tie goes to the side view.
// clang-format off
constexpr ViewRule viewRules[] = {
    {MapView::Side, 200, "the game's own files say so", [](const Outlook& it) { return it.map.statedView == MapView::Side; }},
    {MapView::Top, 200, "the game's own files say so", [](const Outlook& it) { return it.map.statedView == MapView::Top; }},
    {MapView::Top, 100, "it is isometric or hexagonal", [](const Outlook& it) { return it.map.seenFromAbove; }},
    {MapView::Side, 6, "it is called a platformer",
     [](const Outlook& it) { return mentions(it.map.titles, {"platformer", "sidescroller", "sideview"}); }},
    {MapView::Top, 6, "it is called top-down", [](const Outlook& it) { return mentions(it.map.titles, {"topdown", "rpg", "overworld"}); }},
    {MapView::Side, 5, "it has platforms", [](const Outlook& it) { return it.has(TypeRole::OneWay) || it.names({"platform"}); }},
    {MapView::Side, 3, "it has ladders", [](const Outlook& it) { return it.has(TypeRole::Ladder); }},
    {MapView::Side, 2, "it has spikes or springs",
     [](const Outlook& it) { return it.names({"spike", "saw", "spring", "jump", "bouncer", "trampoline"}); }},
    {MapView::Side, 3, "it has a sky or parallax", [](const Outlook& it) {
         return it.names({"sky", "cloud", "parallax"}) ||
                std::ranges::any_of(it.map.art->layers, [](const Art::Layer& layer) { return layer.parallax != Vec2{1, 1}; }); }},
    {MapView::Top, 4, "a floor fills it beneath everything", [](const Outlook& it) {
         return it.hasKind([](const Map::Kind& /*kind*/, const LayerEvidence& layer) {
             return layer.fillsMap && layer.isLowest && layer.meaning != Meaning::Scenery; }); }},
    {MapView::Top, 3, "a layer that fills it is called ground or floor", [](const Outlook& it) {
         return it.hasKind([](const Map::Kind& /*kind*/, const LayerEvidence& layer) {
             return layer.fillsMap && layer.meaning == Meaning::Ground; }); }},
    {MapView::Top, 2, "it has roofs, paths, fences or layers above the player",
     [](const Outlook& it) { return it.names({"roof", "aboveplayer", "belowplayer", "fringe", "fence", "road", "furniture", "npc"}); }},
    {MapView::Top, 3, "nothing in it is solid", [](const Outlook& it) { return !it.layout.hasSolid; }},
    {MapView::Side, 4, "its characters stand on solid ground", [](const Outlook& it) {
         return it.layout.standing * 2 >= it.layout.standers && it.layout.standing > 2 * it.layout.hanging; }},
    {MapView::Top, 4, "its characters would hang in the air",
     [](const Outlook& it) { return it.layout.standers >= 3 && it.layout.standing * 4 <= it.layout.standers; }},
    {MapView::Side, 3, "the player starts on solid ground", [](const Outlook& it) { return it.layout.startHeight == 0.0F; }},
    {MapView::Side, 3, "its doors stand on solid ground", [](const Outlook& it) { return it.layout.standingDoors * 2 > it.layout.doors; }},
    {MapView::Top, 2, "the player would start high above the ground", [](const Outlook& it) { return it.layout.startHeight > 4; }},
    {MapView::Top, 3, "there would be no ground under the start",
     [](const Outlook& it) { return std::isinf(it.layout.startHeight.value_or(0)); }},
    {MapView::Side, 4, "it is solid at the bottom and open at the top",
     [](const Outlook& it) { return it.layout.bottomRows > 0.5F && it.layout.topRow < it.layout.bottomRows - 0.4F; }},
    {MapView::Side, 2, "it has far more floors than walls", [](const Outlook& it) { return it.layout.floorShare > 0.62F; }},
};
// clang-format on

std::vector<RoleGuess> applyRoleRules(const Map& map, MapView view, bool trustsSceneryLayers)
{
    MapEvidence evidence(map);
    std::vector<RoleGuess> guesses(map.kinds.size());
    std::vector<Ruling> roles(map.kinds.size());
    Round round = Round::Said;
    for (const RoleRule& rule : roleRules) {
        if (std::exchange(round, rule.round) != rule.round) evidence.learn(roles);
        for (std::size_t index = 0; index < roles.size(); ++index) {
            if (roles[index]) continue;
            const Map::Kind& kind = map.kinds[index];
            roles[index] =
                rule.decide({kind.facts, evidence.meaningOfKind(index), evidence.layerOf(index), evidence,
                             kind.usual.cells, kind.isArt, view == MapView::Side, kind.count, trustsSceneryLayers});
            guesses[index] = {roles[index].value_or(TypeRole::Marker), rule.reason};
        }
    }
    return guesses;
}

}  // namespace

ViewGuess guessView(const Map& map)
{
    std::vector<Ruling> roles;
    for (const RoleGuess& guess : guessRoles(map, MapView::Side)) roles.emplace_back(guess.role);
    const MapEvidence evidence(map);
    const LayoutEvidence layout(map, roles);
    std::array<int, 2> weights{};
    std::array<std::string, 2> reasons;
    for (const ViewRule& rule : viewRules) {
        if (!rule.holds({map, evidence, layout, roles})) continue;
        const auto side = static_cast<std::size_t>(rule.view);
        constexpr int conclusive = 100;
        if (weights.at(side) < conclusive) (reasons.at(side) += reasons.at(side).empty() ? "" : "; ") += rule.reason;
        weights.at(side) += rule.weight;
    }
    if (weights[1] > weights[0]) return {MapView::Top, reasons[1]};
    return {MapView::Side, reasons[0].empty() ? "nothing suggests a view from above" : reasons[0]};
}

std::vector<RoleGuess> guessRoles(const Map& map, MapView view)
{
    std::vector<RoleGuess> guesses = applyRoleRules(map, view, true);
    // A game may keep all its collision on a layer called "Foreground".
    const bool hasSolid = std::ranges::any_of(guesses, blocksPlayers, &RoleGuess::role);
    return hasSolid ? guesses : applyRoleRules(map, view, false);
}

int rankAsStart(const Map::Kind& kind)
{
    const std::string words =
        kind.facts.className + ' ' + kind.facts.objectName + (kind.usual.name.empty() ? ' ' + kind.usual.layer : "");
    if (kind.facts.physics == Physics::Character || kind.facts.physics == Physics::Rigid) return 3;
    if (mentions(words, {"player", "hero"})) return 2;
    return mentions(words, {"start"}) ? 1 : 0;
}

}  // namespace broadscope
