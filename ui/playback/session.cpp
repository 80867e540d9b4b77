#include "ui/playback/session.h"

#include "ui/theme/wording.h"

namespace broadscope::ui {

Session::Session()
{
    m_figureTimer.setSingleShot(true);
    m_figureTimer.setInterval(std::chrono::milliseconds(100));
    connect(&m_figureTimer, &QTimer::timeout, this, &Session::figuresChanged);
    connect(&playback, &Playback::frameChanged, this, &Session::takeFrame);
    connect(&document, &Document::editing, &playback, &Playback::apply);
    connect(&document, &Document::edited, this, [this](const Edit& undo) {
        dropVanishedSelection();
        if (m_highlightedCell && indexOf(m_highlightedCell->second()) >= setup().types.size()) setHighlightedCell({});
        if (undo.setup) Q_EMIT setupChanged();
        Q_EMIT levelChanged();
    });
    connect(&document, &Document::replaced, this, [this] {
        m_currentType = {};
        m_highlightedCell.reset();
        playback.load(level());
        selection.clear();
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
        placements.push_back({key, object != nullptr ? object->box : level().muzzleOf(*setup().findWeapon(key))});
    }
    if (frame() == nullptr) return placements;
    const auto seenAt = [&](Key key, Vec2 corner) {
        const auto found = std::ranges::lower_bound(placements, key, {}, &Placement::key);
        if (found != placements.end() && found->key == key) found->box = found->box.movedTo(corner);
    };
    // Until the worker has caught up with the last edit, the level knows better than the frame does.
    if (!playback.isCurrent() && !playback.isPlaying()) return placements;
    for (const FrameObject& object : frame()->objects) {
        if (object.exists && !object.pooled) seenAt(object.identity.key, object.box.position());
    }
    for (const PoolPicture& pool : frame()->pools) seenAt(pool.weapon, pool.muzzle.position());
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

void Session::takeFrame()
{
    if (!playback.isPlaying()) {
        Q_EMIT figuresChanged();
    } else if (!m_figureTimer.isActive()) {
        m_figureTimer.start();
    }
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
