#pragma once

#include "core/broadphase/grid/grid_layout.h"
#include "core/bullets/bullet_pool.h"
#include "core/capture/engine_records.h"
#include "core/frame/game_snapshot.h"
#include "core/level/type_def.h"

#include <cmath>
#include <variant>

/// A trace's records as plain values, in the game's own units. docs/trace-format.md describes both forms of the file.
namespace broadscope {

constexpr std::string_view traceFormatName = "broadscope-trace";
constexpr int traceFormatVersion = 2;

namespace limits {

constexpr FrameNumber traceFrameNumber = 1'000'000'000'000;
constexpr std::size_t traceRecordInFile = std::size_t{256} << 20U;
constexpr std::size_t traceRecordOnSocket = std::size_t{64} << 20U;
constexpr std::size_t tracePools = 256;
constexpr std::size_t tracePoolSlots = 250'000;
/// The longest list in one frame, such as its pairs or its pool events.
constexpr std::size_t traceListItems = 10'000'000;

}  // namespace limits

enum class TraceForm : std::uint8_t { JsonLines, Binary };

struct TraceHeader {
    GameRules rules;
    std::optional<Space> world;
    std::vector<TypeDef> types;
    std::optional<std::vector<NamePair>> interactions;
    std::optional<EngineRules> engine;  ///< Only version 2 has this.

    [[nodiscard]] int version() const { return engine ? 2 : 1; }

    friend bool operator==(const TraceHeader&, const TraceHeader&) = default;
};

/// Returns true for a multiple of 1/64 that a float holds exactly. Such a number is unlikely to be a rounding result.
inline bool isRoundNumber(double value)
{
    return std::abs(value) < 0x1p24 && value * 64 == std::floor(value * 64) && static_cast<float>(value) == value;
}

inline bool hasRoundNumbers(const Box& box)
{
    return isRoundNumber(box.x) && isRoundNumber(box.y) && isRoundNumber(box.width) && isRoundNumber(box.height);
}

struct TraceObject {
    std::string id;
    std::uint32_t type = 0;  ///< An index into the frame's `types`.
    Box box;
    std::optional<Vec2> from;
    std::optional<CollisionFilter> filter;
    bool jumped = false;
    /// True if the box has round numbers only because the game's doubles were converted to floats.
    bool rounded = false;

    friend bool operator==(const TraceObject&, const TraceObject&) = default;
};

/// A pair that the game skipped on purpose.
struct TraceIgnored {
    NamePair pair;
    std::string reason;

    friend bool operator==(const TraceIgnored&, const TraceIgnored&) = default;
};

struct TracePcl {
    NodeKey node;
    bool rebuilt = false;
    std::vector<std::string> members;

    friend bool operator==(const TracePcl&, const TracePcl&) = default;
};

struct PoolEvent {
    enum class Kind : std::uint8_t { Capacity, Fire, Free, Refuse };

    static constexpr auto endings = nameList("hit", "offscreen", "expired", "recycled");

    std::string pool;
    Kind kind = Kind::Capacity;
    std::uint32_t number = 0;  ///< The capacity for a `Capacity` event, or the slot for `Fire` and `Free`.
    std::string id;            ///< The id of the fired object. It may be empty.
    Retirement why = Retirement::Hit;

    friend bool operator==(const PoolEvent&, const PoolEvent&) = default;
};

constexpr auto namesOf(PoolEvent::Kind /*tag*/)
{
    return nameList("capacity", "fire", "free", "refuse");
}

/// One frame of a trace. Unless it is a `keep` frame, it does not depend on any other.
struct TraceFrame {
    FrameNumber number = 0;
    std::vector<std::string> types;
    std::vector<TraceObject> objects;
    std::vector<NamePair> pairs;
    std::vector<TraceIgnored> ignored;
    std::optional<std::vector<NamePair>> interactions;
    std::vector<NodeKey> dirty;
    std::vector<TracePcl> pcls;
    std::vector<PoolEvent> pools;
    std::vector<std::string> notes;
    std::vector<GameTiming> timings;
    std::optional<EngineRecord> engine;  ///< Only version 2 has this, and then `types` and `objects` are empty.

    friend bool operator==(const TraceFrame&, const TraceFrame&) = default;
};

using TraceRecord = std::variant<TraceHeader, TraceFrame>;

}  // namespace broadscope
