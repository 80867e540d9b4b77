#pragma once

#include "core/analysis/cause.h"
#include "core/analysis/oracle.h"
#include "core/base/time.h"

namespace broadscope {

class FrameAudit;

/// A stretch from a frame on which two objects do not overlap to the next such frame, with an overlap in between.
struct Visit {
    FrameNumber first = 0;
    bool hasEnded = false;  ///< This frame is its last.
    bool deep = false;      ///< At some moment the middle of the smaller was in the other, or crossed its chain.
    bool owed = false;      ///< On all its frames.
    bool reported = false;  ///< On any of its frames.
    Solidity solidity = Solidity::No;  ///< The least on any of its frames.
    bool firstIsSmaller = false;
    shapes::Point sideAtStart;  ///< The direction from the larger's nearest point to the smaller's middle.
    bool changedSides = false;  ///< Known once it has ended.
};

/// Two objects that are near each other, or have just been.
struct Encounter {
    Slot a = 0;  ///< The lower slot.
    Slot b = 0;
    bool expected = false;
    Exclusion exclusion = Exclusion::None;
    bool owed = false;
    bool reported = false;
    Solidity solidity = Solidity::No;
    bool overlap = false;     ///< By more than the margin.
    bool apart = true;        ///< By more than the margin.
    bool halfInside = false;  ///< It is worked out only for a solid pair.
    bool reportedSinceApart = false;
    Frames missedFor = 0;  ///< The frames in a row on which they were owed, overlapped and were not reported.
    Frames stuckFor = 0;   ///< The frames in a row on which they were solid, overlapped and were half inside.
    std::optional<Visit> visit;
};

/// Follows pairs of objects from frame to frame, for the checks that one frame cannot settle. Two objects that have not
/// changed are not measured again, so still scenery costs next to nothing.
///
/// In a version 2 trace it follows all that come near each other. Other frames have exact checks of their own, so there
/// it follows only the pairs that are expected, and those that a simulation may push apart.
class Encounters {
public:
    void update(FrameAudit& audit);

    /// Returns them in the order of their slots.
    [[nodiscard]] std::span<const Encounter> all() const { return m_all; }
    [[nodiscard]] const Encounter* find(Slot a, Slot b) const;

    /// Returns the objects that lie on one spot with none of their pairs reported. They have no encounters.
    [[nodiscard]] const std::vector<std::vector<Slot>>& piles() const { return m_piles; }
    /// Returns for how many frames in a row there have been piles.
    [[nodiscard]] Frames piledFor() const { return m_piledFor; }

private:
    void carryOver(const FrameAudit& audit);
    [[nodiscard]] std::vector<Encounter> findNew(const FrameAudit& audit);
    void leaveOutPiles(const Frame& frame, bool allOfThem, std::vector<bool>& leftOut);

    std::vector<Encounter> m_all;
    std::vector<std::vector<Slot>> m_piles;
    Frames m_piledFor = 0;
    bool m_hadPiles = false;
};

}  // namespace broadscope
