#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

/// The English words that designers name things with, and what they mean by them.
namespace broadscope {

enum class Meaning : std::uint8_t {
    None,
    Scenery,
    NotSolid,
    OneWay,
    Hazard,
    Ladder,
    Enemy,
    Door,
    Goal,
    Pickup,
    Player,    ///< The player itself.
    Start,     ///< Only the place where it starts.
    Blocking,  ///< Said to collide, as "collision" or "blocker".
    Wall,
    Platform,
    Ground,    ///< Stood on in a side view, and walked over in a top view.
    Obstacle,  ///< In the way in a top view, and scenery in a side view, as a tree is.
    Water,
    Marker,
};

/// Splits a name such as "PlayerSpawn_2" into its words, in lower case and in the singular.
std::vector<std::string> wordsOf(std::string_view name);

/// Returns true if the name has one of these words, which may be written as two, as "one way" is.
bool mentions(std::string_view name, std::initializer_list<std::string_view> words);

Meaning meaningOf(std::string_view name);

/// Returns a name without the number at its end: "Coin" for "Coin 12".
std::string withoutNumber(std::string_view name);

}  // namespace broadscope
