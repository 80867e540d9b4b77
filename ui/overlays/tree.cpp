#include "core/frame/frame.h"
#include "core/inspectors/tree_snapshot.h"
#include "ui/canvas/blocks.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintTree(const Painting& painting)
{
    const Frame& frame = painting.frame;
    const auto* tree = frame.snapshot.as<TreeSnapshot>();
    if (tree == nullptr) return;
    Blocks blocks(painting);
    const Theme& theme = painting.theme;
    const float leastLeaf = painting.camera.inWorld(8);
    const float leastBranch = painting.camera.inWorld(tree->nodes.size() > 2000 ? 48 : 8);
    const QRgb branch = faded(theme.pcl, 0.3).rgba();
    const QRgb leaf = faded(theme.muted, 0.8).rgba();
    constexpr FrameNumber fading = 15;
    for (const TreeSnapshot::Node& node : tree->nodes) {
        const float size = std::max(node.box.width, node.box.height);
        if (node.height > 0 && size >= leastBranch) blocks.frame(node.box, branch);
        if (node.height != 0 || size < leastLeaf) continue;
        const FrameNumber age = frame.number - node.placedAt;
        blocks.frame(node.box,
                     age < fading ? blended(theme.dirty, theme.muted, static_cast<double>(age) / fading).rgb() : leaf);
    }

    const std::optional<Slot> subject = subjectOf(painting);
    const std::vector<const TreeSnapshot::Node*> path =
        subject ? tree->pathTo(*subject) : std::vector<const TreeSnapshot::Node*>();
    if (path.empty()) return;
    for (const TreeSnapshot::Node* node : path) {
        painting.painter.fillRect(painting.rectOf(node->box), faded(theme.pcl, 0.04));
        painting.outline(painting.rectOf(node->box), QPen(theme.pcl, node == path.back() ? 2 : 1));
    }
    const QRectF rect = painting.rectOf(path.back()->box);
    if (!rect.isNull())
        painting.label(rect.topRight() + QPointF(4, 0),
                       QObject::tr("Leaf at depth %1 · fat box age %2")
                           .arg(path.size() - 1)
                           .arg(frame.number - path.back()->placedAt),
                       theme.pcl);
}

}  // namespace broadscope::ui
