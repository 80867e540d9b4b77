#include "app/commands.h"
#include "core/base/text.h"
#include "core/formats/native/frame_writer.h"
#include "core/level/problems.h"
#include "core/sim/frame_recorder.h"
#include "core/sim/simulation.h"

#include <iomanip>
#include <iostream>

namespace broadscope::app {
namespace {

/// Totals and peaks over a run.
class Summary {
public:
    void add(const Frame& frame)
    {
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
        std::cout << file << ": frames 0 to " << last.number << ", " << nameOf(settings.strategy);
        if (settings.strategy == Strategy::Grid)
            std::cout << " with " << toText(settings.cellSize) << " px nodes, pcl " << nameOf(settings.pcl);
        std::cout << "\n\n";
        printRow("", "total", "a frame", "peak");
        constexpr auto names =
            nameList("active objects", "moving objects", "pairs", "pairs begun", "pairs ended", "overlap tests",
                     "dirty nodes", "PCL rebuilds", "PCL hits", "objects copied", "comparisons");
        for (std::size_t row = 0; row < rowCount; ++row) {
            const double mean = static_cast<double>(m_totals[row]) / static_cast<double>(last.number + 1);
            printRow(names[row], grouped(m_totals[row]), roughly(static_cast<float>(mean)), grouped(m_peaks[row]));
        }
        for (const PoolPicture& pool : last.pools) {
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
};

}  // namespace

Exit RunCommand::execute() const
{
    std::optional<Level> level = input.load();
    if (!level) return Exit::BadInput;
    // The one problem that makes the run differ from what the file says.
    for (const Problem& problem : findProblems(*level)) {
        if (problem.kind == ProblemKind::TooFastForBox2d)
            std::cerr << "warning: " << input.file << ": " << problem.message << '\n';
    }
    const FrameNumber last = framesFor(*level, frames);
    FrameRecorder recorder(Detail::Events);
    Simulation simulation(std::move(*level), &recorder);
    Summary summary;
    for (;; simulation.step()) {
        const Frame& frame = *recorder.frame();
        if (json) std::cout << writeFrameLine(frame) << '\n';
        summary.add(frame);
        if (frame.number == last || !std::cout) break;
    }
    if (!json) summary.print(input.file, *recorder.frame());
    return finishOutput();
}

}  // namespace broadscope::app
