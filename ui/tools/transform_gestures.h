#pragma once

#include "ui/tools/gestures.h"
#include "ui/tools/handles.h"
#include "ui/tools/tool_settings.h"

namespace broadscope::ui {

/// Returns a gesture that moves the selection. The grabbed item snaps, and the others keep their offsets from it.
std::unique_ptr<EditGesture> moveGesture(Document& document, Playback& playback, LevelEditor& editor, const Snap& snap,
                                         Key grabbed, const Pointer& start);

/// Returns a gesture that resizes the selection's bounding box, and scales everything in it.
std::unique_ptr<EditGesture> resizeGesture(Document& document, Playback& playback, LevelEditor& editor,
                                           const Snap& snap, Handle handle, const Pointer& start);

/// Returns where a dragged handle's side or corner should go. It allows for the handle lying just outside the box.
Vec2 gripTarget(const Box& box, Handle handle, QPointF pressedAt, const Pointer& pointer, const Snap& snap);

}  // namespace broadscope::ui
