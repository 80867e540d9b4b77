#pragma once

#include "core/level/edits/remove.h"
#include "ui/canvas/picking.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/tools/editing_tool.h"

namespace broadscope::ui {

/// Deletes what is clicked, and whatever a drag passes over.
class EraseTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        const auto erase = [this, last = pointer.screen](const Pointer& now) mutable {
            if (playback().frame() == nullptr) return;
            std::vector<Key> keys;
            const int steps = qRound(QLineF(last, now.screen).length() / 5) + 1;
            for (int step = 1; step <= steps; ++step) {
                const std::vector<Identity> under =
                    pickAt(*playback().frame(), now.camera, last + (now.screen - last) * step / steps);
                if (!under.empty() && !under.front().isBullet()) keys.push_back(under.front().key);
            }
            last = now.screen;
            if (!keys.empty()) document().continueGesture(removeItems(document().level(), keys));
        };
        auto gesture = std::make_unique<EditGesture>(document(), playback(), QObject::tr("Erase"), erase);
        gesture->drag(pointer);
        return gesture;
    }
};

}  // namespace broadscope::ui
