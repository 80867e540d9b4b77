#pragma once

#include "core/analysis/expectations.h"
#include "core/analysis/finding.h"

namespace broadscope {

class FrameAudit;

/// Checks a run's frames, which must be of full detail. It is told nothing of faults, and goes by the frames alone.
class Auditor {
public:
    Auditor() : Auditor(Expectations()) {}
    /// `expected` adds to the pairs that a trace's own header expects.
    explicit Auditor(Expectations expected);
    ~Auditor();
    Auditor(Auditor&& other) noexcept;
    Auditor& operator=(Auditor&& other) noexcept;

    /// Returns what this frame proves, which may be about the frames just before it. Some findings count only if they
    /// last, which a `FindingLog` decides. After a frame that was skipped or repeated, it starts afresh.
    std::vector<Finding> audit(FramePtr frame);

private:
    std::unique_ptr<FrameAudit> m_audit;
};

/// Returns what one frame proves by itself.
std::vector<Finding> audit(const Frame& frame);

}  // namespace broadscope
