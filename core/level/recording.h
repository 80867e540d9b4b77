#pragma once

#include "core/base/time.h"
#include "core/geometry/vec2.h"
#include "core/level/extras.h"
#include "core/level/inputs.h"

#include <memory>
#include <variant>

namespace broadscope {

struct Edit;

/// Something that the user did between two frames of a run. Replaying them all gives the same frames again.
struct RecordedStep {
    /// An object was put somewhere, for this run only.
    struct Place {
        Key object{};
        Vec2 to;
    };

    /// The frame was tested again, to show the edits made while paused.
    struct Retest {};

    FrameNumber after = 0;
    /// `Inputs` hold until the next.
    std::variant<Inputs, std::shared_ptr<const Edit>, Place, Retest> action;
    Extras extras;
};

/// In the order that they happened.
using Recording = std::vector<RecordedStep>;

}  // namespace broadscope
