#include "ui/tools/transform_gestures.h"

#include "ui/document/document.h"
#include "ui/state/level_editor.h"

namespace broadscope::ui {
namespace {

Box stretched(const Box& box, const Box& from, const Box& to)
{
    const Vec2 scale{from.width > 0 ? to.width / from.width : 1, from.height > 0 ? to.height / from.height : 1};
    return {to.x + (box.x - from.x) * scale.x, to.y + (box.y - from.y) * scale.y, box.width * scale.x,
            box.height * scale.y};
}

}  // namespace

std::unique_ptr<EditGesture> moveGesture(Document& document, Playback& playback, LevelEditor& editor, const Snap& snap,
                                         Key grabbed, const Pointer& start)
{
    const std::vector<Placement> items = editor.selectedPlacements();
    const auto found = std::ranges::find(items, grabbed, &Placement::key);
    const Box anchor = found != items.end() ? found->box : Box{};
    const auto step = [&document, &snap, items, anchor, from = start.world()](const Pointer& pointer) {
        const Vec2 corner = snap.box(anchor.movedBy(pointer.world() - from), pointer).position();
        std::vector<Placement> moved = items;
        for (Placement& item : moved) item.box = item.box.movedTo(corner + (item.box.position() - anchor.position()));
        document.continueGesture(placeItems(document.level(), moved));
    };
    auto gesture = std::make_unique<EditGesture>(document, playback, QObject::tr("Move"), step);
    gesture->hold(items);
    return gesture;
}

std::unique_ptr<EditGesture> resizeGesture(Document& document, Playback& playback, LevelEditor& editor,
                                           const Snap& snap, Handle handle, const Pointer& start)
{
    const std::vector<Placement> items = editor.selectedPlacements();
    const auto step = [&document, &snap, handle, items, bounds = boundsOf(items),
                       pressedAt = start.screen](const Pointer& pointer) {
        const Box wanted = handle.resize(bounds, gripTarget(bounds, handle, pressedAt, pointer, snap));
        const bool flattens = (wanted.width == 0 && bounds.width > 0) || (wanted.height == 0 && bounds.height > 0);
        if (flattens) return;
        std::vector<Placement> resized = items;
        for (Placement& item : resized) item.box = items.size() == 1 ? wanted : stretched(item.box, bounds, wanted);
        document.continueGesture(placeItems(document.level(), resized));
    };
    auto gesture = std::make_unique<EditGesture>(document, playback, QObject::tr("Resize"), step);
    gesture->hold(items);
    return gesture;
}

Vec2 gripTarget(const Box& box, Handle handle, QPointF pressedAt, const Pointer& pointer, const Snap& snap)
{
    const Vec2 corner{handle.across < 0 ? box.x : box.right(), handle.down < 0 ? box.y : box.bottom()};
    return snap.point(
        {pointer.camera, pointer.camera.toScreen(corner) + (pointer.screen - pressedAt), pointer.modifiers});
}

}  // namespace broadscope::ui
