#pragma once

#include "core/broadphase/grid/grid_layout.h"
#include "core/bullets/bullet_pool.h"
#include "core/frame/game_snapshot.h"
#include "core/level/type_def.h"

#include <cmath>
#include <variant>

/// A trace's records as plain values, in the game's own units. docs/trace-format.md describes both forms of the file.
namespace broadscope {

constexpr std::string_view traceFormatName = "broadscope-trace";
constexpr int traceFormatVersion = 1;

namespace limits {

constexpr FrameNumber traceFrameNumber = 1'000'000'000'000;
constexpr std::size_t traceRecordInFile = std::size_t{256} << 20U;
constexpr std::size_t traceRecordOnSocket = std::size_t{64} << 20U;
constexpr std::size_t tracePools = 256;
constexpr std::size_t tracePoolSlots = 250'000;
/// Of pairs, events and the like in one frame.
constexpr std::size_t traceListItems = 10'000'000;

}  // namespace limits

enum class TraceForm : std::uint8_t { JsonLines, Binary };

using NamePair = std::pair<std::string, std::string>;

struct TraceHeader {
    GameRules rules;
    std::optional<Space> world;
    std::vector<TypeDef> types;
    std::optional<std::vector<NamePair>> interactions;

    friend bool operator==(const TraceHeader&, const TraceHeader&) = default;
};

/// Whole numbers and simple fractions, which are unlikely to come of rounding.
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
    std::uint32_t type = 0;  ///< Among the frame's own.
    Box box;
    std::optional<Vec2> from;
    std::optional<CollisionFilter> filter;
    bool jumped = false;
    bool rounded = false;  ///< The box has round numbers only because the game's doubles were made floats.

    friend bool operator==(const TraceObject&, const TraceObject&) = default;
};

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
    std::uint32_t number = 0;  ///< The capacity, or the slot.
    std::string id;            ///< Of the object fired. It may be empty.
    Retirement why = Retirement::Hit;

    friend bool operator==(const PoolEvent&, const PoolEvent&) = default;
};

constexpr auto namesOf(PoolEvent::Kind /*tag*/)
{
    return nameList("capacity", "fire", "free", "refuse");
}

/// It needs no other frame, so any may be dropped.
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

    friend bool operator==(const TraceFrame&, const TraceFrame&) = default;
};

using TraceRecord = std::variant<TraceHeader, TraceFrame>;

}  // namespace broadscope
