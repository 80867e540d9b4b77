#include "core/level/edit.h"

#include <iterator>
#include <utility>

namespace broadscope {
namespace {

void useKey(Level& level, Key key)
{
    level.keysUsed = std::max(level.keysUsed, indexOf(key) + 1);
}

/// Swaps the edit's objects with the level's. It makes one pass, so that deleting a large selection is not quadratic.
void swapObjects(Level& level, Edit& edit)
{
    std::vector<LevelObject> added;
    std::vector<Key> removed;
    for (auto& [key, object] : edit.objects) {
        const auto place = std::ranges::lower_bound(level.objects, key, {}, &LevelObject::key);
        const bool present = place != level.objects.end() && place->key == key;
        if (present && object) {
            std::swap(*place, *object);
        } else if (present) {
            object = std::exchange(*place, LevelObject{.key = key});
            removed.push_back(key);
        } else if (object) {
            useKey(level, key);
            added.push_back(std::move(*object));
            object.reset();
        }
    }
    if (!removed.empty()) {
        std::erase_if(level.objects,
                      [&](const LevelObject& object) { return std::ranges::binary_search(removed, object.key); });
    }
    if (added.empty()) return;
    const auto middle = level.objects.insert(level.objects.end(), std::make_move_iterator(added.begin()),
                                             std::make_move_iterator(added.end()));
    const bool inOrder = middle == level.objects.begin() || std::prev(middle)->key < middle->key;
    if (!inOrder) std::ranges::inplace_merge(level.objects, middle, {}, &LevelObject::key);
}

}  // namespace

bool Edit::changesNothingIn(const Level& level) const
{
    if (setup && *setup != level.setup) return false;
    return std::ranges::all_of(objects, [&](const auto& change) {
        const LevelObject* present = level.find(change.first);
        return present == nullptr ? !change.second : change.second == *present;
    });
}

void swapInto(Level& level, Edit& edit)
{
    if (edit.setup) {
        std::swap(level.setup, *edit.setup);
        for (const Weapon& weapon : level.setup.weapons) useKey(level, weapon.key);
    }
    swapObjects(level, edit);
}

Edit differenceBetween(const Level& from, const Level& to)
{
    Edit edit;
    if (from.setup != to.setup) edit.setup = to.setup;
    for (const LevelObject& object : from.objects) {
        if (to.find(object.key) == nullptr) edit.remove(object.key);
    }
    for (const LevelObject& object : to.objects) {
        const LevelObject* before = from.find(object.key);
        if (before == nullptr || *before != object) edit.put(object);
    }
    return edit;
}

void confirmMovedStarts(const Level& level, Edit& edit)
{
    for (auto& [key, object] : edit.objects) {
        const LevelObject* old = object && object->guessed == Guessed::Start ? level.find(key) : nullptr;
        if (object && old != nullptr && old->box.position() != object->box.position()) object->guessed = Guessed::Size;
    }
}

void extendUndo(Edit& undo, Edit laterUndo)
{
    if (!undo.setup) undo.setup = std::move(laterUndo.setup);
    undo.objects.merge(laterUndo.objects);
    undo.forcedCells.insert(undo.forcedCells.end(), laterUndo.forcedCells.begin(), laterUndo.forcedCells.end());
}

void changeEverySetup(Level& level, const std::function<void(Setup&)>& change)
{
    change(level.setup);
    for (RecordedStep& step : level.recording) {
        auto* recorded = std::get_if<std::shared_ptr<const Edit>>(&step.action);
        if (recorded == nullptr || !(*recorded)->setup) continue;
        Edit edit = **recorded;
        change(edit.setup.value());
        *recorded = std::make_shared<const Edit>(std::move(edit));
    }
}

}  // namespace broadscope
