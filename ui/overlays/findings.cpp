#include "core/frame/frame.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {
namespace {

/// Returns where to draw a finding. One that lasts moves with its objects.
Vec2 placeOf(const Finding& finding, const Frame& frame)
{
    if (finding.frame == frame.number || findingInfo(finding.kind).joinedBy == FindingInfo::JoinedBy::Node ||
        finding.objects.empty())
        return finding.where;
    std::optional<Box> smallest;
    for (const Identity object : finding.objects) {
        const std::optional<Slot> slot = frame.slotOf(object);
        if (slot && (!smallest || frame.objects[*slot].box.width < smallest->width))
            smallest = frame.objects[*slot].box;
    }
    if (!smallest) return finding.where;
    return finding.kind == FindingKind::Leak ? nearestPoint(frame.view, smallest->centre()) : smallest->centre();
}

}  // namespace

void paintFindings(const Painting& painting)
{
    std::vector<const Finding*> shown;
    for (const Finding& finding : painting.focus.findings) shown.push_back(&finding);
    std::ranges::stable_sort(shown, {},
                             [](const Finding* finding) { return std::pair(finding->graze, rankOf(finding->kind)); });
    constexpr std::size_t mostShown = 60;
    constexpr std::size_t mostLabelsOfAKind = 2;
    shown.resize(std::min(shown.size(), mostShown));
    std::map<FindingKind, std::size_t> labelled;
    for (const Finding* finding : shown) {
        const QPointF at = painting.camera.toScreen(placeOf(*finding, painting.frame));
        if (!painting.camera.viewport().contains(at)) continue;
        const bool minor = finding->graze || findingInfo(finding->kind).isMinor;
        const double radius = minor ? 7 : 15;
        painting.painter.setBrush(Qt::NoBrush);
        painting.painter.setPen(QPen(faded(painting.theme.finding, minor ? 0.7 : 1), minor ? 1.2 : 2,
                                     isError(finding->kind) ? Qt::SolidLine : Qt::DashLine));
        painting.painter.drawEllipse(at, radius, radius);
        if (labelled[finding->kind]++ >= (minor ? 1 : mostLabelsOfAKind)) continue;
        const QString text = finding->graze ? QObject::tr("graze") : "! " + qs(nameOf(finding->kind));
        painting.label(at + QPointF(-radius, radius + 22), text,
                       minor ? blended(painting.theme.world, painting.theme.finding, 0.45) : painting.theme.finding);
    }
}

}  // namespace broadscope::ui
