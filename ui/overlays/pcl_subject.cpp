#include "ui/overlays/pcl_subject.h"

#include "core/base/text.h"
#include "core/frame/frame.h"
#include "ui/canvas/picking.h"
#include "ui/state/highlight.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

std::optional<PclSubject> pclSubjectOf(const Frame& frame, const Camera& camera, const Focus& focus)
{
    if (!frame.grid) return std::nullopt;
    if (focus.pointer) {
        const std::vector<Slot> under = slotsAt(frame, camera, *focus.pointer);
        if (!under.empty()) return pclSubjectOf(frame, under.front());
    }
    const std::optional<Slot> selected = querierAmong(frame, focus.selection);
    if (focus.pointer) {
        const Vec2 at = camera.toWorld(*focus.pointer);
        const NodeKey key = frame.grid->layout.nodeAt(at);
        const bool onGrid = !frame.setup->space.wraps() || frame.setup->space.bounds.contains(at);
        if (onGrid && (frame.grid->find(key) != nullptr || !selected)) return PclSubject{key};
    }
    if (selected) return pclSubjectOf(frame, *selected);
    return focus.node ? std::optional(PclSubject{*focus.node}) : std::nullopt;
}

PclSubject pclSubjectOf(const Frame& frame, Slot object)
{
    const FrameObject& it = frame.objects[object];
    const GridLayout& layout = frame.grid.value().layout;
    const std::vector<const GridSnapshot::Node*> nodes = frame.grid->nodesHolding(object);
    if (nodes.empty()) return {layout.nodeAt(it.box.centre()), object};
    if (nodes.size() == 1 && nodes[0]->key.tier == 0) return {nodes[0]->key, object};
    const NodeBlock still = layout.footprint({it.box, it.box.position()});
    const bool filedAlongPath = still.size() != std::ssize(nodes) || still.tier != nodes[0]->key.tier;
    return {layout.nodeAt(it.box.centre()), object, filedAlongPath ? layout.footprint({it.box, it.from}) : still};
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
    const GridSnapshot::Node* node = frame.grid.value().find(subject.root);
    if (node == nullptr) return QObject::tr("Node %1 · empty, so no PCL").arg(place);
    const QString list =
        QObject::tr("PCL %1 · %2").arg(place, qs(counted(frame.grid->cachedPcl(*node).size(), "member")));
    const FrameNumber age = frame.number - node->pcl.builtAt;
    switch (node->pcl.status) {
    case PclStatus::None:
        return (!frame.holds.search ? QObject::tr("Node %1 · the game sent no PCL")
                                    : QObject::tr("Node %1 · no PCL: no curious object is in it"))
            .arg(place);
    case PclStatus::Stale: return QObject::tr("PCL %1 · stale: rebuilt when next asked for").arg(place);
    case PclStatus::Idle: return QObject::tr("%1 · age %2 · idle").arg(list).arg(age);
    case PclStatus::Hit: return QObject::tr("%1 · age %2 · hit").arg(list).arg(age);
    case PclStatus::Rebuilt: break;
    }
    return QObject::tr("%1 · just rebuilt").arg(list);
}

}  // namespace broadscope::ui
