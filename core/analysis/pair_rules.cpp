#include "core/analysis/pair_rules.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

namespace broadscope {
namespace {

using RulesOfObject = CollisionRules::Object;

bool areNeverTested(const RulesOfObject& a, const RulesOfObject& b)
{
    const auto wordsOf = [](const RulesOfObject& object) {
        return std::array{object.body, object.sensor ? std::optional(BodyWord::Sensor) : std::nullopt};
    };
    const auto isHeldBy = [&](NeverList never) {
        for (const std::optional<BodyWord> one : wordsOf(a)) {
            for (const std::optional<BodyWord> other : wordsOf(b)) {
                if (one && other && never.holds(*one, *other)) return true;
            }
        }
        return false;
    };
    return !a.never.empty() && isHeldBy(a.never) && isHeldBy(b.never);
}

}  // namespace

Exclusion exclusionOf(const Frame& frame, Slot a, Slot b)
{
    if (!frame.objects[a].active || !frame.objects[b].active) return Exclusion::Inactive;
    if (!frame.matrix.interacts({frame.objects[a].type, frame.objects[b].type})) return Exclusion::Matrix;
    const CollisionRules& rules = *frame.rules;
    const Exclusion byObjects = exclusionBetween(rules, rules.of(a), rules.of(b));
    const bool comesFirst = byObjects == Exclusion::SameBody || byObjects == Exclusion::Off;
    return !comesFirst && rules.reasonToIgnore(a, b) != nullptr ? Exclusion::Ignored : byObjects;
}

Exclusion exclusionBetween(const CollisionRules& rules, const CollisionRules::Object& one,
                           const CollisionRules::Object& other)
{
    if (one.partOf && one.partOf == other.partOf) return Exclusion::SameBody;
    if (one.off || other.off || ((one.blind || other.blind) && !one.sees() && !other.sees())) return Exclusion::Off;
    const std::int64_t sharedGroup = one.group == other.group ? one.group : 0;
    if (sharedGroup < 0) return Exclusion::Group;
    if (sharedGroup == 0 && !rules.masksAllow(one.filter, other.filter)) return Exclusion::Masks;
    return areNeverTested(one, other) ? Exclusion::BodyKinds : Exclusion::None;
}

bool isOwed(const Frame& frame, Slot a, Slot b)
{
    const RulesOfObject& one = frame.rules->of(a);
    const RulesOfObject& other = frame.rules->of(b);
    const bool mayBeCutShort = (one.partial || other.partial) && !one.sensor && !other.sensor;
    return !one.oneWay && !other.oneWay && !mayBeCutShort && !(one.resting && other.resting);
}

Solidity solidityOf(const Frame& frame, Slot a, Slot b)
{
    const RulesOfObject& one = frame.rules->of(a);
    const RulesOfObject& other = frame.rules->of(b);
    if (!one.body || !other.body || one.sensor || other.sensor || one.oneWay || other.oneWay ||
        exclusionOf(frame, a, b) != Exclusion::None)
        return Solidity::No;
    for (const KeyPair naming : frame.rules->namingsOf(a, b)) {
        if (std::ranges::any_of(frame.engine->contactsOf(naming), &EngineContact::sensor)) return Solidity::No;
    }
    return one.body == BodyWord::Dynamic || other.body == BodyWord::Dynamic ? Solidity::Yes : Solidity::NoDynamicBody;
}

bool isSolidAsDrawn(const Frame& frame, Slot slot)
{
    const FrameObject& object = frame.objects[slot];
    return object.active && !object.pooled && !frame.isOneWay(slot) &&
           !frame.shapes->outlines.contains(object.identity.key);
}

std::vector<Slot> listenersOf(const Frame& frame, Slot a, Slot b)
{
    std::vector<Slot> listeners{a, b};
    if (frame.engine->rules->events.any()) return listeners;
    const bool aSensorSees = frame.rules->of(a).sees() || frame.rules->of(b).sees();
    std::erase_if(listeners, [&](Slot slot) {
        return aSensorSees ? !frame.rules->of(slot).sees() : frame.rules->of(slot).body == BodyWord::Static;
    });
    return listeners;
}

bool goesUnheard(const Frame& frame, Slot a, Slot b)
{
    const auto isDeaf = [&](Slot slot) { return frame.rules->of(slot).deaf; };
    if (!isDeaf(a) && !isDeaf(b)) return false;
    const std::vector<Slot> listeners = listenersOf(frame, a, b);
    return !listeners.empty() && std::ranges::all_of(listeners, isDeaf);
}

}  // namespace broadscope
