#include "ui/playback/session.h"

#include "ui/theme/wording.h"

#include <utility>

namespace broadscope::ui {

Session::Session()
{
    m_figureTimer.setSingleShot(true);
    m_figureTimer.setInterval(std::chrono::milliseconds(100));
    connect(&m_figureTimer, &QTimer::timeout, this, &Session::figuresChanged);
    connect(&playback, &Playback::frameChanged, this, &Session::takeFrame);
    connect(&document, &Document::editing, &playback, &Playback::apply);
    connect(&document, &Document::edited, this, [this](const Edit& undo) {
        m_savedRun.reset();
        if (!m_trace) dropVanishedSelection();
        if (m_highlightedCell && indexOf(m_highlightedCell->second()) >= setup().types.size()) setHighlightedCell({});
        if (undo.setup) Q_EMIT setupChanged();
        Q_EMIT levelChanged();
    });
    connect(&document, &Document::editRefused, this, [this] {
        Q_EMIT said(tr("A trace shows what the game did. To try a change, use Game > Make a sandbox level."));
    });
    connect(&document, &Document::replaced, this, [this] {
        m_currentType = {};
        m_highlightedCell.reset();
        m_clickedNode.reset();
        if (!document.origin().trace) m_trace.reset();
        m_mirrored.reset();
        m_trace ? playback.loadTrace(m_trace) : playback.load(levelToRun());
        selection.clear();
        Q_EMIT opened();
        Q_EMIT setupChanged();
        Q_EMIT levelChanged();
    });
}

std::optional<TypeId> Session::currentType() const
{
    if (setup().types.empty()) return std::nullopt;
    return std::min(m_currentType, typeAt(setup().types.size() - 1));
}

void Session::setCurrentType(TypeId type)
{
    if (type == m_currentType) return;
    m_currentType = type;
    Q_EMIT currentTypeChanged();
}

void Session::setHighlightedCell(std::optional<TypePair> cell)
{
    if (cell == m_highlightedCell) return;
    m_highlightedCell = cell;
    Q_EMIT highlightChanged();
}

std::vector<Placement> Session::selectedPlacements() const
{
    std::vector<Placement> placements;
    for (const Key key : selection.keys()) {
        const LevelObject* object = level().find(key);
        // Something selected in a past frame may have been deleted since.
        const Weapon* weapon = object == nullptr ? setup().findWeapon(key) : nullptr;
        if (object != nullptr || weapon != nullptr)
            placements.push_back({key, object != nullptr ? object->box : level().muzzleOf(*weapon)});
    }
    if (frame() == nullptr || placements.empty()) return placements;
    const auto seenAt = [&](Key key, Vec2 corner) {
        const auto found = std::ranges::lower_bound(placements, key, {}, &Placement::key);
        if (found != placements.end() && found->key == key) found->box = found->box.movedTo(corner);
    };
    // Until the worker has caught up with the last edit, the level knows better than the frame does.
    if (!playback.isCurrent() && !playback.isPlaying()) return placements;
    for (const FrameObject& object : frame()->objects) {
        if (object.exists && !object.pooled) seenAt(object.identity.key, object.box.position());
    }
    for (const PoolSnapshot& pool : frame()->pools) seenAt(pool.weapon, pool.muzzle.position());
    return placements;
}

void Session::add(const QString& text, Result<Addition> addition)
{
    if (!addition) {
        Q_EMIT said(qs(addition.error().text()));
        return;
    }
    document.edit(text, std::move(addition->edit));
    selection.setKeys(addition->keys);
}

void Session::selectType(TypeId type)
{
    std::vector<Key> keys = level().itemsOfType(type);
    selection.setKeys(keys);
    Q_EMIT said(tr("Selected %1 of the type %2.").arg(figure(keys.size()), qs(setup()[type].name)));
}

std::optional<NodeKey> Session::inspectedNode() const
{
    if (frame() == nullptr || !frame()->grid) return std::nullopt;
    const std::optional<Slot> slot = querierAmong(*frame(), selection.items());
    return slot ? frame()->grid->layout.nodeAt(frame()->objects[*slot].box.centre()) : m_clickedNode;
}

void Session::setClickedNode(std::optional<NodeKey> node)
{
    if (std::exchange(m_clickedNode, node) != node) Q_EMIT highlightChanged();
}

void Session::setWalk(std::optional<WalkStop> stop, FramePtr frame)
{
    m_walkedFrame = std::move(frame);
    if (std::exchange(m_walk, stop) != stop) Q_EMIT highlightChanged();
}

void Session::goToFrame(FrameNumber number)
{
    const FrameNumber oldest = playback.view().held.first;
    if (number >= oldest) return playback.seek(number);
    Q_EMIT said(tr("Frame %1 is no longer in the history, which begins at frame %2. The Debug menu sets its budget.")
                    .arg(number)
                    .arg(oldest));
}

void Session::point(const Finding& finding)
{
    setClickedNode(finding.node);
    selection.set(finding.node ? std::vector<Identity>() : finding.objects);
    Q_EMIT findingChosen(finding);
    Q_EMIT revealRequested();
}

void Session::goTo(const Finding& finding)
{
    Q_EMIT said(qs(finding.message));
    goToFrame(finding.frame);
    point(finding);
    m_revealIsDue = frame() != nullptr && frame()->number != finding.frame;
    Q_EMIT findingVisited(finding);
}

void Session::restart()
{
    m_trace ? playback.seek(0) : playback.restart(levelToRun());
}

void Session::open(Level level, Origin origin)
{
    m_savedRun = level.recording.empty() ? std::nullopt : std::optional(level);
    document.replace(withRecordedEdits(std::move(level)), std::move(origin));
}

void Session::openTrace(std::shared_ptr<const TraceSource> trace, Origin origin)
{
    m_savedRun.reset();
    m_savedTo.reset();
    m_trace = std::move(trace);
    origin.trace = origin.imported = true;
    document.replace({}, std::move(origin));
}

void Session::goToNewest()
{
    playback.seek(allFrames.last);
    if (isLive()) playback.setPlaying(true);
}

void Session::takeFrame()
{
    if (m_trace && frame() != nullptr && std::exchange(m_mirrored, frame()->setup) != frame()->setup &&
        *m_mirrored != setup())
        document.mirror(*m_mirrored);
    if (std::exchange(m_revealIsDue, false)) Q_EMIT revealRequested();
    if (!playback.isPlaying()) {
        Q_EMIT figuresChanged();
    } else if (!m_figureTimer.isActive()) {
        m_figureTimer.start();
    }
}

std::optional<Slot> querierAmong(const Frame& frame, std::span<const Identity> selection)
{
    if (selection.empty() || selection.size() > 2) return std::nullopt;
    const std::optional<Slot> one = frame.slotOf(selection.front());
    const std::optional<Slot> other = frame.slotOf(selection.back());
    if (!one || !other) return one ? one : other;
    return frame.objects[std::min(*one, *other)].curious ? std::min(*one, *other) : std::max(*one, *other);
}

void Session::dropVanishedSelection()
{
    const auto vanished = [this](Identity item) {
        return level().find(item.key) == nullptr && setup().findWeapon(item.key) == nullptr;
    };
    if (std::ranges::none_of(selection.items(), vanished)) return;
    std::vector<Identity> items = selection.items();
    std::erase_if(items, vanished);
    selection.set(std::move(items));
}

}  // namespace broadscope::ui
