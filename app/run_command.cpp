#include "app/flags.h"
#include "app/input_frames.h"
#include "app/progress_line.h"
#include "core/base/text.h"
#include "core/formats/native/frame_writer.h"
#include "core/level/problems.h"
#include "core/sim/frame_recorder.h"
#include "ui/document/saving.h"

#include <iomanip>
#include <iostream>

namespace broadscope::app {
namespace {

/// Totals and peaks over a run.
class Summary {
public:
    void add(const Frame& frame)
    {
        if (m_frames++ == 0) m_first = frame.number;
        const WorkCounts& counts = frame.counts;
        const auto begun = static_cast<Count>(std::ranges::count(frame.pairs, Frames{0}, &FramePair::age));
        const std::array<Count, rowCount> values{
            counts.active,      counts.moving,        frame.pairs.size(), begun,
            frame.ended.size(), counts.overlapTests,  counts.dirtyNodes,  counts.pclRebuilds,
            counts.pclHits,     counts.objectsCopied, counts.comparisons};
        for (std::size_t row = 0; row < rowCount; ++row) {
            m_totals[row] += values[row];
            m_peaks[row] = std::max(m_peaks[row], values[row]);
        }
    }

    void print(const std::string& file, const Frame& last) const
    {
        const BroadPhaseSettings& settings = last.setup->broadPhase;
        std::cout << file << ": frames " << m_first << " to " << last.number << ", "
                  << (last.holds.search ? nameOf(settings.strategy) : "from a game");
        if (last.holds.search && strategyInfo(settings.strategy).usesNodes)
            std::cout << " with " << toText(settings.cellSize) << " px nodes, pcl " << nameOf(settings.pcl);
        std::cout << "\n\n";
        printRow("", "total", "a frame", "peak");
        constexpr auto names =
            nameList("active objects", "moving objects", "pairs", "pairs begun", "pairs ended", "overlap tests",
                     "dirty nodes", "PCL rebuilds", "PCL hits", "objects copied", "comparisons");
        for (std::size_t row = 0; row < rowCount; ++row) {
            const double mean = static_cast<double>(m_totals[row]) / static_cast<double>(m_frames);
            printRow(names[row], grouped(m_totals[row]), roughly(static_cast<float>(mean)), grouped(m_peaks[row]));
        }
        for (const PoolSnapshot& pool : last.pools) {
            const PoolCounts& counts = pool.counts;
            std::cout << "\npool " << inQuotes(last.nameOf({pool.weapon})) << ": " << counts.live
                      << " live, high-water mark " << counts.highWater << " of " << counts.capacity << ", "
                      << counts.created << " created\n  fired " << counts.fired << ", refused " << counts.refused
                      << ", hit " << counts.hit << ", off screen " << counts.offscreen << ", expired " << counts.expired
                      << ", recycled " << counts.recycled << '\n';
        }
    }

private:
    static constexpr std::size_t rowCount = 11;

    static void printRow(std::string_view name, std::string_view total, std::string_view mean, std::string_view peak)
    {
        std::cout << std::left << std::setw(16) << name << std::right << std::setw(16) << total << std::setw(14) << mean
                  << std::setw(14) << peak << '\n';
    }

    std::array<Count, rowCount> m_totals{};
    std::array<Count, rowCount> m_peaks{};
    Count m_frames = 0;
    FrameNumber m_first = 0;
};

Exit writeTrace(const RunCommand& command)
{
    const bool copying = command.input.namesTrace();
    std::optional<Level> level = copying ? std::nullopt : command.input.load();
    if (!copying && !level) return Exit::BadInput;
    ProgressLine progress("writing");
    const TraceForm form = formForName(command.trace);
    const auto error = ui::saveFile(
        {command.trace, FileKind::Trace, {command.input.file}}, [&](const ByteSink& sink) -> std::optional<Diagnostic> {
            if (!level) return copyTrace(command.input.file, command.frames, form, sink, std::ref(progress));
            writeRunAsTrace(*level, framesFor(*level, command.frames), form, sink, std::ref(progress));
            return std::nullopt;
        });
    progress.clear();
    return error ? refuse(*error) : Exit::Fine;
}

/// Warns of the problems that make a run differ from what the file says, or take very long.
void warnOfProblems(const Level& level, const std::string& file)
{
    for (const Problem& problem : findProblems(level)) {
        if (problem.kind == ProblemKind::TooFastForBox2d || problem.kind == ProblemKind::Pile)
            std::cerr << "warning: " << file << ": " << problem.message << '\n';
    }
}

}  // namespace

Exit RunCommand::execute() const
{
    if (!trace.empty()) return writeTrace(*this);
    std::optional<InputFrames> source = InputFrames::open(input);
    if (!source) return Exit::BadInput;
    if (const LoadedLevel* loaded = source->level()) warnOfProblems(loaded->level, input.file);

    Summary summary;
    FramePtr last;
    // The range begins after it ends, so that every frame is read and none is audited.
    const FrameRange none{allFrames.last, source->lastFrame(frames)};
    const auto print = [&](const FramePtr& frame) {
        if (frame->number > none.last) return false;
        if (json) std::cout << writeFrameLine(*frame, contacts) << '\n';
        summary.add(*(last = frame));
        return std::cout.good();
    };
    if (!source->read(none, print, contacts ? Detail::Full : Detail::Events)) return Exit::BadInput;
    if (!json) summary.print(input.file, *last);
    return finishOutput();
}

CLI::App& addRun(CLI::App& program, RunCommand& run)
{
    CLI::App& command = addCommand(program, "run", "Run frames 0 to N, and print a summary or each frame", run.input);
    addFrames(command, "--frames", run.frames, "The last frame (default: 600, or all of a trace)");
    CLI::Option* json = command.add_flag("--json", run.json, "Print one line of JSON a frame");
    command.add_flag("--contacts", run.contacts, "Add each pair's points, normal and depth to the JSON")->needs(json);
    command
        .add_option("--trace", run.trace, "Write the frames as a trace instead: compact for .bstrace, else JSON Lines")
        ->type_name("OUT")
        ->excludes(json);
    return command;
}

}  // namespace broadscope::app
