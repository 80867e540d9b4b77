#include "ui/tools/place_tool.h"

#include "ui/canvas/shape_painting.h"
#include "ui/document/document.h"
#include "ui/state/level_editor.h"
#include "ui/theme/wording.h"

#include <QGuiApplication>

namespace broadscope::ui {

std::unique_ptr<Gesture> PlaceTool::press(const Pointer& pointer)
{
    const std::optional<TypeId> type = typeToMake();
    if (!type) return nullptr;
    const auto place = [this, model = newObject(document().level(), *type, settings().role)](
                           const std::optional<Box>& area, const Pointer& end) {
        Box box = settings().snap.box(Box::around(end.world(), model.box.size()), end);
        // A drag along a straight line makes a thin box, because the user is unlikely to want one with no thickness.
        const float least = settings().snap.stepFor(end);
        LevelObject object = model;
        if (area && area->size() != Vec2{}) {
            box = Box::at(area->position(), {std::max(area->width, least), std::max(area->height, least)});
            object.setShape({}, {});
        }
        editor().add(QObject::tr("Place %1").arg(literal(qs(document().setup()[model.type].name))),
                     addObjects(document().level(), object, {&box, 1}));
    };
    return std::make_unique<AreaGesture>(pointer, snappedCorner(), place);
}

void PlaceTool::paint(const Painting& painting) const
{
    const std::optional<TypeId> type = document().currentType();
    if (!type || !painting.focus.pointer) return;
    const Pointer pointer{painting.camera, *painting.focus.pointer, QGuiApplication::keyboardModifiers()};
    const LevelObject model = newObject(document().level(), *type, settings().role);
    const Box box = settings().snap.box(Box::around(pointer.world(), model.box.size()), pointer);
    drawLevelObject(painting, placedAt(model, {.box = box}),
                    previewLook(painting.theme.shown(document().setup().colourOf(*type))));
}

}  // namespace broadscope::ui
