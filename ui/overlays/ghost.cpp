#include "core/frame/frame.h"
#include "ui/canvas/picking.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"

#include <unordered_map>

namespace broadscope::ui {
namespace {

/// Finds a frame's objects by the ids that another run has for them.
class Counterparts {
public:
    explicit Counterparts(const Frame& frame) : m_frame(frame) {}

    /// Two runs mostly have an object in the same slot, so the index is made only when they do not.
    const FrameObject* find(const std::string& id, Slot likely)
    {
        const std::vector<FrameObject>& objects = m_frame.objects;
        if (likely < objects.size() && objects[likely].isPresent() && m_frame.nameIn(likely) == id)
            return &objects[likely];
        if (m_byId.empty()) {
            for (const FrameObject& object : objects) {
                if (object.isPresent()) m_byId.emplace(m_frame.nameOf(object.identity), &object);
            }
        }
        const auto found = m_byId.find(id);
        return found != m_byId.end() ? found->second : nullptr;
    }

private:
    const Frame& m_frame;
    std::unordered_map<std::string, const FrameObject*> m_byId;
};

}  // namespace

/// Outlines the objects of a second run. One that is somewhere else in that run stands out, with a line to its place in
/// this one.
void paintGhost(const Painting& painting)
{
    if (painting.focus.ghost == nullptr) return;
    const Frame& frame = *painting.focus.ghost;
    const Painting ghost{painting.painter, frame, painting.camera, painting.theme};
    const QColor colour = painting.theme.text;
    // Dashed outlines are slow to draw.
    constexpr std::size_t mostOfEachSort = 1'500;
    std::size_t same = 0;
    std::size_t different = 0;
    Counterparts counterparts(painting.frame);
    for (Slot slot = 0; slot < frame.objects.size() && different < mostOfEachSort; ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (!isShown(frame, object) || ghost.rectOf(object.box).isNull()) continue;
        const FrameObject* own = counterparts.find(frame.nameIn(slot), slot);
        if (own != nullptr && own->box == object.box) {
            if (same++ < mostOfEachSort) outlineObject(ghost, slot, QPen(faded(colour, 0.3), 1, Qt::DashLine), 3);
            continue;
        }
        ++different;
        fillObject(ghost, slot, faded(colour, 0.15), 3);
        outlineObject(ghost, slot, QPen(colour, 1.4, Qt::DashLine), 3);
        if (own != nullptr) {
            painting.line(painting.camera.toScreen(own->box.centre()), painting.camera.toScreen(object.box.centre()),
                          QPen(faded(colour, 0.6), 1, Qt::DotLine));
        }
    }
}

}  // namespace broadscope::ui
