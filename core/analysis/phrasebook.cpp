#include "core/analysis/phrasebook.h"

#include "core/frame/frame.h"

namespace broadscope {
namespace {

constexpr Phrasebook sandboxPhrases{
    .bothPresent = "Both active",
    .absent = "A bullet is there only from the frame that it is fired to the one that it is retired.",
    .inactive = {"{name} is inactive, so it is in no pair.",
                 "Activate it, or look for the reaction or script step that deactivated it."},
    .typesDoNotInteract = {"The matrix cell for {types} is off.", "Switch that cell on if they should collide."},
    .apart = {"They were tested, and are apart."},
    .sharedEdge = {"A shared edge is no overlap: neighbouring tiles would otherwise all collide.",
                   "Make one box a little larger if touching should count."},
    .tunnelled = {"They passed each other at {speed} px a frame. Boxes are tested only where each step ends, and "
                  "neither frame has them overlapping.",
                  "Make {fast} a swept type, slow it down, or make the boxes thicker."},
    .reportedTwice = {"Both moved, each found the other, and each reported the pair.",
                      "When both look for pairs, let only one report: the one with the lower id, for instance."},
};

constexpr Phrasebook gamePhrases{
    .bothPresent = "Both in the frame",
    .absent = "The game sent no box for it. The trace cannot tell whether it was inactive, not yet made, or gone.",
    .inactive = {"The box that the game sent for {name} is not valid, so nothing can be said of its pairs."},
    .typesDoNotInteract = {"The game's list of interactions lacks {types}."},
    .apart = {"The game was right not to report them."},
    .sharedEdge = {"A shared edge is no overlap."},
    .tunnelled = {"Going straight from the last frame, they passed through each other, and neither frame has them "
                  "overlapping. The trace cannot tell what way they really took.",
                  "Test the fast one all along its path, or make the boxes thicker. If it was teleported, mark it as "
                  "jumped."},
    .reportedTwice = {"The game listed the pair more than once.",
                      "Objects that share several nodes meet in each, so drop repeats. If the game lists every pair "
                      "from both sides, say so with \"bothDirections\": true."},
};

}  // namespace

const Phrasebook& phrasebookFor(const Frame& frame)
{
    return frame.holds.gameDetails ? gamePhrases : sandboxPhrases;
}

}  // namespace broadscope
