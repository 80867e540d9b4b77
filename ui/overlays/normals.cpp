#include "core/base/text.h"
#include "core/frame/frame.h"
#include "core/frame/frame_contacts.h"
#include "ui/canvas/blocks.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

/// Draws each pair's contact points, with an arrow along the normal. The pairs of the hovered object show their depths.
void paintNormals(const Painting& painting)
{
    if (painting.frame.engine) return paintGameNormals(painting);
    constexpr std::size_t mostArrows = 300;
    constexpr std::size_t mostDrawn = 5000;
    constexpr std::size_t mostLabels = 6;
    const Frame& frame = painting.frame;
    const Box visible = painting.camera.visible();
    std::vector<const FramePair*> inView;
    for (const FramePair& pair : frame.pairs) {
        if (pair.inPassing && frame.pairsAreCandidates()) continue;
        if (overlaps(frame.reachOf(pair.slotA).bounds(), visible) && inView.size() < mostDrawn) inView.push_back(&pair);
    }
    const QColor colour = painting.theme.contact;
    const std::optional<Slot> subject = subjectOf(painting);
    Blocks blocks(painting);
    std::size_t labelled = 0;
    for (const FramePair* pair : inView) {
        const shapes::Contact contact = contactOn(frame, pair->slotA, pair->slotB);
        for (const Vec2 point : std::span(contact.points).first(contact.pointCount)) {
            if (inView.size() > mostArrows) {
                blocks.line(point, point + contact.normal * painting.camera.inWorld(8), colour.rgb());
            } else if (visible.contains(point)) {
                const QPointF at = painting.camera.toScreen(point);
                painting.arrow(at, at + QPointF(contact.normal.x, contact.normal.y) * 22, QPen(colour, 1.5));
                painting.dot(at, colour);
            }
        }
        const bool isSubjects = pair->slotA == subject || pair->slotB == subject;
        if (isSubjects && !painting.focus.explainsPair && visible.contains(contact.points[0]) &&
            ++labelled <= mostLabels)
            painting.label(painting.camera.toScreen(contact.points[0]) + QPointF(12, 30),
                           QObject::tr("Depth %1 px").arg(qs(roughly(contact.depth))), colour);
    }
}

}  // namespace broadscope::ui
