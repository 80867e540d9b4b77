#pragma once

#include "core/frame/frame_fwd.h"
#include "core/frame/game_object.h"
#include "core/frame/key_pair.h"
#include "core/objects/ids.h"

/// What a version 2 trace adds to a frame. Places and lengths are in pixels, with y down, as in the rest of the frame.
namespace broadscope {

struct EngineObject {
    std::shared_ptr<const GameObject> sent;  ///< In the game's own units. Frames share it until it changes.
    std::optional<Slot> slotBefore;          ///< Where it is in the frame before, unless it is new or that was dropped.
    bool changed = true;                     ///< It is new, or one of its keys differs from the frame before.
    /// Its `off`, `blind`, `category`, `mask` or `group` has changed, and it has not jumped on a later frame.
    bool switched = false;
    bool startedOff = false;  ///< It was off when it came, and has not jumped on a later frame.
    std::optional<Vec2> velocity;
    std::optional<Box> usedBounds;  ///< The bounds that the game itself used for its true shape.
    std::optional<Box> drawn;
};

struct EngineContact {
    Key a{};
    Key b{};
    std::optional<Vec2> normal;  ///< The unit vector from `a` toward `b`.
    std::vector<Vec2> points;
    std::optional<float> depth;
    std::optional<float> impulse;  ///< In the game's own units.
    bool held = false;
    bool sensor = false;
    std::vector<shapes::Pose> testedAt;  ///< Where `a` and `b` were when they were tested, or nothing.

    [[nodiscard]] KeyPair pair() const { return {a, b}; }
};

struct EngineEvent {
    KeyPair pair;
    bool isBegin = false;
};

struct EngineQuery {
    enum class Answer : std::uint8_t { NotGiven, Nearest, All };

    std::string name;
    TrueShape shape;  ///< A ray is a capsule with no radius, from its start to its end.
    shapes::Pose pose;
    bool isRay = false;
    Answer answer = Answer::NotGiven;
    std::vector<Key> hits;
    std::vector<Key> skip;
    std::uint64_t mask = ~std::uint64_t{0};
};

/// Something that the game drew: a shape, a text, or both. A line is a capsule with no radius.
struct EngineMark {
    TrueShape shape;
    shapes::Pose pose;
    std::string text;
    std::string colour;  ///< As the game wrote it, such as "#ff0000" or "red". It may be empty.
};

struct EngineState {
    /// An id or a `partOf` value, with one of the objects that it stands for.
    struct Named {
        Key name{};
        Slot slot = 0;

        friend auto operator<=>(const Named&, const Named&) = default;
    };

    struct Begun {
        KeyPair pair;
        FrameNumber frame = 0;
    };

    std::shared_ptr<const EngineRules> rules;
    float dt = 1.0F / 60;
    std::vector<EngineObject> objects;                ///< By slot.
    std::shared_ptr<const std::vector<Named>> named;  ///< Sorted.
    std::vector<KeyPair> pairs;                       ///< As the game named them. Sorted, with no repeats.
    std::optional<std::vector<KeyPair>> candidates;   ///< Sorted.
    std::vector<EngineContact> contacts;              ///< Sorted by their pairs.
    std::vector<EngineEvent> events;                  ///< In the order that they were raised.
    std::vector<EngineQuery> queries;
    std::vector<EngineMark> marks;
    std::vector<Begun> begun;  ///< The last begin of each pair that is listed, or soon may be. Sorted by pair.
    /// The names in `pairs` that stand for no object, each with the number of frames before on which that was so.
    std::vector<std::pair<Key, Frames>> unknown;
    TypeSet typesSeenOn;                ///< The types of which some object has not been off, up to this frame.
    std::vector<std::string> warnings;  ///< About what the game sent on this frame.

    /// Returns the objects that an id or a `partOf` value stands for.
    [[nodiscard]] std::span<const Named> objectsNamed(Key name) const;
    [[nodiscard]] std::span<const EngineContact> contactsOf(KeyPair pair) const;
    [[nodiscard]] bool lists(const Namings& namings) const;
    /// Returns whether the game's broad phase proposed a pair, or nothing if the frame does not say.
    [[nodiscard]] std::optional<bool> proposes(const Namings& namings) const;

    /// Returns about how much memory it holds that the frame before does not share.
    [[nodiscard]] std::size_t bytesHeld() const;
};

/// Returns true if the engine reported two objects as a pair, by their ids or by their bodies. Any frame will do.
bool isReported(const Frame& frame, Slot a, Slot b);

}  // namespace broadscope
