#include "ui/state/level_editor.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

LevelEditor::LevelEditor(Document& document, Selection& selection, const Playback& playback, StatusMessages& messages)
    : m_document(document), m_selection(selection), m_playback(playback), m_messages(messages)
{
    connect(&document, &Document::replaced, &selection, &Selection::clear);
    connect(&document, &Document::edited, this, [this] {
        if (m_playback.source().can.edit) deselectRemovedItems();
    });
    connect(&document, &Document::editRefused, this, [this] {
        m_messages.show(tr("A trace cannot be edited. To try a change, use Game > Make a sandbox level."));
    });
}

std::vector<Placement> LevelEditor::selectedPlacements() const
{
    std::vector<Placement> placements;
    for (const Key key : m_selection.keys()) {
        const LevelObject* object = m_document.level().find(key);
        // Something selected in a past frame may have been deleted since.
        const Weapon* weapon = object == nullptr ? m_document.setup().findWeapon(key) : nullptr;
        if (object != nullptr) placements.push_back({key, object->box, object->trueShape, object->pose});
        if (weapon != nullptr) placements.push_back({key, m_document.level().muzzleOf(*weapon)});
    }
    const Frame* frame = m_playback.frame().get();
    // Until the worker has applied the last edit, the level's positions are newer than the frame's.
    if (frame == nullptr || placements.empty() || (!m_playback.isCurrent() && !m_playback.isPlaying()))
        return placements;
    const auto placementOf = [&](Key key) {
        const auto found = std::ranges::lower_bound(placements, key, {}, &Placement::key);
        return found != placements.end() && found->key == key ? &*found : nullptr;
    };
    for (Slot slot = 0; slot < frame->objects.size(); ++slot) {
        const FrameObject& object = frame->objects[slot];
        Placement* item = object.exists && !object.pooled ? placementOf(object.identity.key) : nullptr;
        if (item == nullptr) continue;
        if (!item->shape) {
            item->box = item->box.movedTo(object.box.position());
        } else if (frame->trueShapeIn(slot) != nullptr && frame->poses[slot].now != item->pose) {
            item->pose = frame->poses[slot].now;
            item->box = item->shape.boundsAt(item->pose);
        }
    }
    for (const PoolSnapshot& pool : frame->pools) {
        if (Placement* item = placementOf(pool.weapon)) item->box = item->box.movedTo(pool.muzzle.position());
    }
    return placements;
}

std::vector<LevelObject> LevelEditor::selectedObjects() const
{
    std::vector<LevelObject> objects;
    for (const Placement& item : selectedPlacements()) {
        if (const LevelObject* object = m_document.level().find(item.key)) objects.push_back(placedAt(*object, item));
    }
    return objects;
}

void LevelEditor::add(const QString& text, Result<Addition> addition)
{
    if (!addition) {
        m_messages.show(qs(addition.error().text()));
        return;
    }
    m_document.edit(text, std::move(addition->edit));
    m_selection.setKeys(addition->keys);
}

void LevelEditor::selectType(TypeId type)
{
    std::vector<Key> keys = m_document.level().itemsOfType(type);
    m_selection.setKeys(keys);
    m_messages.show(tr("Selected everything of the type %2: %1 in all.")
                        .arg(figure(keys.size()), qs(m_document.setup()[type].name)));
}

void LevelEditor::deselectRemovedItems()
{
    const auto isRemoved = [this](Identity item) {
        return m_document.level().find(item.key) == nullptr && m_document.setup().findWeapon(item.key) == nullptr;
    };
    if (std::ranges::none_of(m_selection.items(), isRemoved)) return;
    std::vector<Identity> items = m_selection.items();
    std::erase_if(items, isRemoved);
    m_selection.set(std::move(items));
}

}  // namespace broadscope::ui
