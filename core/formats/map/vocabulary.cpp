#include "core/formats/map/vocabulary.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace broadscope {
namespace {

struct Vocabulary {
    Meaning meaning = Meaning::None;
    std::string_view words;  ///< In the singular, with a space before and after each.
};

/// One of these anywhere in a name decides it, and the earliest row wins.
constexpr std::array decisiveWords{
    Vocabulary{Meaning::NotSolid, " nonblocking nonsolid notsolid noncolliding noncollidable noncollision nocollision "
                                  "nocollide nocollider noclip noblock unblocked passable walkable fake empty air "},
    Vocabulary{Meaning::OneWay, " oneway jumpthrough jumpthru passthrough fallthrough dropthrough semisolid onesided "},
    Vocabulary{Meaning::Blocking, " blocking "},
    Vocabulary{Meaning::Scenery, " background bg back backdrop foreground fg front decor decoration deco decal detail "
                                 "sky cloud shadow shading parallax far overlay overhead above over below behind "
                                 "fringe roof canopy light lighting fog scenery cosmetic visual effect fx "},
    Vocabulary{Meaning::Hazard, " hazard spike lava acid kill killzone killer death deadly lethal danger dangerous "
                                "damage trap saw thorn poison donttouch dontouch pit abyss hurt "},
};

/// Among these, the last word of a name decides, as "CoinBlock" is a block and "DoorKey" is a key.
constexpr std::array nounWords{
    Vocabulary{Meaning::Ladder, " ladder rope vine climb climbable "},
    Vocabulary{Meaning::Enemy, " enemy mob monster boss zombie slime skeleton goblin orc bat ghost spider snake goomba "
                               "koopa turtle turret foe baddie badguy creature lizard rat bee wolf demon "},
    Vocabulary{Meaning::Door, " door doorway portal warp teleport teleporter gate entrance transition stair "},
    Vocabulary{Meaning::Goal, " goal exit finish flag flagpole levelend endlevel nextlevel win victory "},
    Vocabulary{Meaning::Pickup, " pickup coin gem diamond star key item collectible collectable loot treasure chest "
                                "potion heart health ammo weapon sword gun shotgun powerup bonus fruit cherry apple "
                                "gold money ring crystal jewel mushroom food orb book "},
    Vocabulary{Meaning::Blocking, " collision collider collide collidable colliding solid blocker blocked obstacle "
                                  "barrier boundary impassable unwalkable unpassable "},
    Vocabulary{Meaning::Wall, " wall block brick pipe crate barrel ceiling slope ramp "},
    Vocabulary{Meaning::Platform, " platform ledge "},
    Vocabulary{Meaning::Ground, " ground floor terrain land grass dirt sand path road carpet bridge "},
    Vocabulary{Meaning::Obstacle, " tree rock boulder fence house building cliff mountain hill bush hedge furniture "
                                  "pillar column "},
    Vocabulary{Meaning::Water, " water liquid sea ocean river lake "},
    Vocabulary{Meaning::Marker, " camera checkpoint waypoint patrol npc sign switch button lever hitbox hurtbox shop "},
};

/// These decide only a name that has no other known word.
constexpr std::array weakWords{
    Vocabulary{Meaning::Marker, " trigger sensor zone area region marker spawner event "},
};

constexpr std::string_view playerWords = " player hero avatar protagonist ";
constexpr std::string_view startWords = " start starting spawn entry origin ";
/// Words that can stand beside those two kinds without changing what is meant.
constexpr std::string_view fillerWords = " point pos position location spot place marker main the my entity object "
                                         "character char body level one first default initial d layer moving ";

bool isListed(std::string_view word, std::string_view list)
{
    for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
        if (at > 0 && list[at - 1] == ' ' && list[at + word.size()] == ' ') return true;
    }
    return false;
}

template <std::size_t Rows>
Meaning lookUp(std::string_view word, const std::array<Vocabulary, Rows>& table)
{
    const auto row = std::ranges::find_if(table, [&](const Vocabulary& each) { return isListed(word, each.words); });
    return row != table.end() ? row->meaning : Meaning::None;
}

bool isKnown(std::string_view word)
{
    return lookUp(word, decisiveWords) != Meaning::None || lookUp(word, nounWords) != Meaning::None ||
           lookUp(word, weakWords) != Meaning::None || isListed(word, playerWords) || isListed(word, startWords) ||
           isListed(word, fillerWords);
}

std::string singular(const std::string& word)
{
    if (word.size() < 3 || !word.ends_with('s') || word.ends_with("ss") || isKnown(word)) return word;
    std::string plain = word.substr(0, word.size() - 1);
    if (isKnown(plain)) return plain;
    if (word.ends_with("ies")) return word.substr(0, word.size() - 3) + 'y';
    return word.ends_with("hes") || word.ends_with("sses") ? word.substr(0, word.size() - 2) : plain;
}

/// Adds a word. One such as "playerspawn", which is two known words run together, is added as those two.
void addWord(std::vector<std::string>& words, const std::string& written)
{
    constexpr std::size_t shortest = 3;
    constexpr std::size_t longest = 32;
    const std::string word = singular(written);
    for (std::size_t cut = shortest; cut + shortest <= word.size() && word.size() < longest && !isKnown(word); ++cut) {
        if (!isKnown(word.substr(0, cut)) || !isKnown(word.substr(cut))) continue;
        words.insert(words.end(), {word.substr(0, cut), word.substr(cut)});
        return;
    }
    words.push_back(word);
}

/// Returns the words, each followed by itself joined to the one and the two before it.
std::vector<std::string> withCompounds(const std::vector<std::string>& words)
{
    std::vector<std::string> all;
    for (std::size_t index = 0; index < words.size(); ++index) {
        all.push_back(words[index]);
        for (std::size_t back = 1; back <= std::min<std::size_t>(index, 2); ++back)
            all.push_back(words[index - back] + all.back());
    }
    return all;
}

Meaning asPlayer(const std::vector<std::string>& words)
{
    const auto has = [&](std::string_view list) {
        return std::ranges::count_if(words, [&](const std::string& word) { return isListed(word, list); });
    };
    if (has(playerWords) + has(startWords) + has(fillerWords) < std::ssize(words)) return Meaning::None;
    if (has(startWords) > 0) return Meaning::Start;
    return has(playerWords) > 0 ? Meaning::Player : Meaning::None;
}

}  // namespace

std::vector<std::string> wordsOf(std::string_view name)
{
    constexpr std::size_t mostLetters = 400;
    const auto isCapital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto isSmall = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    name = name.substr(0, mostLetters);
    std::vector<std::string> words;
    std::string word;
    for (std::size_t at = 0; at <= name.size(); ++at) {
        const char letter = at < name.size() ? name[at] : ' ';
        const bool isLetter = isCapital(letter) || isSmall(letter);
        // In "BGTiles" the word ends before the last capital, but in "NPCs" it does not.
        const bool beginsWord =
            isCapital(letter) && !word.empty() &&
            (isSmall(word.back()) || (at + 2 < name.size() && isSmall(name[at + 1]) && isSmall(name[at + 2])));
        if ((!isLetter || beginsWord) && !word.empty()) addWord(words, lowerCase(std::exchange(word, {})));
        if (isLetter) word += letter;
    }
    return words;
}

bool mentions(std::string_view name, std::initializer_list<std::string_view> words)
{
    const std::vector<std::string> own = withCompounds(wordsOf(name));
    return std::ranges::find_first_of(own, words) != own.end();
}

Meaning meaningOf(std::string_view name)
{
    const std::vector<std::string> plain = wordsOf(name);
    if (const Meaning player = asPlayer(plain); player != Meaning::None) return player;
    const std::vector<std::string> words = withCompounds(plain);
    if (mentions(name, {"nonwalkable", "notwalkable", "nonpassable", "notpassable"})) return Meaning::Blocking;
    for (const Vocabulary& row : decisiveWords) {
        if (std::ranges::any_of(words, [&](const std::string& word) { return isListed(word, row.words); }))
            return row.meaning;
    }
    Meaning found = Meaning::None;
    for (const std::string& word : words) {
        const Meaning noun = lookUp(word, nounWords);
        // An "EnemyWall" or a "CameraBlocker" is not in the player's way, and a "LadderCollider" is a ladder.
        const bool isForOthers = found == Meaning::Enemy || found == Meaning::Marker;
        if (isForOthers && (noun == Meaning::Blocking || noun == Meaning::Wall)) return Meaning::Marker;
        const bool onlyQualifies = noun == Meaning::Blocking && found >= Meaning::Ladder && found <= Meaning::Pickup;
        if (noun != Meaning::None && !onlyQualifies) found = noun;
    }
    const auto isWeak = [](const std::string& word) { return lookUp(word, weakWords) != Meaning::None; };
    return found == Meaning::None && std::ranges::any_of(words, isWeak) ? Meaning::Marker : found;
}

std::string withoutNumber(std::string_view name)
{
    const std::size_t last = name.find_last_not_of("0123456789 _-#()");
    return std::string(name.substr(0, last == std::string_view::npos ? 0 : last + 1));
}

}  // namespace broadscope
