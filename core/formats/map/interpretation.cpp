#include "core/formats/map/interpretation.h"

#include "core/base/text.h"
#include "core/level/roles.h"

namespace broadscope {
namespace {

constexpr std::string_view chosenByUser = "you chose it";

/// Gives a choice that says only whether it is solid the role that suits that, which is the guess if possible.
KindChoice completed(KindChoice choice, TypeRole guess)
{
    if (choice.as) return choice;
    const bool isLeftOut = guess == TypeRole::Scenery && choice.cells;
    switch (choice.role) {
    case MapRole::Solid: choice.as = blocksPlayers(guess) || guess == TypeRole::Player ? guess : TypeRole::Solid; break;
    case MapRole::Passable: choice.as = blocksPlayers(guess) || isLeftOut ? TypeRole::Marker : guess; break;
    case MapRole::Skipped: choice.as = TypeRole::Scenery; break;
    }
    return choice;
}

const KindChoice* choiceFor(const Map::Kind& kind, const ImportChoices& choices)
{
    const KindChoice* broader = nullptr;
    for (const KindChoice& each : choices.kinds) {
        if (isSameKind(each, kind.usual)) return &each;
        if (!each.as && each.layer == kind.usual.layer && each.cells == kind.usual.cells &&
            each.name == kind.broaderName)
            broader = &each;
    }
    return broader;
}

/// Returns what `--solid` makes of a kind, or nothing if it leaves the kind alone.
std::optional<MapRole> roleBySolidLayers(const Map::Kind& kind, const std::vector<std::string>& solid)
{
    if (std::ranges::count(solid, kind.usual.layer) > 0) return MapRole::Solid;
    if (!kind.usual.cells || solid.empty()) return std::nullopt;
    return !kind.isArt && std::ranges::count(solid, "*") > 0 ? MapRole::Solid : MapRole::Skipped;
}

/// Applies one named role. Returns false if the map has nothing of that name.
bool applyNamedRole(const Map& map, const NamedRole& named, MapInterpretation& result)
{
    const std::string wanted = lowerCase(named.name);
    bool found = false;
    for (std::size_t index = 0; index < map.kinds.size(); ++index) {
        const Map::Kind& kind = map.kinds[index];
        const std::array names{kind.usual.layer, kind.usual.name, kind.facts.className, kind.facts.objectName};
        if (std::ranges::count(names, wanted, [](const std::string& name) { return lowerCase(name); }) == 0) continue;
        KindChoice choice = withRole(result.kinds[index], named.role);
        choice.type = kind.usual.type;
        result.kinds[index] = choice;
        result.reasons[index] = chosenByUser;
        std::erase_if(result.choices.kinds, [&](const KindChoice& each) { return isSameKind(each, choice); });
        result.choices.kinds.push_back(choice);
        found = true;
    }
    for (const Map::Tile& tile : map.tiles) {
        if (lowerCase(tile.tileset) + ':' + std::to_string(tile.id) != wanted) continue;
        result.choices.tiles.push_back({tile.tileset, tile.id, named.role});
        found = true;
    }
    return found;
}

}  // namespace

MapInterpretation interpretMap(const Map& map, const ImportChoices& choices)
{
    MapInterpretation result{choices.view ? ViewGuess{*choices.view, std::string(chosenByUser)} : guessView(map)};
    const std::vector<RoleGuess> guesses = guessRoles(map, result.view.view);
    for (std::size_t index = 0; index < map.kinds.size(); ++index) {
        const Map::Kind& kind = map.kinds[index];
        KindChoice choice = kind.usual;
        const KindChoice* chosen = choiceFor(kind, choices);
        const std::optional<MapRole> byLayer = roleBySolidLayers(kind, choices.solid);
        if (chosen != nullptr) {
            choice = {choice.layer, choice.name, choice.cells, chosen->role, chosen->type, chosen->as};
        } else if (byLayer) {
            choice.role = *byLayer;
        } else {
            choice = withRole(choice, guesses[index].role);
        }
        result.kinds.push_back(completed(choice, guesses[index].role));
        result.reasons.push_back(chosen != nullptr || byLayer ? chosenByUser : guesses[index].reason);
    }
    result.choices = choices;
    result.choices.roles.clear();
    for (const NamedRole& named : choices.roles) {
        if (named.name.empty() || !applyNamedRole(map, named, result)) result.unknownNames.push_back(named.name);
    }
    return result;
}

KindChoice withRole(KindChoice choice, TypeRole role)
{
    choice.as = role;
    choice.role = blocksPlayers(role) ? MapRole::Solid : MapRole::Passable;
    if (choice.cells && role == TypeRole::Scenery) choice.role = MapRole::Skipped;
    return choice;
}

bool isSameKind(const KindChoice& a, const KindChoice& b)
{
    return a.layer == b.layer && a.name == b.name && a.cells == b.cells;
}

}  // namespace broadscope
