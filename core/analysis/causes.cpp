#include "core/analysis/causes.h"

#include "core/analysis/labels.h"
#include "core/analysis/oracle.h"
#include "core/analysis/remedies/remedies.h"
#include "core/base/text.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

/// Returns the end of a sentence that gives the game's own reason.
std::string withReason(const std::string& reason)
{
    return reason.empty() ? "." : ": " + inQuotes(reason) + '.';
}

const GameObject& sentIn(const Frame& frame, Slot slot)
{
    return *frame.engine->objects[slot].sent;
}

Cause causeOfBeingOff(const Frame& frame, Slot a, Slot b)
{
    const bool isOff = frame.rules->of(a).off || frame.rules->of(b).off;
    if (!(isOff ? frame.rules->of(a).off : frame.rules->of(a).blind)) std::swap(a, b);
    const GameObject& sent = sentIn(frame, a);
    return provenCause(frame, ProvenCause::Off, {a, b},
                       labelOf(frame, a) + (isOff ? " is switched off" + withReason(sent.off.value())
                                                  : " is a sensor that sees nothing" + withReason(sent.blind.value())));
}

Cause causeOfMasks(const Frame& frame, Slot a, Slot b)
{
    const CollisionRules& rules = *frame.rules;
    const auto refuses = [&](Slot one, Slot other) {
        return (rules.of(one).filter.value().mask & rules.of(other).filter.value().category) == 0;
    };
    if (!refuses(a, b)) std::swap(a, b);
    const std::string verdict = refuses(b, a)
                                    ? "Neither mask accepts the other's category."
                                    : fmt::format("The mask of {} leaves out the category of {}, and both must accept.",
                                                  labelOf(frame, a), labelOf(frame, b));
    return provenCause(frame, ProvenCause::Mask, {a, b}, verdict + ' ' + describeMasks(frame, a, b));
}

std::string kindOfBody(const Frame& frame, Slot slot)
{
    const CollisionRules::Object& object = frame.rules->of(slot);
    if (!object.body) return "a sensor";
    return object.sensor ? fmt::format("a {} sensor", nameOf(*object.body)) : std::string(nameOf(*object.body));
}

}  // namespace

Cause provenCause(const Frame& frame, ProvenCause cause, const std::vector<Slot>& objects, std::string evidence)
{
    return {nameOf(cause), Cause::Certainty::Proven, std::move(evidence), remedyFor(frame, cause, objects)};
}

Cause causeOfExclusion(const Frame& frame, Slot a, Slot b, Exclusion exclusion)
{
    switch (exclusion) {
    case Exclusion::Off: return causeOfBeingOff(frame, a, b);
    case Exclusion::Masks: return causeOfMasks(frame, a, b);
    case Exclusion::Ignored:
        return provenCause(frame, ProvenCause::Ignored, {a, b},
                           "The game says that it skips this pair" + withReason(*frame.rules->reasonToIgnore(a, b)));
    case Exclusion::Group:
        return provenCause(frame, ProvenCause::Group, {a, b},
                           fmt::format("Both are in group {}, whose members never collide with each other.",
                                       frame.rules->of(a).group));
    default:
        return provenCause(frame, ProvenCause::BodyKinds, {a, b},
                           fmt::format("{} is {} and {} is {}, and the engine never tests such a pair.",
                                       labelOf(frame, a), kindOfBody(frame, a), labelOf(frame, b),
                                       kindOfBody(frame, b)));
    }
}

std::optional<Cause> causeOfMiss(const Frame& frame, Slot a, Slot b, bool proposedLate)
{
    if (overhangOf(frame, b) > overhangOf(frame, a)) std::swap(a, b);
    if (const double overhang = overhangOf(frame, a); overhang > 0) {
        return provenCause(frame, ProvenCause::StaleBounds, {a, b},
                           fmt::format("The shape of {} sticks {} out of the bounding box that the engine used for it.",
                                       labelOf(frame, a), lengthText(frame, overhang)));
    }
    if (!frame.engine && !engineOf(frame).empty())
        return provenCause(frame, ProvenCause::BroadPhase, {a, b}, "Box2D has made no contact for them.");
    const std::optional<bool> proposed =
        frame.engine ? frame.engine->proposes(frame.rules->namingsOf(a, b)) : std::nullopt;
    if (!proposed) return std::nullopt;
    if (!*proposed || proposedLate)
        return provenCause(frame, ProvenCause::BroadPhase, {a, b},
                           "The broad phase did not propose them as a candidate.");
    return provenCause(frame, ProvenCause::NarrowPhase, {a, b},
                       "The broad phase proposed them, so the pair was lost in the exact test or after it.");
}

Cause causeOfTunnelling(const Frame& frame, Slot a, Slot b)
{
    if (length(frame.placedShapeIn(b).travel()) > length(frame.placedShapeIn(a).travel())) std::swap(a, b);
    const shapes::PlacedShape fast = frame.placedShapeIn(a);
    const shapes::PlacedShape other = shapeBeside(frame, b, frame.objects[a].box);
    const double step = length(fast.travel() - other.travel());
    const double swing = std::max(fast.reach() * fast.radiansTurned(), other.reach() * other.radiansTurned());
    const double thickness = oracle::thicknessNear(other, fast.at(0.5).toWorld(oracle::middleOf(fast)));
    const std::string motion = swing > 2 * step ? "Their turning swung a corner by up to " + lengthText(frame, swing)
                                                : labelOf(frame, a) + " moved " + lengthText(frame, step);
    return provenCause(
        frame, ProvenCause::TooFast, {a, b},
        fmt::format("{} in one step, and {} is {} thick.", motion, labelOf(frame, b), lengthText(frame, thickness)));
}

Cause causeOfSilence(const Frame& frame, Slot a, Slot b)
{
    const std::vector<Slot> listeners = listenersOf(frame, a, b);
    // A sensor is the one that a game most likely meant to listen to.
    const Slot deaf = frame.rules->of(listeners.back()).sensor ? listeners.back() : listeners.front();
    return provenCause(frame, ProvenCause::Deaf, {deaf, deaf == a ? b : a}, describeDeafness(frame, deaf));
}

std::string describeDeafness(const Frame& frame, Slot slot)
{
    return "Nobody hears the events of " + labelOf(frame, slot) + withReason(sentIn(frame, slot).deaf.value());
}

std::string describeMasks(const Frame& frame, Slot a, Slot b)
{
    const auto describe = [&](Slot slot) {
        const CollisionFilter filter = frame.rules->of(slot).filter.value();
        return labelOf(frame, slot) + " has category " + bitsText(frame, filter.category) + " and mask " +
               bitsText(frame, filter.mask);
    };
    return describe(a) + "; " + describe(b) + '.';
}

}  // namespace broadscope
