#include "ui/state/game_history.h"

#include "core/frame/frame.h"
#include "ui/playback/playback.h"

namespace broadscope::ui {

GameContents contentsOf(Playback& playback)
{
    if (playback.frame() == nullptr || !playback.frame()->holds.gameDetails) return {};
    return playback.readSummary([](const RunSummary& summary) { return summary.contents(); });
}

std::vector<Trail> trailsOf(Playback& playback, std::span<const Identity> selection)
{
    const Frame* frame = playback.frame().get();
    if (frame == nullptr || !frame->holds.engineDetails) return {};
    return playback.readSummary(
        [&](const RunSummary& summary) { return summary.tracks().trailsOn(*frame, selection); });
}

}  // namespace broadscope::ui
