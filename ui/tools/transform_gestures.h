#pragma once

#include "ui/tools/gestures.h"
#include "ui/tools/handles.h"
#include "ui/tools/tool_settings.h"

namespace broadscope::ui {

/// Drags the selection. The item that was grabbed snaps, and the rest keep their places beside it.
std::unique_ptr<EditGesture> moveGesture(Document& document, Playback& playback, LevelEditor& editor, const Snap& snap,
                                         Key grabbed, const Pointer& start);

/// Stretches the box round the selection, and everything in it in proportion.
std::unique_ptr<EditGesture> resizeGesture(Document& document, Playback& playback, LevelEditor& editor,
                                           const Snap& snap, Handle handle, const Pointer& start);

/// Where the side or corner that a grip belongs to should go. The grip itself lies a little outside the box.
Vec2 gripTarget(const Box& box, Handle handle, QPointF pressedAt, const Pointer& pointer, const Snap& snap);

}  // namespace broadscope::ui
