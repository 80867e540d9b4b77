#include "ui/tools/probe_painting.h"

#include "core/base/text.h"
#include "core/frame/frame.h"
#include "core/level/edits/reshape.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/shape_painting.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {
namespace {

/// Past this many objects, each gets a quick mark on its bounds instead of a line round its shape.
constexpr std::size_t mostProbedOutlines = 500;

void paintSearch(const Painting& painting, const ProbeResult& result)
{
    const QColor violet = painting.theme.pcl;
    Blocks blocks(painting);
    for (const Box& node : result.nodes.empty() ? result.areas : result.nodes) {
        blocks.fill(node, faded(violet, 0.12).rgba());
        blocks.frame(node, faded(violet, 0.45).rgba());
    }
    for (const Slot slot : result.visited) {
        if (result.visited.size() > mostProbedOutlines) {
            blocks.frame(painting.frame.objects[slot].box, violet.rgb());
        } else {
            outlineObject(painting, slot, QPen(violet, 1.5), 4, 2);
        }
    }
}

void paintProbeItself(const Painting& painting, const Probe& probe)
{
    const QColor colour = painting.theme.accent;
    const QPointF from = painting.camera.toScreen(probe.from);
    const QPointF to = painting.camera.toScreen(probe.to);
    if (probe.kind == Probe::Kind::Ray) {
        painting.arrow(from, to, QPen(colour, 2));
    } else {
        const ShapePart circle{.centre = probe.from, .radius = length(probe.to - probe.from)};
        const ShapePart rect = withCore({.kind = ShapePart::Kind::Rect}, Box::between(probe.from, probe.to));
        if (const Result<TrueShape> shape = checkedShape({probe.kind == Probe::Kind::Circle ? circle : rect}))
            drawTrueShape(painting, *shape, {}, {.pen = QPen(colour, 1.5), .brush = faded(colour, 0.1)});
        painting.dot(to, colour);
    }
    painting.dot(from, colour);
}

void paintHits(const Painting& painting, const Probe& probe, std::span<const ProbeResult::Hit> hits)
{
    constexpr std::size_t mostLabels = 6;
    const QColor colour = painting.theme.contact;
    for (std::size_t index = 0; index < std::min(hits.size(), mostProbedOutlines); ++index) {
        const ProbeResult::Hit& hit = hits[index];
        QPointF at = painting.camera.toScreen(painting.frame.objects[hit.slot].box.centre());
        QString text = qs(painting.frame.nameIn(hit.slot));
        if (hit.ray) {
            at = painting.camera.toScreen(hit.ray->point);
            painting.arrow(at, at + QPointF(hit.ray->normal.x, hit.ray->normal.y) * 22, QPen(colour, 1.5));
            painting.dot(at, colour);
            text = QObject::tr("%1 at %2 px").arg(text, qs(roughly(hit.ray->fraction * length(probe.to - probe.from))));
        }
        const bool isLabelled = hit.ray ? index < mostLabels : hits.size() <= mostLabels;
        if (isLabelled && painting.camera.viewport().contains(at)) painting.label(at + QPointF(8, 28), text, colour);
    }
}

}  // namespace

void paintProbe(const Painting& painting, const Probe& probe, const ProbeResult& result, const QString& caption)
{
    paintSearch(painting, result);
    for (const ProbeResult::Hit& hit : result.hits) {
        fillObject(painting, hit.slot, faded(painting.theme.contact, 0.45), 3);
        if (result.hits.size() <= mostProbedOutlines)
            outlineObject(painting, hit.slot, QPen(painting.theme.contact, 2), 4, 2);
    }
    paintProbeItself(painting, probe);
    painting.label(painting.camera.toScreen(probe.from) + QPointF(-8, probe.to.y < probe.from.y ? 32 : -10), caption,
                   painting.theme.accent);
    paintHits(painting, probe, result.hits);
}

}  // namespace broadscope::ui
