#pragma once

#include "core/files/output_file.h"
#include "core/formats/map/art.h"
#include "ui/canvas/painting.h"
#include "ui/state/design_marks.h"
#include "ui/state/run_copy.h"

namespace broadscope::ui {

/// Some frames of a run, as the canvas would show them. It owns all that it uses, so another thread can save it.
struct Animation {
    static constexpr FrameNumber mostFrames = 3600;

    RunCopy run;
    FrameRange frames;
    Camera camera;
    bool framesItself = false;  ///< The camera is set to show all of the first frame.
    const Theme* theme = nullptr;
    std::vector<Overlay> overlays;
    std::shared_ptr<const Art> art;
    DesignMarks design;
    std::string select;  ///< The id of an object to show as selected.
};

/// Saves an animation as a GIF, with one picture for each frame.
[[nodiscard]] std::optional<Diagnostic> saveAnimation(const Animation& animation, const OutputFile& output,
                                                      const Progress& progress);

/// Returns a camera that shows all of a frame.
Camera cameraFraming(const Frame& frame, QSizeF size);

}  // namespace broadscope::ui
