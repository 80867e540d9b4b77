#pragma once

#include "core/analysis/remedies/remedy_case.h"

#include <span>
#include <string_view>

/// The remedies of each known engine. In their texts `{a}` and `{b}` are the two objects of a `RemedyCase`.
namespace broadscope {

struct RemedyRule {
    using Situation = bool (*)(const RemedyCase&);

    constexpr RemedyRule(ProvenCause itsCause, Situation itsSituation, std::string_view itsText)
        : RemedyRule(itsCause, {}, itsSituation, itsText)
    {}
    constexpr RemedyRule(ProvenCause itsCause, std::string_view itsClue, std::string_view itsText)
        : RemedyRule(itsCause, itsClue, when::always, itsText)
    {}
    constexpr RemedyRule(ProvenCause itsCause, std::string_view itsClue, Situation itsSituation,
                         std::string_view itsText)
        : cause(itsCause), clue(itsClue), situation(itsSituation), text(itsText)
    {}

    [[nodiscard]] bool fits(const RemedyCase& it) const
    {
        return it.cause == cause && it.reasonHas(clue) && situation(it);
    }

    ProvenCause cause;
    /// What the game's reason must contain, in lower case. A game may have reasons of its own, which no call of the
    /// engine would mend.
    std::string_view clue;
    Situation situation;
    std::string_view text;
};

/// What one engine of a family calls something. The family's texts have `{key}` in its place.
struct EngineTerm {
    const char* key;
    std::string_view words;
};

/// The texts that make the mask of `{a}` accept `{b}`, by way of one bit. That bit is `{bit}` counting from 0,
/// `{layer}` counting from 1, and `{value}` in hexadecimal. `{named}` is its name in brackets, if it has one.
/// `{ownBit}` is the lowest bit of the category of `{a}`. `{packed}` is the changed object's category and mask, in 16
/// bits each.
struct MaskWords {
    std::string_view addToMask;
    std::string_view addToCategory = "Put {b} in category {value}: it is in none, so no mask can accept it.";
    bool symmetric = false;  ///< One change makes each accept the other.
};

struct EngineWords {
    std::span<const RemedyRule> rules;  ///< The first that fits is used. If none does, the remedy is a general one.
    MaskWords masks;
    std::span<const EngineTerm> terms;
};

extern const EngineWords arcadeWords;
extern const EngineWords box2d2Words;
extern const EngineWords box2d3Words;
extern const EngineWords chipmunkWords;
extern const EngineWords godot3Words;
extern const EngineWords godot4Words;
extern const EngineWords loveWords;
extern const EngineWords matterWords;
extern const EngineWords phaserMatterWords;
extern const EngineWords planckWords;
extern const EngineWords pymunkWords;
extern const EngineWords rapierWords;
extern const EngineWords unityWords;

/// Returns the words of the engine that a text such as "Godot 4.2.1" names, or null if it is not a known one.
const EngineWords* wordsOfEngine(std::string_view engine);

}  // namespace broadscope
