#include "core/analysis/remedies/remedies.h"

#include "core/analysis/labels.h"
#include "core/frame/frame.h"

namespace broadscope {

std::string remedyFor(const Frame& frame, ProvenCause cause, std::span<const Slot> objects)
{
    switch (cause) {
    case ProvenCause::Off: return "Switch " + labelOf(frame, objects[0]) + " on before they meet.";
    case ProvenCause::Ignored: return "If they should collide, take away whatever makes the game skip them.";
    case ProvenCause::Group: return "If they should collide, put one of them in another group, or in none.";
    case ProvenCause::Mask:
        return "If they should collide, add the category of " + labelOf(frame, objects[1]) + " to the mask of " +
               labelOf(frame, objects[0]) + '.';
    case ProvenCause::BodyKinds: return "Make one of them a dynamic body, or test them with a query.";
    case ProvenCause::StaleBounds: return "Work the bounding box out again whenever a shape turns or moves.";
    case ProvenCause::BroadPhase:
        return "Look at how the broad phase files these two, and at which neighbours it searches.";
    case ProvenCause::NarrowPhase:
        return "Step through the exact test with these two shapes, and through any filter that comes after it.";
    case ProvenCause::TooFast:
        return frame.holds.search ? "Make " + (*frame.setup)[frame.objects[objects[0]].type].name +
                                        " a swept type, slow it down, or make the other thicker."
                                  : "Test the fast one all along its path, slow it down, or make the other thicker. If "
                                    "it was teleported, mark it as jumped.";
    case ProvenCause::Deaf: return "Connect a handler to " + labelOf(frame, objects[0]) + ", or switch its events on.";
    case ProvenCause::InnerEdge:
        return "Merge the pieces into one shape or chain, drop contacts with edges that another piece covers, or round "
               "the mover's corners.";
    case ProvenCause::Removed: return "Raise the end event when an object is removed, or end its pairs yourself then.";
    case ProvenCause::OtherPiece: break;
    }
    return "Count the pieces that touch, and end the pair only when that count is back at zero.";
}

}  // namespace broadscope
