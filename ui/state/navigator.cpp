#include "ui/state/navigator.h"

#include "core/frame/frame.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"
#include "ui/state/highlight.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

Navigator::Navigator(Selection& selection, Playback& playback, Highlight& highlight, StatusMessages& messages)
    : m_selection(selection), m_playback(playback), m_highlight(highlight), m_messages(messages)
{
    connect(&playback, &Playback::frameChanged, this, [this] {
        if (std::exchange(m_revealOnNextFrame, false)) m_selection.reveal();
    });
    connect(&playback, &Playback::caughtUp, this, &Navigator::arrive);
}

void Navigator::goToFrame(FrameNumber number)
{
    const FrameNumber oldest = m_playback.view().held.first;
    if (number >= oldest) return m_playback.seek(number);
    m_messages.show(
        tr("Frame %1 is no longer in the history, which begins at frame %2. Debug > History budget keeps more.")
            .arg(number)
            .arg(oldest));
}

void Navigator::goToNewest()
{
    m_playback.seek(allFrames.last);
    if (m_playback.source().can.goLive) m_playback.setPlaying(true);
}

void Navigator::select(const Finding& finding)
{
    m_highlight.setClickedNode(finding.node);
    m_selection.set(finding.node ? std::vector<Identity>() : finding.objects);
    Q_EMIT findingSelected(finding);
    m_selection.reveal();
}

void Navigator::goTo(const Finding& finding)
{
    m_messages.show(qs(finding.message));
    goToFrame(finding.frame);
    select(finding);
    m_revealOnNextFrame = m_playback.frame() != nullptr && m_playback.frame()->number != finding.frame;
    Q_EMIT findingVisited(finding);
}

void Navigator::goTo(FrameNumber number, std::vector<std::string> ids)
{
    if (number < m_playback.view().held.first) return goToFrame(number);
    m_destination = {number, std::move(ids)};
    m_playback.reach(number);
}

void Navigator::selectNothing()
{
    m_selection.clear();
}

void Navigator::arrive()
{
    const std::optional<Destination> destination = std::exchange(m_destination, std::nullopt);
    if (!destination || m_playback.frame() == nullptr || m_playback.frame()->number != destination->frame) return;
    std::vector<Identity> objects;
    for (const std::string& id : destination->ids) {
        if (const std::optional<Identity> object = identityOf(id)) objects.push_back(*object);
    }
    m_selection.set(std::move(objects));
    m_selection.reveal();
    Q_EMIT arrived();
}

/// An object that has left the frame on show is still known, if a finding on that frame is about it.
std::optional<Identity> Navigator::identityOf(const std::string& id) const
{
    if (const std::optional<Identity> present = m_playback.frame()->identityNamed(id)) return present;
    for (const Finding& finding : m_playback.view().findings) {
        const auto named = std::ranges::find(finding.ids, id);
        if (named != finding.ids.end())
            return finding.objects.at(static_cast<std::size_t>(named - finding.ids.begin()));
    }
    return std::nullopt;
}

}  // namespace broadscope::ui
