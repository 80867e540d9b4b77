#include "ui/tools/select_tool.h"

#include "core/frame/frame.h"
#include "ui/canvas/picking.h"
#include "ui/canvas/shape_painting.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"
#include "ui/state/highlight.h"
#include "ui/state/level_editor.h"
#include "ui/tools/handles.h"
#include "ui/tools/transform_gestures.h"
#include "ui/tools/turn_handle.h"

namespace broadscope::ui {

std::unique_ptr<Gesture> SelectTool::press(const Pointer& pointer)
{
    const Grips now = grips();
    if (now.arrow && now.arrow->isGrabbedBy(pointer)) return now.arrow->grab(document(), playback(), settings().snap);
    if (now.turnable && isOnTurnHandle(*now.turnable, pointer))
        return turnGesture(document(), playback(), editor(), settings().snap, pointer);
    if (const auto handle = now.resizable ? handleAt(*now.resizable, pointer) : std::nullopt) {
        return resizeGesture(document(), playback(), editor(), settings().snap, *handle, pointer);
    }
    const std::vector<Identity> under = pickAt(*playback().frame(), pointer.camera, pointer.screen);
    return under.empty() ? pressNothing(pointer) : pressItem(pointer, under);
}

Qt::CursorShape SelectTool::cursorAt(const Pointer& pointer) const
{
    const Grips now = grips();
    if (now.arrow && now.arrow->isGrabbedBy(pointer)) return Qt::PointingHandCursor;
    if (now.turnable && isOnTurnHandle(*now.turnable, pointer)) return Qt::PointingHandCursor;
    const auto handle = now.resizable ? handleAt(*now.resizable, pointer) : std::nullopt;
    return handle ? handle->cursor() : Qt::ArrowCursor;
}

void SelectTool::paint(const Painting& painting) const
{
    const Grips now = grips();
    if (now.items.size() == 1) {
        const LevelObject* object = document().level().find(now.items[0].key);
        // If the object has moved during play, an outline shows its start position, which is what Save writes.
        if (object != nullptr && !overlaps(object->box.grownBy(1), now.items[0].box)) {
            drawLevelObject(painting, *object, {.pen = QPen(painting.theme.muted, 1, Qt::DotLine)});
        }
    }
    if (now.arrow) now.arrow->paint(painting);
    if (now.resizable) paintHandles(painting, *now.resizable, painting.theme.text);
    if (now.turnable) paintTurnHandle(painting, *now.turnable);
}

SelectTool::Grips SelectTool::grips() const
{
    Grips result{editor().selectedPlacements(), {}, {}, {}};
    if (result.items.empty()) return result;
    if (result.items.size() == 1) result.arrow = Arrow::of(document(), result.items[0]);
    const bool hasObject = std::ranges::any_of(
        result.items, [this](const Placement& item) { return document().level().find(item.key) != nullptr; });
    if (result.items.size() > 1 || hasObject) result.resizable = boundsOf(result.items);
    if (hasObject && playback().source().can.edit) result.turnable = result.resizable;
    return result;
}

std::unique_ptr<Gesture> SelectTool::pressItem(const Pointer& pointer, const std::vector<Identity>& under) const
{
    Selection& selection = this->selection();
    const auto selected = std::ranges::find_if(under, [&](Identity item) { return selection.contains(item); });
    Identity item = under.front();
    if (pointer.modifiers.testFlag(Qt::AltModifier) && selected != under.end() && selected + 1 != under.end())
        item = *(selected + 1);

    if (pointer.doubleClick && !pointer.modifiers.testFlag(Qt::AltModifier)) {
        if (const LevelObject* object = document().level().find(item.key)) editor().selectType(object->type);
        return nullptr;
    }
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        selection.toggle(item);
        return nullptr;
    }
    // A press on the selection drags all of it, even if another object lies on top. Only a click selects just one item.
    if (selected == under.end() || pointer.modifiers.testFlag(Qt::AltModifier)) selection.set({item});
    const Identity grabbed = selection.contains(item) ? item : *selected;
    if (!playback().source().can.edit) selection.set({item});
    if (grabbed.isBullet() || !playback().source().can.edit) return nullptr;
    std::unique_ptr<EditGesture> gesture =
        moveGesture(document(), playback(), editor(), settings().snap, grabbed.key, pointer);
    gesture->onClick([&selection, item] { selection.set({item}); });
    return gesture;
}

std::unique_ptr<Gesture> SelectTool::pressNothing(const Pointer& pointer) const
{
    const auto select = [this](const std::optional<Box>& band, const Pointer& end) {
        const Frame* frame = playback().frame().get();
        highlight().setClickedNode(!band && frame != nullptr && frame->grid
                                       ? std::optional(frame->grid->layout.nodeAt(end.world()))
                                       : std::nullopt);
        std::vector<Identity> items =
            band && playback().frame() != nullptr ? pickWithin(*playback().frame(), *band) : std::vector<Identity>{};
        const std::vector<Identity>& before = selection().items();
        if (end.modifiers.testFlag(Qt::ShiftModifier)) items.insert(items.end(), before.begin(), before.end());
        selection().set(std::move(items));
    };
    return std::make_unique<AreaGesture>(pointer, &Pointer::world, select);
}

}  // namespace broadscope::ui
