#pragma once

#include "app/commands.h"
#include "core/base/number_in.h"
#include "core/base/text.h"

#include <CLI/CLI.hpp>

#include <charconv>

/// The flags that several commands share, and the function by which each command adds its own.
namespace broadscope::app {

template <typename Enum>
CLI::Option* addChoice(CLI::App& command, const std::string& flag, std::optional<Enum>& target, const std::string& help)
{
    const auto names = namesOf(Enum{});
    return command
        .add_option_function<std::string>(
            flag, [&target](const std::string& name) { target = fromName<Enum>(name); }, help)
        ->check(CLI::IsMember(std::vector<std::string>(names.begin(), names.end())));
}

/// Reads a flag's number. CLI11's own conversion would read 010 as octal, and let "nan" through a range check.
template <typename Number>
Number numberIn(const std::string& text, Number least, Number most, const std::string& flag)
{
    if constexpr (std::is_integral_v<Number>) {
        Number value{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most) return value;
    } else if (const std::optional<double> value = broadscope::numberIn(text);
               value && *value >= static_cast<double>(least) && *value <= static_cast<double>(most)) {
        return static_cast<Number>(*value);
    }
    const auto spelled = [](double bound) {
        return std::string(bound < 0 ? "-" : "") + grouped(static_cast<std::size_t>(std::abs(bound)));
    };
    throw CLI::ValidationError(
        flag, inQuotes(text) + " is not a " + (std::is_integral_v<Number> ? "whole number" : "number") + " from " +
                  spelled(static_cast<double>(least)) + " to " + spelled(static_cast<double>(most)));
}

template <typename Number, typename Target>
CLI::Option* addNumber(CLI::App& command, const std::string& flag, Target& target, Number least, Number most,
                       const std::string& help)
{
    const auto read = [=, &target](const std::string& text) { target = numberIn(text, least, most, flag); };
    return command.add_option_function<std::string>(flag, read, help)->type_name("N");
}

constexpr FrameNumber latestFrame = 1'000'000'000'000;

template <typename Target>
CLI::Option* addFrames(CLI::App& command, const std::string& flag, Target& target, const std::string& help)
{
    return addNumber<FrameNumber>(command, flag, target, 0, latestFrame, help);
}

void addImportChoices(CLI::App& command, Input& input);
/// Adds a command that takes a file, with the flags that override what the file says.
CLI::App& addCommand(CLI::App& program, const std::string& name, const std::string& help, Input& input);
void addOrigins(CLI::App& command, std::vector<std::string>& origins);
void addExpect(CLI::App& command, Expectations& expected);
void addFailOn(CLI::App& command, bool& failOnWarning);

// Each of these is in its command's file.
CLI::App& addRun(CLI::App& program, RunCommand& run);
CLI::App& addRecord(CLI::App& program, RecordCommand& record);
CLI::App& addRender(CLI::App& program, RenderCommand& render);
CLI::App& addReach(CLI::App& program, ReachCommand& reach);
CLI::App& addGrade(CLI::App& program, GradeCommand& grade);
CLI::App& addReport(CLI::App& program, ReportCommand& report);
CLI::App& addCheck(CLI::App& program, CheckCommand& check);
CLI::App& addWhy(CLI::App& program, WhyCommand& why);
CLI::App& addQuery(CLI::App& program, QueryCommand& query);
CLI::App& addShrink(CLI::App& program, ShrinkCommand& shrink);
CLI::App& addDiff(CLI::App& program, DiffCommand& diff);
CLI::App& addTune(CLI::App& program, TuneCommand& tune);
CLI::App& addImport(CLI::App& program, ImportCommand& convert);
CLI::App& addExport(CLI::App& program, ExportCommand& convert);

}  // namespace broadscope::app
