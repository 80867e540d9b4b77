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
    std::ranges::stable_sort(shown, {}, &Finding::rank);
    constexpr std::size_t mostShown = 60;
    constexpr std::size_t mostLabelsOfAKind = 2;
    shown.resize(std::min(shown.size(), mostShown));
    std::map<FindingKind, std::size_t> labelled;
    for (const Finding* finding : shown) {
        const QPointF at = painting.camera.toScreen(placeOf(*finding, painting.frame));
        if (!painting.camera.viewport().contains(at)) continue;
        const bool harmless = finding->isHarmless();
        const bool minor = harmless || findingInfo(finding->kind).isMinor;
        const QColor colour = harmless ? painting.theme.muted : painting.theme.finding;
        const double radius = minor ? 7 : 15;
        painting.painter.setBrush(Qt::NoBrush);
        painting.painter.setPen(
            QPen(faded(colour, minor ? 0.7 : 1), minor ? 1.2 : 2, finding->isError() ? Qt::SolidLine : Qt::DashLine));
        painting.painter.drawEllipse(at, radius, radius);
        if (labelled[finding->kind]++ >= (minor ? 1 : mostLabelsOfAKind)) continue;
        const QString name = finding->graze ? QObject::tr("graze") : qs(nameOf(finding->kind));
        painting.label(at + QPointF(-radius, radius + 22), harmless ? name : "! " + name,
                       minor ? blended(painting.theme.world, colour, 0.45) : colour);
    }
}

}  // namespace broadscope::ui
