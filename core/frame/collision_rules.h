#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"
#include "core/frame/body_words.h"
#include "core/frame/key_pair.h"
#include "core/objects/ids.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace broadscope {

enum class PairsAre : std::uint8_t { Overlaps, Candidates, Begins };

constexpr auto namesOf(PairsAre /*tag*/)
{
    return nameList("overlaps", "candidates", "begins");
}

/// Whose mask must accept the other's category.
enum class MaskRule : std::uint8_t { Either, Both };

constexpr auto namesOf(MaskRule /*tag*/)
{
    return nameList("either", "both");
}

struct CollisionFilter {
    std::uint64_t category = 1;
    std::uint64_t mask = ~std::uint64_t{0};

    friend bool operator==(const CollisionFilter&, const CollisionFilter&) = default;
};

/// Returns how many of the two masks accept the other's category. Masks count only if both objects have one.
inline int acceptancesOf(const std::optional<CollisionFilter>& a, const std::optional<CollisionFilter>& b)
{
    if (!a || !b) return 2;
    return ((a->mask & b->category) != 0 ? 1 : 0) + ((b->mask & a->category) != 0 ? 1 : 0);
}

/// What decides a pair on one frame, beside the type matrix. A level has the defaults, and a game sends its own.
struct CollisionRules {
    struct Object {
        std::optional<CollisionFilter> filter;
        bool exact = true;      ///< False if its numbers may have been rounded on the way here.
        bool pathKnown = true;  ///< False if it is new, or the frame before was dropped.

        // The rest is set only by a version 2 trace.
        bool sensor = false;
        bool off = false;
        bool blind = false;
        bool deaf = false;
        bool oneWay = false;
        bool partial = false;
        bool resting = false;  ///< It is static or asleep, on this frame or the last.
        std::optional<BodyWord> body;
        NeverList never;
        Key id{};
        Key bodyName{};  ///< Its `partOf` value if the game can name it by that, and otherwise its id.
        std::optional<Key> partOf;
        std::int64_t group = 0;

        [[nodiscard]] bool sees() const { return sensor && !blind; }
    };

    /// A pair that is skipped on purpose.
    struct Ignored {
        std::pair<Slot, Slot> between;  ///< The lower slot comes first.
        std::string reason;
    };

    /// As `Ignored`, where the game named a whole body.
    struct IgnoredBodies {
        KeyPair between;
        std::string reason;
    };

    PairsAre pairsAre = PairsAre::Overlaps;
    MaskRule masks = MaskRule::Either;
    bool sharedEdges = false;                  ///< Boxes that only touch are a pair.
    bool matrixAssumed = false;                ///< No interactions were given, so all types are taken to interact.
    std::vector<Object> objects;               ///< By slot. An object beyond the end has the defaults.
    std::vector<Ignored> ignored;              ///< Sorted.
    std::vector<IgnoredBodies> ignoredBodies;  ///< Sorted.

    /// True for a version 2 trace. Its engine has a margin and a lag, so one frame alone proves no pair wrong.
    bool tolerant = false;
    float margin = 0;  ///< In pixels.
    Frames lag = 0;

    [[nodiscard]] const Object& of(Slot slot) const
    {
        static const Object usual;
        return slot < objects.size() ? objects[slot] : usual;
    }

    [[nodiscard]] bool pathsAreKnown(Slot a, Slot b) const { return of(a).pathKnown && of(b).pathKnown; }

    /// Needs a version 2 trace.
    [[nodiscard]] Namings namingsOf(Slot a, Slot b) const
    {
        return {{{of(a).id, of(b).id},
                 {of(a).id, of(b).bodyName},
                 {of(a).bodyName, of(b).id},
                 {of(a).bodyName, of(b).bodyName}}};
    }

    /// Returns the game's reason if the pair is skipped on purpose, and otherwise null. The reason may be empty.
    [[nodiscard]] const std::string* reasonToIgnore(Slot a, Slot b) const
    {
        const std::pair wanted(std::min(a, b), std::max(a, b));
        const auto found = std::ranges::lower_bound(ignored, wanted, {}, &Ignored::between);
        if (found != ignored.end() && found->between == wanted) return &found->reason;
        if (ignoredBodies.empty()) return nullptr;
        for (const KeyPair naming : namingsOf(a, b)) {
            const auto bodies = std::ranges::lower_bound(ignoredBodies, naming, {}, &IgnoredBodies::between);
            if (bodies != ignoredBodies.end() && bodies->between == naming) return &bodies->reason;
        }
        return nullptr;
    }

    /// Returns true if exactly one of the two masks accepts the other object.
    [[nodiscard]] bool masksDisagree(Slot a, Slot b) const { return acceptancesOf(of(a).filter, of(b).filter) == 1; }

    [[nodiscard]] bool masksAllow(const std::optional<CollisionFilter>& a,
                                  const std::optional<CollisionFilter>& b) const
    {
        return acceptancesOf(a, b) >= (masks == MaskRule::Both ? 2 : 1);
    }
};

/// Returns the rules of every level. All simulated frames share them.
inline const std::shared_ptr<const CollisionRules>& levelRules()
{
    static const std::shared_ptr<const CollisionRules> rules = std::make_shared<CollisionRules>();
    return rules;
}

}  // namespace broadscope
