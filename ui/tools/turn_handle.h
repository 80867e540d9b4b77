#pragma once

#include "ui/tools/gestures.h"
#include "ui/tools/tool_settings.h"

namespace broadscope::ui {

/// Returns true if the pointer is on the handle that turns the selection. `bounds` are the selection's.
bool isOnTurnHandle(const Box& bounds, const Pointer& pointer);

void paintTurnHandle(const Painting& painting, const Box& bounds);

/// Returns a gesture that turns the selected objects.
std::unique_ptr<Gesture> turnGesture(Document& document, Playback& playback, const LevelEditor& editor,
                                     const Snap& snap, const Pointer& start);

}  // namespace broadscope::ui
