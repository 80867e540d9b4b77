#pragma once

#include "core/analysis/explainer.h"
#include "core/analysis/oracle.h"

namespace broadscope {

/// How two objects of a frame stand to each other, with which every explanation begins.
class PairSummary {
public:
    PairSummary(const Frame& frame, Slot a, Slot b);

    const OverlapResult overlap;

    /// All but the cause, with no rung reached.
    [[nodiscard]] Explanation opening() const;
    [[nodiscard]] bool sharesAnEdge() const { return overlap.atEnd != OverlapResult::Certainty::Yes && gap() == 0; }
    [[nodiscard]] float gap() const;

private:
    /// Negative for a gap.
    [[nodiscard]] Vec2 depth() const;

    const Frame& m_frame;
    Slot m_a;
    Slot m_b;
};

/// For a pair of which one is not there.
Explanation absenceOf(const Frame& frame, Identity absent, std::string cause);

/// "0.05" or "12.3".
std::string pixelsText(float pixels);

}  // namespace broadscope
