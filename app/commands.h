#pragma once

#include "core/analysis/expectations.h"
#include "core/analysis/finding.h"
#include "core/formats/export.h"
#include "core/formats/load_level.h"
#include "core/frame/frame_range.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

/// What each command is asked to do. One file each carries it out.
namespace broadscope::app {

enum class Exit : std::uint8_t { Fine = 0, ErrorsFound = 1, BadInput = 2 };

/// A file, and the flags that override what it says.
struct Input {
    std::string file;
    ImportChoices choices;
    std::optional<Strategy> strategy;
    std::optional<float> cellSize;
    std::optional<PclRung> pcl;
    std::optional<std::uint32_t> threads;
    Faults faults;  ///< Instead of the file's, unless there are none.
    bool noFaults = false;

    /// Returns true if the file is a trace, and then also prints a note about any flag that has no effect on one.
    [[nodiscard]] bool namesTrace() const;
    /// Loads the level and prints its notes. If it cannot be loaded, prints the error and returns nothing.
    [[nodiscard]] std::optional<LoadedLevel> loadWhole() const;
    [[nodiscard]] std::optional<Level> load() const;
};

/// Prints the error to standard error, and returns the status for bad input.
Exit refuse(const Diagnostic& error);

/// Returns `otherwise`, unless standard output could not be written, as on a full disk.
Exit finishOutput(Exit otherwise = Exit::Fine);

/// Returns the last frame to run: the one asked for, or else 600, or the end of a saved run that is longer.
FrameNumber framesFor(const Level& level, std::optional<FrameNumber> asked);

struct WindowCommand {
    Input input;
    std::optional<std::string> listen;  ///< As `ui::Listener` takes it.
    std::vector<std::string> origins;

    [[nodiscard]] Exit execute(char* program) const;
};

struct RecordCommand {
    std::string output;
    std::string address;
    std::optional<std::uint64_t> frames;
    bool once = false;
    std::vector<std::string> origins;

    [[nodiscard]] Exit execute(char* program) const;
};

struct RunCommand {
    Input input;
    std::string trace;
    std::optional<FrameNumber> frames;
    bool json = false;
    bool contacts = false;

    [[nodiscard]] Exit execute() const;
};

struct RenderCommand {
    Input input;
    FrameNumber frame = 0;
    std::string output;
    int width = 1280;
    int height = 720;
    bool light = false;
    std::optional<std::vector<std::string>> overlays;
    std::string select;
    std::optional<FrameRange> frames;  ///< For an animation.

    [[nodiscard]] Exit execute(char* program) const;
};

struct CheckCommand {
    Input input;
    std::optional<FrameNumber> frames;
    bool json = false;
    bool failOnWarning = false;
    Expectations expected;

    [[nodiscard]] Exit execute() const;
};

struct ReachCommand {
    Input input;
    bool json = false;
    bool failOnWarning = false;
    std::string route;  ///< The id of the object to write a run to.
    std::string output;

    [[nodiscard]] Exit execute() const;
};

struct ReportCommand {
    Input input;
    std::optional<FrameNumber> frames;
    std::string output;

    [[nodiscard]] Exit execute(char* program) const;
};

struct GradeCommand {
    std::string assignment;  ///< It is empty for the bundled one.
    std::vector<std::string> command;
    std::string classFolder;
    bool json = false;

    [[nodiscard]] Exit execute(char* program) const;
};

struct WhyCommand {
    Input input;
    std::string first;
    std::string second;
    std::optional<FrameNumber> frame;  ///< Without one, it is that of their closest approach.
    bool json = false;

    [[nodiscard]] Exit execute() const;
};

struct QueryCommand {
    struct Ray {
        Vec2 from;
        Vec2 to;
    };

    struct Circle {
        Vec2 centre;
        float radius = 0;
    };

    Input input;
    FrameNumber frame = 0;
    std::variant<Box, Ray, Circle> probe;  ///< A point is a box with no size.
    std::vector<std::string> types;        ///< Empty for all.
    bool json = false;

    [[nodiscard]] Exit execute() const;
};

struct DiffCommand {
    Input input;
    std::string other;  ///< The flags of `input` apply to it too.
    std::optional<FrameNumber> frames;
    float tolerance = 0;
    bool json = false;

    [[nodiscard]] Exit execute() const;
};

struct ImportCommand {
    Input input;
    std::optional<FrameNumber> first;  ///< Of a trace.
    std::optional<FrameNumber> last;
    std::string output;

    [[nodiscard]] Exit execute() const;
};

struct ExportCommand {
    Input input;
    std::optional<ExportFormat> format;
    std::string output;

    [[nodiscard]] Exit execute() const;
};

struct TuneCommand {
    Input input;
    std::optional<FrameNumber> frames;
    bool json = false;
    bool csv = false;

    [[nodiscard]] Exit execute() const;
};

struct ShrinkCommand {
    Input input;
    std::optional<FrameNumber> frames;
    std::optional<FindingKind> kind;
    Expectations expected;  ///< For a trace.
    std::string output;

    [[nodiscard]] Exit execute() const;
};

}  // namespace broadscope::app
