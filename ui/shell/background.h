#pragma once

#include "core/base/progress.h"

#include <QWidget>

#include <atomic>
#include <future>
#include <optional>
#include <thread>

namespace broadscope::ui {

struct BackgroundState {
    std::atomic<double> done = -1;  ///< Below 0 while the work has not said.
    std::atomic<bool> cancelled = false;
};

/// Shows a dialog until `isReady`, if that takes a while. Returns false if the user cancels.
bool waitBehindDialog(QWidget* parent, const QString& text, BackgroundState& state,
                      const std::function<bool(std::chrono::milliseconds)>& isReady);

/// Does `work(progress)` on another thread. Nothing if cancelled. The work must own all that it uses, because when it
/// is cancelled it is left to finish unheard.
template <typename Work>
auto inBackground(QWidget* parent, const QString& text, Work work)
    -> std::optional<std::invoke_result_t<Work, Progress>>
{
    const auto state = std::make_shared<BackgroundState>();
    std::packaged_task<std::invoke_result_t<Work, Progress>()> task([state, work = std::move(work)] {
        return work([state](double done) {
            state->done = done;
            return !state->cancelled;
        });
    });
    auto result = task.get_future();
    std::thread(std::move(task)).detach();
    const auto isReady = [&](std::chrono::milliseconds patience) {
        return result.wait_for(patience) == std::future_status::ready;
    };
    if (!waitBehindDialog(parent, text, *state, isReady)) return std::nullopt;
    return result.get();
}

}  // namespace broadscope::ui
