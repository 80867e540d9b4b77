#pragma once

#include "ui/state/state_fwd.h"

#include <QObject>

#include <functional>
#include <type_traits>

namespace broadscope::ui {

/// Calls `update` for each new frame while paused, but only ten times a second while playing, so that changing numbers
/// can be read. The calls stop when `receiver` is destroyed.
void onFrameThrottled(const Playback& playback, QObject* receiver, std::function<void()> update);

/// Calls a member function of `receiver` in the same way.
template <typename Receiver, typename Method>
requires std::is_member_function_pointer_v<Method>
void onFrameThrottled(const Playback& playback, Receiver* receiver, Method update)
{
    onFrameThrottled(playback, receiver, [receiver, update] { (receiver->*update)(); });
}

}  // namespace broadscope::ui
