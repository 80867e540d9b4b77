#include "core/formats/godot/player_script.h"

#include "core/base/text.h"
#include "core/formats/tiled/tiled_file.h"

#include <sstream>

namespace broadscope {
namespace {

/// The numbers that a script declares, by their names in lower case without underscores.
class ScriptNumbers {
public:
    ScriptNumbers(const std::string& script, const GodotProperties& node)
    {
        std::istringstream lines(script);
        for (std::string line; std::getline(lines, line);) {
            line = line.substr(0, line.find('#'));
            const std::size_t equals = line.find('=');
            const std::size_t declares = std::min(line.find("const "), line.find("var "));
            if (equals == std::string::npos || declares > equals || line.starts_with('\t') || line.starts_with(' '))
                continue;
            std::string name;
            std::string value;
            std::string rest;
            std::istringstream(replaced(line.substr(declares, equals - declares), ":", " ")) >> rest >> name;
            std::istringstream words(line.substr(equals + 1));
            // A formula is not worked out.
            if (!(words >> value) || words >> rest || !numberIn(value)) continue;
            m_numbers[replaced(lowerCase(name), "_", "")] = std::abs(node.number(name, numberIn(value).value_or(0)));
        }
    }

    /// Returns the first of these that is declared, and is neither 0 nor absurd.
    [[nodiscard]] std::optional<float> first(std::initializer_list<const char*> names) const
    {
        for (const char* name : names) {
            const auto found = m_numbers.find(name);
            // A smaller number is in other units than pixels a second.
            if (found != m_numbers.end() && found->second >= 20 && found->second <= fastestBody)
                return static_cast<float>(found->second);
        }
        return std::nullopt;
    }

private:
    std::map<std::string, double> m_numbers;
};

bool hasAnyOf(const std::string& text, std::initializer_list<std::string_view> parts)
{
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != std::string::npos; });
}

}  // namespace

bool readsInput(std::string_view script)
{
    return script.find("Input.") != std::string_view::npos;
}

void readPlayerScript(const GodotProperties& player, const std::string& script, const GodotProject& project, Map& map)
{
    constexpr std::uint32_t floating = 1;
    const std::string text = lowerCase(script);
    if (hasAnyOf(text, {"is_on_floor", "isonfloor", "gravity"})) {
        map.statedView = MapView::Side;
    } else if (player.count("motion_mode") == floating || hasAnyOf(text, {"get_vector(", "getvector(", "_down\""})) {
        map.statedView = MapView::Top;
    }

    const ScriptNumbers numbers(script, player);
    const std::optional<float> speed =
        numbers.first({"maxspeed", "walkmaxspeed", "runspeed", "walkspeed", "movespeed", "motionspeed", "speed"});
    const std::optional<float> jump =
        numbers.first({"jumpvelocity", "jumpspeed", "jumpforce", "jumpstrength", "jumpimpulse"});
    if (speed && map.statedView == MapView::Top)
        map.playerMotion = {.kind = BehaviourKind::TopDownPlayer, .speed = *speed};
    // Godot 3's default gravity is a tenth of Godot 4's, so a game that does not set it probably has its own.
    const double ofProject = project.settings("physics").number(
        "2d/default_gravity", project.settings("").number("config_version", 5) < 5 ? 0 : 980);
    const auto gravity = numbers.first({"gravity"}).value_or(static_cast<float>(ofProject));
    if (speed && jump && gravity >= 20 && map.statedView == MapView::Side) {
        map.playerMotion = {.kind = BehaviourKind::PlatformPlayer,
                            .speed = *speed,
                            .jump = *jump * *jump / (2 * gravity),
                            .tuning = {.timeToTop = *jump / gravity,
                                       .extraJumps = hasAnyOf(text, {"double_jump", "doublejump"}) ? 1U : 0U,
                                       .fallSpeed = numbers.first({"terminalvelocity", "maxfallspeed"}).value_or(0)}};
    }
    if (map.playerMotion)
        map.note(
            "the player's speed and jump are taken from the constants in its script. Set the rest in the Inspector");
}

}  // namespace broadscope
