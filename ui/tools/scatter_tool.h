#pragma once

#include "ui/document/document.h"
#include "ui/state/level_editor.h"
#include "ui/state/status_messages.h"
#include "ui/tools/editing_tool.h"

namespace broadscope::ui {

/// Scatters drifting objects of the current type over a dragged region.
class ScatterTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        const std::optional<TypeId> type = typeToMake();
        if (!type) return nullptr;
        const auto scatter = [this, type = *type](const std::optional<Box>& region, const Pointer& /*end*/) {
            if (region) {
                editor().add(QObject::tr("Scatter"),
                             scatterObjects(document().level(), type, *region, settings().scatter));
            } else {
                messages().show(QObject::tr("Drag a rectangle to scatter objects in it."));
            }
        };
        return std::make_unique<AreaGesture>(pointer, snappedCorner(), scatter);
    }
};

}  // namespace broadscope::ui
