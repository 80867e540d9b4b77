#pragma once

#include "core/frame/frame_fwd.h"

#include <string_view>

namespace broadscope {

/// The sentences of an explanation that depend on whose engine found the pairs. In a sentence, {types} stands for the
/// two objects' types, {name} for the inactive one, {speed} for how far they closed in one frame, and {fast} for
/// the type of the faster one.
struct Phrasebook {
    struct Advice {
        std::string_view cause;
        std::string_view remedy;
    };

    std::string_view bothPresent;
    std::string_view absent;
    Advice inactive;
    Advice typesDoNotInteract;
    Advice apart;
    Advice sharedEdge;
    Advice tunnelled;
    Advice reportedTwice;
};

const Phrasebook& phrasebookFor(const Frame& frame);

}  // namespace broadscope
