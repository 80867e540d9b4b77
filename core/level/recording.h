#pragma once

#include "core/base/time.h"
#include "core/geometry/vec2.h"
#include "core/level/extras.h"
#include "core/level/inputs.h"

#include <memory>
#include <variant>

namespace broadscope {

struct Edit;

/// Something that the user did between two frames of a run. Replaying all the steps gives the same frames again.
struct RecordedStep {
    /// The user moved an object for this run only, without changing its start.
    struct Place {
        Key object{};
        Vec2 to;
    };

    /// The frame was tested again, to show the edits made while paused.
    struct Retest {};

    FrameNumber after = 0;
    /// What the user did. `Inputs` stay in effect until the next step that has `Inputs`.
    std::variant<Inputs, std::shared_ptr<const Edit>, Place, Retest> action;
    Extras extras;
};

/// The steps of a run, in the order in which they happened.
using Recording = std::vector<RecordedStep>;

}  // namespace broadscope
