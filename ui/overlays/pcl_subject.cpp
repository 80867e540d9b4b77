#include "ui/overlays/pcl_subject.h"

#include "core/base/text.h"
#include "ui/canvas/picking.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

std::optional<PclSubject> pclSubjectOf(const Frame& frame, const Camera& camera, const Focus& focus)
{
    if (!frame.grid) return std::nullopt;
    if (focus.pointer) {
        const std::vector<Slot> under = slotsAt(frame, camera, *focus.pointer);
        if (!under.empty()) return pclSubjectOf(frame, under.front());
    }
    const std::optional<Slot> selected =
        focus.selection.size() == 1 ? frame.slotOf(focus.selection.front()) : std::nullopt;
    if (focus.pointer) {
        const Vec2 at = camera.toWorld(*focus.pointer);
        const NodeKey key = frame.grid->layout.nodeAt(at);
        const bool onGrid = !frame.setup->space.wraps() || frame.setup->space.bounds.contains(at);
        if (onGrid && (frame.grid->find(key) != nullptr || !selected)) return PclSubject{key};
    }
    return selected ? std::optional(pclSubjectOf(frame, *selected)) : std::nullopt;
}

PclSubject pclSubjectOf(const Frame& frame, Slot object)
{
    const FrameObject& it = frame.objects[object];
    const GridLayout& layout = frame.grid.value().layout;
    const NodeBlock block =
        layout.footprint({it.box, frame.pathMatters.contains(it.type) ? it.from : it.box.position()});
    if (block.tier > 0 || block.size() > 1) return {layout.nodeAt(it.box.centre()), object, block};
    return {{block.columns.first, block.rows.first}, object};
}

QString describePcl(const Frame& frame, const PclSubject& subject)
{
    if (subject.object && !frame.objects[*subject.object].active && frame.setup->broadPhase.filters.active) {
        return QObject::tr("Inactive, so filed in no node");
    }
    if (subject.spans) {
        const QString nodes = qs(
            counted(static_cast<std::size_t>(subject.spans->size()), subject.spans->tier > 0 ? "coarse node" : "node"));
        return QObject::tr("Too large for one root node: filed in %1").arg(nodes);
    }
    const QString place = QString("(%1, %2)").arg(subject.root.column).arg(subject.root.row);
    const GridPicture::Node* node = frame.grid.value().find(subject.root);
    if (node == nullptr) return QObject::tr("Node %1 · empty, so no PCL").arg(place);
    const QString list = QObject::tr("PCL %1 · %2").arg(place, qs(counted(node->pcl.size, "member")));
    switch (node->status) {
    case PclStatus::None: return QObject::tr("Node %1 · no PCL: nothing here is asking").arg(place);
    case PclStatus::Stale: return QObject::tr("PCL %1 · stale: rebuilt when next asked for").arg(place);
    case PclStatus::Idle: return QObject::tr("%1 · age %2 · idle").arg(list).arg(node->pclAge);
    case PclStatus::Hit: return QObject::tr("%1 · age %2 · hit").arg(list).arg(node->pclAge);
    case PclStatus::Rebuilt: break;
    }
    return QObject::tr("%1 · just rebuilt").arg(list);
}

}  // namespace broadscope::ui
