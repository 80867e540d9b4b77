#include "core/formats/map/guesses.h"

#include "core/base/enum_names.h"
#include "core/base/text.h"

#include <algorithm>
#include <sstream>

namespace broadscope {
namespace {

bool hasWordOf(std::string_view name, std::span<const std::string_view> wanted)
{
    std::string spaced;
    char before = ' ';
    for (const char letter : name) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        if (capital && before >= 'a' && before <= 'z') spaced += ' ';
        spaced += capital || (letter >= 'a' && letter <= 'z') ? letter : ' ';
        before = letter;
    }
    std::istringstream words(lowerCase(spaced));
    for (std::string word; words >> word;) {
        if (word.ends_with('s')) word.pop_back();
        if (std::ranges::find(wanted, word) != wanted.end()) return true;
    }
    return false;
}

}  // namespace

bool nameSuggestsSolid(std::string_view name)
{
    constexpr auto words = nameList("solid", "collision", "collider", "collide", "wall", "ground", "floor", "platform",
                                    "terrain", "block", "obstacle", "slope", "ramp");
    return hasWordOf(name, words) && !nameSuggestsScenery(name) && !nameSuggestsPassable(name);
}

bool nameSuggestsPassable(std::string_view name)
{
    return hasWordOf(name, nameList("ladder", "water", "lava", "rope", "vine", "spike", "trigger", "zone", "hazard",
                                    "background", "decor", "decoration", "liquid", "acid"));
}

bool nameSuggestsFloor(std::string_view name)
{
    return hasWordOf(name, nameList("ground", "floor", "terrain"));
}

bool nameSuggestsScenery(std::string_view name)
{
    return hasWordOf(name, nameList("background", "bg", "back", "foreground", "fg", "decor", "decoration", "deco",
                                    "detail", "sky", "cloud", "shadow", "parallax", "far"));
}

bool isPlayerName(std::string_view name)
{
    return lowerCase(name) == "player" || lowerCase(name) == "hero";
}

}  // namespace broadscope
