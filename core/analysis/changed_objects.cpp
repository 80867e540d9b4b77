#include "core/analysis/changed_objects.h"

#include "core/analysis/frame_audit.h"

namespace broadscope {
namespace {

bool haveTheSameRules(const Frame& frame, const Frame& before)
{
    const auto sameSlots = [](const CollisionRules::Ignored& a, const CollisionRules::Ignored& b) {
        return a.between == b.between;
    };
    return !frame.rules->tolerant && frame.setup == before.setup && frame.shapes == before.shapes &&
           frame.matrix == before.matrix && std::ranges::equal(frame.rules->ignored, before.rules->ignored, sameSlots);
}

bool isAsItWas(const Frame& frame, const Frame& before, Slot slot)
{
    const FrameObject& now = frame.objects[slot];
    const FrameObject& then = before.objects[slot];
    if (now.box != then.box || now.from != then.from || now.from != now.box.position() ||
        now.identity != then.identity || now.type != then.type || now.active != then.active)
        return false;
    const auto poseOn = [slot](const Frame& one) { return slot < one.poses.size() ? one.poses[slot] : FramePose(); };
    if (!(frame.poses.empty() && before.poses.empty()) && (poseOn(frame) != poseOn(before) || frame.travelled(slot)))
        return false;
    if (frame.rules == before.rules) return true;
    const CollisionRules::Object& rules = frame.rules->of(slot);
    const CollisionRules::Object& rulesThen = before.rules->of(slot);
    return rules.filter == rulesThen.filter && rules.exact == rulesThen.exact && rules.pathKnown == rulesThen.pathKnown;
}

}  // namespace

void ChangedObjects::update(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    const Frame* before = audit.recent().at(1);
    m_changed.clear();
    // Where nearly all move, looking for the rest takes longer than it saves.
    const bool fewAreStill = 8 * frame.counts.moving > 7 * frame.counts.active;
    if (before == nullptr || fewAreStill || !haveTheSameRules(frame, *before)) return;
    m_changed.resize(frame.objects.size());
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        if (slot >= before->objects.size() || !isAsItWas(frame, *before, slot)) m_changed[slot] = true;
    }
}

}  // namespace broadscope
