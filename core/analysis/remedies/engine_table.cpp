#include "core/analysis/remedies/engine_words.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <vector>

namespace broadscope {
namespace {

struct EngineRow {
    std::string_view name;  ///< One whole word of the header's `engine`, in lower case.
    const EngineWords* words = nullptr;
    std::string_view majorVersion;  ///< Empty for any.
    std::string_view alsoNamed;     ///< Another word that must be there.
};

/// An engine comes before the library that it wraps, because a header may name both.
constexpr std::array engineRows{
    EngineRow{"godot", &godot3Words, "3"},
    EngineRow{"godot", &godot4Words, "4"},
    EngineRow{"unity", &unityWords},
    EngineRow{"love", &loveWords},
    EngineRow{"love2d", &loveWords},
    EngineRow{"pymunk", &pymunkWords},
    EngineRow{"phaser", &arcadeWords, {}, "arcade"},
    EngineRow{"phaser", &phaserMatterWords, {}, "matter"},
    EngineRow{"matter", &matterWords},
    EngineRow{"planck", &planckWords},
    EngineRow{"rapier", &rapierWords},
    EngineRow{"rapier2d", &rapierWords},
    EngineRow{"chipmunk", &chipmunkWords},
    EngineRow{"chipmunk2d", &chipmunkWords},
    EngineRow{"box2d", &box2d2Words, "2"},
    EngineRow{"box2d", &box2d3Words, "3"},
};

/// Returns the runs of letters and digits, in lower case.
std::vector<std::string> wordsInEngineName(std::string_view engine)
{
    std::vector<std::string> words(1);
    for (const char letter : lowerCase(replaced(replaced(engine, "Ö", "o"), "ö", "o"))) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            words.back() += letter;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    return words;
}

/// Returns the first word that is a number, less any "v" before it.
std::string_view firstNumberAmong(std::span<const std::string> words)
{
    for (std::string_view word : words) {
        if (word.starts_with('v')) word.remove_prefix(1);
        if (!word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos) return word;
    }
    return {};
}

}  // namespace

const EngineWords* wordsOfEngine(std::string_view engine)
{
    const std::vector<std::string> words = wordsInEngineName(engine);
    for (const EngineRow& row : engineRows) {
        const auto name = std::ranges::find(words, row.name);
        if (name != words.end() && (row.alsoNamed.empty() || std::ranges::count(words, row.alsoNamed) > 0) &&
            (row.majorVersion.empty() || firstNumberAmong({name, words.end()}) == row.majorVersion))
            return row.words;
    }
    return nullptr;
}

}  // namespace broadscope
