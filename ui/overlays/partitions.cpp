#include "core/base/text.h"
#include "core/frame/frame.h"
#include "core/inspectors/hash_snapshot.h"
#include "core/inspectors/quadtree_snapshot.h"
#include "ui/canvas/blocks.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

namespace {

/// Marks the places where the object under the pointer is filed.
void markPlacesOfSubject(const Painting& painting, const std::vector<Box>& places, const QString& text)
{
    for (const Box& place : places) {
        painting.painter.fillRect(painting.rectOf(place), faded(painting.theme.pcl, 0.15));
        painting.outline(painting.rectOf(place), QPen(painting.theme.pcl, 2));
    }
    if (const QRectF rect = places.empty() ? QRectF() : painting.rectOf(places.front()); !rect.isNull())
        painting.label(rect.topLeft(), text, painting.theme.pcl);
}

}  // namespace

/// Outlines each cell that holds something. An empty cell has no entry, so it is not drawn.
void paintHashCells(const Painting& painting)
{
    const auto* hash = painting.frame.snapshot.as<HashSnapshot>();
    if (hash == nullptr) return;
    const std::optional<Slot> subject = subjectOf(painting);
    const bool areLargeEnough = hash->cellSize >= painting.camera.inWorld(5);
    std::vector<Box> own;
    Blocks blocks(painting);
    for (const SpatialHash::Entry& entry : hash->entries) {
        if (areLargeEnough) blocks.frame(hash->boxOf(entry.cell), painting.theme.gridLine.rgb());
        if (entry.slot == subject) own.push_back(hash->boxOf(entry.cell));
    }
    markPlacesOfSubject(painting, own, QObject::tr("Cells: %1").arg(own.size()));
}

void paintQuadtree(const Painting& painting)
{
    const auto* tree = painting.frame.snapshot.as<QuadtreeSnapshot>();
    if (tree == nullptr) return;
    Blocks blocks(painting);
    const float least = painting.camera.inWorld(4);
    for (const QuadtreeSnapshot::Node& node : tree->nodes) {
        if (node.box.width >= least) blocks.frame(node.box, painting.theme.gridLine.rgb());
    }
    const std::optional<Slot> subject = subjectOf(painting);
    if (!subject) return;
    std::vector<Box> own;
    std::uint32_t depth = 0;
    for (const QuadtreeSnapshot::Node* node : tree->nodesHolding(*subject)) {
        own.push_back(node->box);
        depth = std::max(depth, node->depth);
    }
    markPlacesOfSubject(painting, own, QObject::tr("Squares: %1 · depth %2").arg(own.size()).arg(depth));
}

}  // namespace broadscope::ui
