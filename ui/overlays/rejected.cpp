#include "core/frame/frame.h"
#include "core/frame/frame_contacts.h"
#include "ui/canvas/blocks.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

/// Shades where the bounds of each rejected candidate overlap, and draws a line across the gap between its shapes.
void paintRejected(const Painting& painting)
{
    constexpr std::size_t mostMeasured = 300;
    const Frame& frame = painting.frame;
    const QColor violet = painting.theme.pcl;
    Blocks blocks(painting);
    std::vector<RejectedCandidate> inView;
    for (const RejectedCandidate& candidate : frame.rejected) {
        const Box& a = frame.objects[candidate.slotA].box;
        const Box b = painting.setup().space.nearestCopy(frame.objects[candidate.slotB].box, a);
        // The bounds of a swept candidate may have met only on the way, so its mark goes on the smaller of the two.
        const Box& smaller = a.width * a.height < b.width * b.height ? a : b;
        const Box shared = overlaps(a, b) ? intersection(a, b) : smaller;
        if (painting.rectOf(shared).isNull()) continue;
        blocks.fill(shared, faded(violet, 0.22).rgba());
        blocks.frame(shared, violet.rgb());
        inView.push_back(candidate);
    }
    if (inView.size() > mostMeasured) return;
    for (const RejectedCandidate& candidate : inView) {
        const shapes::Contact nearest = nearestApproachOn(frame, candidate.slotA, candidate.slotB);
        const Vec2 half = nearest.normal * (nearest.depth / 2);
        painting.line(painting.camera.toScreen(nearest.points[0] - half),
                      painting.camera.toScreen(nearest.points[0] + half), QPen(violet, 2));
    }
}

}  // namespace broadscope::ui
