#include "core/inspectors/inspector.h"

namespace broadscope {
namespace {

class BruteForceInspector final : public StrategyInspector {
public:
    [[nodiscard]] StrategyAccount explain(const Frame& /*frame*/, Slot /*querier*/, Slot /*other*/,
                                          bool /*reported*/) const override
    {
        return {{true, "Distance does not matter", "brute force"}, {true, "Everything is a candidate", {}}};
    }
};

}  // namespace

const StrategyInspector& bruteForceInspector()
{
    static const BruteForceInspector inspector;
    return inspector;
}

}  // namespace broadscope
