#include "core/inspectors/inspector.h"

#include "core/frame/frame.h"
#include "core/inspectors/delta_coding.h"

namespace broadscope {

const StrategyInspector& defaultInspector()
{
    static const StrategyInspector inspector;
    return inspector;
}

// NOLINTBEGIN(readability-redundant-declaration): several rows may name one inspector.
#define BROADSCOPE_ROW(enumerator, spelling, maker, inspector, ...) const StrategyInspector& inspector();
BROADSCOPE_STRATEGIES(BROADSCOPE_ROW)
#undef BROADSCOPE_ROW
// NOLINTEND(readability-redundant-declaration)

const StrategyInspector& inspectorOf(Strategy strategy)
{
#define BROADSCOPE_ROW(enumerator, spelling, maker, inspector, ...) inspector,
    constexpr std::array inspectors{BROADSCOPE_STRATEGIES(BROADSCOPE_ROW)};
#undef BROADSCOPE_ROW
    return inspectors.at(static_cast<std::size_t>(strategy))();
}

std::vector<WorkNote> workNotesOf(const Frame& frame)
{
    if (!frame.holds.search) return {};
    return inspectorOf(frame.setup->broadPhase.strategy).describeWork(frame);
}

StrategyAccount StrategyInspector::explain(const Frame& frame, Slot querier, Slot other, bool reported) const
{
    const StrategyAccount::Step near{true, "Searched by " + std::string(nameOf(frame.setup->broadPhase.strategy)), {}};
    const auto isTheirTest = [&](const PairTestLog::Entry& entry) {
        return entry.tested && std::minmax(entry.querier, *entry.tested) == std::minmax(querier, other);
    };
    if (reported || (frame.queries && std::ranges::any_of(frame.queries->entries, isTheirTest)))
        return {near, {true, "Proposed as a candidate", {}}};
    if (!frame.queries || frame.queries->entries.size() == PairTestLog::mostEntries)
        return {near, {true, "Perhaps a candidate", "this frame's tests were not all kept"}};
    return {near,
            {false, "Not proposed as a candidate", {}},
            "The strategy did not propose " + frame.nameIn(other) + " to " + frame.nameIn(querier) + '.',
            "A strategy must propose every object that a curious one may overlap."};
}

void Packer::put(const StrategySnapshot& snapshot, const StrategySnapshot& base)
{
    put(snapshot.strategy(), std::optional<Strategy>());
    if (const std::optional<Strategy> strategy = snapshot.strategy())
        inspectorOf(*strategy).pack(*this, snapshot, base);
}

void Unpacker::get(StrategySnapshot& snapshot, const StrategySnapshot& base)
{
    std::optional<Strategy> strategy;
    get(strategy, std::optional<Strategy>());
    if (strategy) inspectorOf(*strategy).unpack(*this, *strategy, snapshot, base);
}

}  // namespace broadscope
