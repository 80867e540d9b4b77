#pragma once

#include "core/analysis/cause.h"
#include "core/frame/collision_rules.h"
#include "core/frame/frame_fwd.h"

#include <span>
#include <string>

namespace broadscope {

/// All that the choice of a remedy depends on.
struct RemedyCase {
    struct Object {
        std::string label;
        CollisionRules::Object rules;
        bool isRound = false;  ///< Its shape has no sharp corner.

        [[nodiscard]] bool is(BodyWord body) const { return rules.body == body; }
    };

    /// `objects` are as for `remedyFor`. Where neither is at fault, `a` becomes the one to change.
    RemedyCase(const Frame& frame, ProvenCause provenCause, std::span<const Slot> objects);

    /// Returns true if the reason contains one of the clues, which have "|" between them. An empty clue fits any.
    [[nodiscard]] bool reasonHas(std::string_view clues) const;

    ProvenCause cause;
    Object a;
    Object b;
    std::string reason;   ///< The game's own text for `off`, `blind`, `deaf` or `ignored`, in lower case.
    bool tested = false;  ///< No rule keeps the two apart.
};

/// The situations that remedies tell apart. `a` is called the first, and `b` the second.
namespace when {

inline bool always(const RemedyCase& /*it*/)
{
    return true;
}

inline bool anySensor(const RemedyCase& it)
{
    return it.a.rules.sensor || it.b.rules.sensor;
}

inline bool secondIsSensor(const RemedyCase& it)
{
    return it.b.rules.sensor;
}

inline bool onlyFirstIsSensor(const RemedyCase& it)
{
    return it.a.rules.sensor && !it.b.rules.sensor;
}

inline bool firstIsBlind(const RemedyCase& it)
{
    return it.a.rules.blind && !it.a.rules.off;
}

inline bool firstIsRound(const RemedyCase& it)
{
    return it.a.isRound;
}

inline bool firstIsKinematic(const RemedyCase& it)
{
    return it.a.is(BodyWord::Kinematic);
}

inline bool firstIsDynamic(const RemedyCase& it)
{
    return it.a.is(BodyWord::Dynamic);
}

inline bool bothAreDynamic(const RemedyCase& it)
{
    return it.a.is(BodyWord::Dynamic) && it.b.is(BodyWord::Dynamic);
}

inline bool bothAreStatic(const RemedyCase& it)
{
    return it.a.is(BodyWord::Static) && it.b.is(BodyWord::Static);
}

inline bool bodyIsUnknown(const RemedyCase& it)
{
    return !it.a.rules.body;
}

inline bool dynamicMeetsStatic(const RemedyCase& it)
{
    return it.a.is(BodyWord::Dynamic) && it.b.is(BodyWord::Static);
}

inline bool neitherIsDynamic(const RemedyCase& it)
{
    return !it.a.is(BodyWord::Dynamic) && !it.b.is(BodyWord::Dynamic);
}

inline bool tested(const RemedyCase& it)
{
    return it.tested;
}

}  // namespace when
}  // namespace broadscope
