#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"
#include "ui/overlays/pcl_subject.h"

namespace broadscope::ui {
namespace {

/// Paints a large square for a rebuilt PCL, a small one for a hit, and a faint one for an idle PCL.
void paintPclMarksPlainly(const Painting& painting, const GridSnapshot& grid)
{
    Blocks blocks(painting);
    const float pixel = painting.camera.inWorld(1);
    const QRgb violet = painting.theme.pcl.rgb();
    const QRgb faint = blended(painting.theme.world, painting.theme.pcl, 0.5).rgb();
    for (const GridSnapshot::Node& node : grid.nodes) {
        if (!node.pcl.isCached()) continue;
        const Box box = grid.layout.boxOf(node.key);
        const float side = (node.pcl.status == PclStatus::Rebuilt ? 4 : 2) * pixel;
        blocks.fill(Box::around({box.x + 4 * pixel, box.bottom() - 4 * pixel}, {side, side}),
                    node.pcl.status == PclStatus::Idle ? faint : violet);
    }
}

void paintPclMarks(const Painting& painting, const GridSnapshot& grid)
{
    const double side = painting.setup().broadPhase.cellSize * painting.camera.zoom();
    if (side < 14) return;
    QPainter& painter = painting.painter;
    const QColor violet = painting.theme.pcl;
    const double radius = std::min(3.0, side / 10);
    if (painting.nodesInView() > 1000) return paintPclMarksPlainly(painting, grid);
    for (const GridSnapshot::Node& node : grid.nodes) {
        const Box box = grid.layout.boxOf(node.key);
        if (node.pcl.status < PclStatus::Idle || painting.rectOf(box).isNull()) continue;
        const QPointF at = painting.camera.toScreen(box).bottomLeft() + QPointF(radius + 4, -radius - 4);
        const bool idle = node.pcl.status == PclStatus::Idle;
        painter.setPen(idle ? QPen(faded(violet, 0.8), 1) : QPen(Qt::NoPen));
        painter.setBrush(idle ? QBrush() : QBrush(violet));
        if (node.pcl.status != PclStatus::Rebuilt) {
            painter.drawEllipse(at, radius, radius);
            continue;
        }
        const double reach = radius * 1.9;
        painter.drawPolygon(QPolygonF(
            {at + QPointF(reach, 0), at + QPointF(0, reach), at - QPointF(reach, 0), at - QPointF(0, reach)}));
    }
}

/// Tints a block of nodes and draws its border, which a seam may cut into pieces. Returns the piece with `anchor`.
QRectF paintBlock(const Painting& painting, const GridLayout& layout, const NodeBlock& block, Vec2 anchor,
                  const QPen& pen, double tint)
{
    const auto pieces = [](const NodeRun& run) {
        const std::int32_t last = run[run.count - 1];
        using Pieces = std::vector<std::pair<std::int32_t, std::int32_t>>;
        return last >= run.first ? Pieces{{run.first, last}} : Pieces{{run.first, run.lap - 1}, {0, last}};
    };
    QRectF main;
    for (const auto& [left, right] : pieces(block.columns)) {
        for (const auto& [top, bottom] : pieces(block.rows)) {
            const Box box = united(layout.boxOf({left, top, block.tier}), layout.boxOf({right, bottom, block.tier}));
            painting.painter.fillRect(painting.rectOf(box), faded(pen.color(), tint));
            painting.outline(painting.rectOf(box), pen);
            if (main.isNull() || box.contains(anchor)) main = painting.rectOf(box);
        }
    }
    return main;
}

void paintMembers(const Painting& painting, std::span<const Slot> members, const Box& from, std::optional<Slot> querier)
{
    constexpr std::size_t mostLines = 400;
    const QColor violet = painting.theme.pcl;
    for (const Slot member : members.first(std::min(members.size(), mostLines))) {
        if (member == querier) continue;
        const Box& box = painting.frame.objects[member].box;
        // To the nearest part of a large member: its middle may be far away.
        const Box near = painting.setup().space.nearestCopy(box, from);
        const Vec2 inset{std::min(8.0F, box.width / 2), std::min(8.0F, box.height / 2)};
        const Vec2 end{std::max(near.x + inset.x, std::min(from.centre().x, near.right() - inset.x)),
                       std::max(near.y + inset.y, std::min(from.centre().y, near.bottom() - inset.y))};
        painting.line(painting.camera.toScreen(from.centre()), painting.camera.toScreen(end),
                      QPen(faded(violet, 0.9), 1));
        outlineObject(painting, member, QPen(violet, 1), 4);
    }
}

}  // namespace

void paintPcls(const Painting& painting)
{
    const Frame& frame = painting.frame;
    if (!frame.grid) return;
    const GridSnapshot& grid = *frame.grid;
    paintPclMarks(painting, grid);
    const std::optional<PclSubject> subject = pclSubjectOf(frame, painting.camera, painting.focus);
    if (!subject) return;

    const QColor violet = painting.theme.pcl;
    const Box root = grid.layout.boxOf(subject->root);
    const GridSnapshot::Node* node = subject->spans ? nullptr : grid.find(subject->root);
    const bool cached = node != nullptr && node->pcl.isCached();
    QRectF area = painting.rectOf(root);
    if (subject->spans) {
        area = paintBlock(painting, grid.layout, *subject->spans, root.centre(), QPen(violet, 1, Qt::DashLine), 0.08);
    } else {
        painting.outline(area, QPen(violet, 1, Qt::DashLine));
    }
    if (node != nullptr) {
        area = paintBlock(painting, grid.layout, grid.layout.neighbourhood(subject->root), root.centre(),
                          cached ? QPen(violet, 1.6) : QPen(violet, 1, Qt::DotLine), cached ? 0.11 : 0.03);
    }
    if (cached)
        paintMembers(painting, grid.cachedPcl(*node), subject->object ? frame.objects[*subject->object].box : root,
                     subject->object);
    if (!area.isNull())
        painting.label(area.topLeft(), describePcl(frame, *subject),
                       cached ? violet : blended(painting.theme.world, violet, 0.4));
}

}  // namespace broadscope::ui
