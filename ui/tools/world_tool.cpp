#include "ui/tools/world_tool.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"
#include "ui/tools/transform_gestures.h"

namespace broadscope::ui {

std::unique_ptr<Gesture> WorldTool::press(const Pointer& pointer)
{
    const std::optional<Grab> grabbed = grabAt(pointer);
    // The selection is cleared so that the inspector shows the world's settings.
    selection().clear();
    if (!grabbed) return nullptr;
    const auto step = [this, grab = *grabbed, pressedAt = pointer.screen, from = pointer.world()](const Pointer& now) {
        const Snap& snap = settings().snap;
        const Box box = withinLimits(
            grab.handle ? grab.handle->resize(grab.box, gripTarget(grab.box, *grab.handle, pressedAt, now, snap))
                        : snap.box(grab.box.movedBy(now.world() - from), now));
        if (box.width < 1 || box.height < 1) return;
        Edit edit{.setup = document().setup()};
        if (grab.view) {
            edit.setup->view = box;
        } else {
            edit.setup->space.bounds = box;
        }
        document().continueGesture(std::move(edit));
    };
    return std::make_unique<EditGesture>(
        document(), playback(), grabbed->view ? QObject::tr("Change view") : QObject::tr("Change world"), step);
}

Qt::CursorShape WorldTool::cursorAt(const Pointer& pointer) const
{
    const std::optional<Grab> grab = grabAt(pointer);
    if (!grab) return Qt::ArrowCursor;
    return grab->handle ? grab->handle->cursor() : Qt::SizeAllCursor;
}

void WorldTool::paint(const Painting& painting) const
{
    const Box& bounds = document().setup().space.bounds;
    painting.outline(painting.rectOf(bounds), QPen(painting.theme.text, 1.5));
    painting.outline(painting.rectOf(viewBox()), QPen(painting.theme.accent, 1.5, Qt::DashLine));
    paintHandles(painting, bounds, painting.theme.text);
    paintHandles(painting, viewGrips(painting.camera), painting.theme.accent);
}

Box WorldTool::viewBox() const
{
    return document().setup().viewFollows && playback().frame() != nullptr ? playback().frame()->view
                                                                           : document().setup().startView();
}

/// Returns the box for the view's handles. It is inset, so that they stay apart from the world's when both boxes are
/// equal.
Box WorldTool::viewGrips(const Camera& camera) const
{
    const Box view = viewBox();
    return view.grownBy(-std::min({camera.inWorld(13), view.width / 2, view.height / 2}));
}

std::optional<WorldTool::Grab> WorldTool::grabAt(const Pointer& pointer) const
{
    const Setup& setup = document().setup();
    const Box view = viewBox();
    if (const auto handle = handleAt(viewGrips(pointer.camera), pointer)) return Grab{true, view, handle};
    if (const auto handle = handleAt(setup.space.bounds, pointer)) return Grab{false, setup.space.bounds, handle};
    if (setup.view && !setup.viewFollows && view.contains(pointer.world())) return Grab{true, view, {}};
    if (setup.space.bounds.contains(pointer.world())) return Grab{false, setup.space.bounds, {}};
    return std::nullopt;
}

}  // namespace broadscope::ui
