#include "core/course/code_line.h"

#include <algorithm>

namespace broadscope {

static_assert(static_cast<std::size_t>(Moment::Query) == namesOf(Phase{}).size());

std::vector<Moment> momentsOf(const Frame& frame, const WalkStop& stop)
{
    if (!stop.entry) return {static_cast<Moment>(stop.phase)};
    const PairTestLog::Entry& entry = *stop.entry;
    if (entry.tested && frame.timesReported(entry.querier, *entry.tested) > 0)
        return {Moment::Pair, Moment::Test, Moment::Search};
    if (entry.tested) return {Moment::Test, Moment::Search};
    if (!frame.grid) return {Moment::Query, Moment::Search};
    return {entry.rebuiltPcl ? Moment::Rebuild : Moment::Reuse, Moment::Query, Moment::Search};
}

std::optional<std::size_t> currentLine(std::span<const CodeLine> code, const Frame& frame, const WalkStop& stop)
{
    for (const Moment moment : momentsOf(frame, stop)) {
        const auto line = std::ranges::find_if(
            code, [&](const CodeLine& each) { return each.moment == moment && each.isShownWith(frame.setup->faults); });
        if (line != code.end()) return static_cast<std::size_t>(line - code.begin());
    }
    return std::nullopt;
}

}  // namespace broadscope
