#include "core/analysis/remedies/remedy_case.h"

#include "core/analysis/labels.h"
#include "core/analysis/pair_rules.h"
#include "core/base/text.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

#include <array>

namespace broadscope {
namespace {

bool hasAChain(const Frame& frame, Slot slot)
{
    const TrueShape* shape = frame.trueShapeIn(slot);
    return shape != nullptr && std::ranges::count(shape->parts(), ShapePart::Kind::Chain, &ShapePart::kind) > 0;
}

bool isRound(const Frame& frame, Slot slot)
{
    const TrueShape* shape = frame.trueShapeIn(slot);
    return shape != nullptr &&
           std::ranges::all_of(shape->parts(), [](const ShapePart& part) { return part.radius > 0; });
}

/// Returns how well an object suits being the one to change. The first entry counts most.
std::array<bool, 3> fitnessToChange(const Frame& frame, ProvenCause cause, Slot slot)
{
    const CollisionRules::Object& object = frame.rules->of(slot);
    switch (cause) {
    case ProvenCause::BodyKinds: return {object.body == BodyWord::Kinematic, frame.objects[slot].moved, !object.sensor};
    case ProvenCause::Ignored: return {object.sensor, hasAChain(frame, slot), object.body != BodyWord::Dynamic};
    case ProvenCause::Mask:
        // Where one mask is enough, it should be that of the object that looks for the other.
        if (frame.rules->masks == MaskRule::Both) return {};
        return {object.sees(), !object.sensor, object.body != BodyWord::Static};
    default: return {};
    }
}

std::string reasonGivenFor(const Frame& frame, ProvenCause cause, Slot a, Slot b)
{
    if (cause == ProvenCause::Ignored) {
        const std::string* reason = frame.rules->reasonToIgnore(a, b);
        return reason != nullptr ? *reason : "";
    }
    if (!frame.engine) return {};
    const GameObject& sent = *frame.engine->objects[a].sent;
    if (cause == ProvenCause::Off) return sent.off.value_or(sent.blind.value_or(""));
    return cause == ProvenCause::Deaf ? sent.deaf.value_or("") : "";
}

}  // namespace

RemedyCase::RemedyCase(const Frame& frame, ProvenCause provenCause, std::span<const Slot> objects) : cause(provenCause)
{
    if (objects.size() < 2) return;
    const bool swapped = fitnessToChange(frame, cause, objects[1]) > fitnessToChange(frame, cause, objects[0]);
    const Slot first = objects[swapped ? 1 : 0];
    const Slot second = objects[swapped ? 0 : 1];
    a = {labelOf(frame, first), frame.rules->of(first), isRound(frame, first)};
    b = {labelOf(frame, second), frame.rules->of(second), isRound(frame, second)};
    reason = lowerCase(reasonGivenFor(frame, cause, first, second));
    tested = exclusionOf(frame, first, second) == Exclusion::None;
}

bool RemedyCase::reasonHas(std::string_view clues) const
{
    const std::size_t bar = clues.find('|');
    return reason.find(clues.substr(0, bar)) != std::string::npos ||
           (bar != std::string_view::npos && reasonHas(clues.substr(bar + 1)));
}

}  // namespace broadscope
