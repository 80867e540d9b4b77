#pragma once

#include "ui/tools/session_tool.h"

namespace broadscope::ui {

/// Scatters drifting objects of the current type over a dragged region.
class ScatterTool final : public SessionTool {
public:
    using SessionTool::SessionTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        const std::optional<TypeId> type = typeToMake();
        if (!type) return nullptr;
        const auto scatter = [this, type = *type](const std::optional<Box>& region, const Pointer& /*end*/) {
            if (region) {
                session().add(QObject::tr("Scatter"),
                              scatterObjects(session().level(), type, *region, settings().scatter));
            } else {
                Q_EMIT session().said(QObject::tr("Drag out the region to scatter objects over."));
            }
        };
        return std::make_unique<AreaGesture>(pointer, snappedCorner(), scatter);
    }
};

}  // namespace broadscope::ui
