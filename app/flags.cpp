#include "app/flags.h"

#include "ui/playback/page_origins.h"

namespace broadscope::app {
namespace {

NamedRole namedRoleIn(const std::string& text)
{
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos || equals == 0)
        throw CLI::ValidationError("--role", inQuotes(text) + " is not of the form NAME=ROLE, such as Spikes=hazard");
    const std::string word = CLI::detail::trim_copy(text.substr(equals + 1));
    const std::optional<TypeRole> role = fromName<TypeRole>(lowerCase(word));
    if (!role)
        throw CLI::ValidationError("--role",
                                   inQuotes(word) + " is not one of " + CLI::detail::join(namesOf(TypeRole{}), ", "));
    return {CLI::detail::trim_copy(text.substr(0, equals)), *role};
}

}  // namespace

void addImportChoices(CLI::App& command, Input& input)
{
    ImportChoices& choices = input.choices;
    command.add_option("--level", choices.level, "The level to take from a map with several (default: the first)")
        ->type_name("NAME");
    command
        .add_option("--solid", choices.solid,
                    "A layer of a map that is solid, or '*' for all its tile and IntGrid layers; repeat it for more "
                    "(default: a guess)")
        ->type_name("LAYER")
        ->allow_extra_args(false);
    command.add_flag_callback(
        "--no-merge", [&choices] { choices.merge = false; },
        "Keep a map's tiles apart, instead of merging them into larger boxes");
    command.add_flag_callback(
        "--no-tile-shapes", [&choices] { choices.tileShapes = false; },
        "Take whole tiles, instead of their own collision shapes");
    addChoice(command, "--view", choices.view,
              "Whether a map is seen from the side, with gravity, or from above (default: a guess)");
    const auto takeRoles = [&choices](const std::vector<std::string>& given) {
        for (const std::string& text : given) choices.roles.push_back(namedRoleIn(text));
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--role", takeRoles,
            "The role of a map's layer, class, object, or tile as TILESET:NUMBER; repeat it for more")
        ->type_name("NAME=ROLE")
        ->allow_extra_args(false);
}

CLI::App& addCommand(CLI::App& program, const std::string& name, const std::string& help, Input& input)
{
    CLI::App& command = *program.add_subcommand(name, help);
    command.add_option("FILE", input.file, "A level, a Tiled or LDtk map, a Godot scene, or a game's trace")
        ->required();
    addImportChoices(command, input);
    addChoice(command, "--strategy", input.strategy, "How to find pairs, whatever the file says");
    addNumber(command, "--cell-size", input.cellSize, limits::smallestNode, limits::coordinate,
              "The grid's node size in pixels, whatever the file says");
    addChoice(command, "--pcl", input.pcl, "How the grid keeps its potential collision lists, whatever the file says");
    addNumber<std::uint32_t>(command, "--threads", input.threads, 1, limits::threads,
                             "How many the packed strategy uses, whatever the file says");
    const auto names = namesOf(FaultKind{});
    std::vector<std::string> faults(names.begin(), names.end());
    faults.emplace_back("none");
    const auto takeFaults = [&input](const std::vector<std::string>& given) {
        for (const std::string& word : given) {
            if (const auto fault = fromName<FaultKind>(word)) input.faults.insert(*fault);
        }
        input.noFaults = input.faults.empty();
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--fault", takeFaults, "A mistake for the engine to make, instead of the file's; repeat it for more")
        ->check(CLI::IsMember(faults))
        ->allow_extra_args(false);
    return command;
}

void addOrigins(CLI::App& command, std::vector<std::string>& origins)
{
    command.add_option("--allow-origin", origins, "Also accept a game from the web pages at this address")
        ->type_name("URL")
        ->allow_extra_args(false)
        ->check([](const std::string& text) {
            return ui::PageOrigins::originOf(QString::fromStdString(text))
                       ? std::string()
                       : inQuotes(text) + " is not a web address such as https://example.com";
        });
}

void addExpect(CLI::App& command, Expectations& expected)
{
    const auto takeExpected = [&expected](const std::vector<std::string>& given) {
        for (const std::string& pair : given) {
            const std::size_t colon = pair.find(':');
            if (colon == 0 || colon >= pair.size() - 1 || pair.empty())
                throw CLI::ValidationError("--expect", inQuotes(pair) + " is not of the form A:B, such as player:coin");
            expected.emplace_back(CLI::detail::trim_copy(pair.substr(0, colon)),
                                  CLI::detail::trim_copy(pair.substr(colon + 1)));
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--expect", takeExpected,
            "Two types, ids or names that must collide; repeat it, or put commas between, for more")
        ->type_name("A:B")
        ->delimiter(',')
        ->allow_extra_args(false);
}

void addFailOn(CLI::App& command, bool& failOnWarning)
{
    command
        .add_option_function<std::string>(
            "--fail-on", [&failOnWarning](const std::string& least) { failOnWarning = least == "warning"; },
            "The least finding that gives exit status 1 (default: error)")
        ->check(CLI::IsMember({"error", "warning"}));
}

}  // namespace broadscope::app
