#include "core/analysis/frame_audit.h"

namespace broadscope {

// These flaws are noticed while a game's frame is read, because the frame is made without the bad data.

void findBadBoxes(FrameAudit& audit)
{
    audit.reportFlaws(GameSnapshot::Flaw::Kind::BadBox);
}

void findRepeatedIds(FrameAudit& audit)
{
    audit.reportFlaws(GameSnapshot::Flaw::Kind::RepeatedId);
}

void findUnknownIds(FrameAudit& audit)
{
    audit.reportFlaws(GameSnapshot::Flaw::Kind::UnknownId);
}

}  // namespace broadscope
