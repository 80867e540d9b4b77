#pragma once

#include "core/base/time.h"
#include "core/frame/frame_fwd.h"
#include "core/frame/strategy_snapshot.h"
#include "core/objects/ids.h"

#include <string>
#include <vector>

namespace broadscope {

class CollisionWorld;
class Packer;
class Unpacker;

/// A strategy's part in an explanation: whether it had two objects near each other, and then whether it proposed one
/// to the other as a candidate.
struct StrategyAccount {
    struct Step {
        bool passed = true;
        std::string title;
        std::string figures;
    };

    Step near;
    Step candidate;
    std::string cause;   ///< Why a step failed, if one did.
    std::string remedy;  ///< What to change, if the two should have been a pair.
    std::optional<FrameNumber> causeFrame;
};

/// One line of the Work panel about a strategy's own costs.
struct WorkNote {
    std::string text;
    std::string explanation;
};

/// All that the debugger knows about one strategy. This base class suits a strategy that shows nothing of its insides.
class StrategyInspector {
public:
    virtual ~StrategyInspector() = default;

    /// Adds the strategy's insides to a frame that has its objects already. `previous` may be null.
    virtual void record(const CollisionWorld& /*world*/, Frame& /*frame*/, const Frame* /*previous*/) const {}

    /// Tells what the strategy did with two active, interacting objects, of which `querier` is curious. By default it
    /// goes by the frame's log of pair tests.
    [[nodiscard]] virtual StrategyAccount explain(const Frame& frame, Slot querier, Slot other, bool reported) const;

    /// Returns at most two lines.
    [[nodiscard]] virtual std::vector<WorkNote> describeWork(const Frame& /*frame*/) const { return {}; }

    // The history calls these for a snapshot that `record` made. `SnapshotInspector` implements them.
    virtual void pack(Packer& /*packer*/, const StrategySnapshot& /*snapshot*/, const StrategySnapshot& /*base*/) const
    {}
    virtual void unpack(Unpacker& /*unpacker*/, Strategy /*strategy*/, StrategySnapshot& /*snapshot*/,
                        const StrategySnapshot& /*base*/) const
    {}
    [[nodiscard]] virtual std::size_t sizeOf(const StrategySnapshot& /*snapshot*/) const { return 0; }
};

const StrategyInspector& inspectorOf(Strategy strategy);

/// Returns the lines that the frame's own strategy has for the Work panel.
std::vector<WorkNote> workNotesOf(const Frame& frame);

}  // namespace broadscope
