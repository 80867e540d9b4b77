#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"

#include <cstdint>
#include <utility>

// One row for each kind of finding. Within a severity, findings are listed in this order. The columns:
//   1. its enumerator in `FindingKind`;
//   2. its name in output, in lessons and on the command line;
//   3. the function that looks for it on one frame: `void find(FrameAudit&)`, in a file under `checks/`;
//   4. the other fields of `FindingInfo`, in their order.
// clang-format off
#define BROADSCOPE_FINDINGS(ROW) \
    ROW(Missed, "missed", findMissedPairs, .severity = Severity::Error, \
        .title = "Two objects overlap, but were not reported", .isWrongPair = true) \
    ROW(Ghost, "ghost", findGhostPairs, .severity = Severity::Error, \
        .title = "Two objects were reported, but are no pair", .isWrongPair = true) \
    ROW(Duplicate, "duplicate", findDuplicatePairs, .severity = Severity::Error, \
        .title = "A pair was reported more than once", .isWrongPair = true) \
    ROW(StalePcl, "stale-pcl", findStalePcls, .severity = Severity::Error, \
        .title = "A cached PCL no longer matches its nodes", .topic = Topic::Node, .isMinor = true, \
        .joinedBy = JoinedBy::Node) \
    ROW(StaleContact, "stale-contact", findStaleContacts, .severity = Severity::Error, \
        .title = "A bullet kept a contact from its slot's last use", .topic = Topic::Pool) \
    ROW(DoubleFree, "double-free", findDoubleFrees, .severity = Severity::Error, \
        .title = "A pool slot was freed twice", .topic = Topic::Pool) \
    ROW(Leak, "leak", findLeaks, .severity = Severity::Error, \
        .title = "A bullet is gone, but still holds its slot", .topic = Topic::Pool, .framesToConfirm = 2) \
    ROW(Tunnelled, "tunnelled", findTunnelling, .severity = Severity::Warning, \
        .title = "Two objects passed through each other between frames") \
    ROW(RebuildStorm, "rebuild-storm", findRebuildStorm, .severity = Severity::Warning, \
        .title = "A node is dirtied on every frame for nothing", .topic = Topic::Node, .joinedBy = JoinedBy::Kind, \
        .framesToConfirm = 4, .longestGap = 2) \
    ROW(PoolExhausted, "pool-exhausted", findExhaustedPools, .severity = Severity::Warning, \
        .title = "A pool refused a shot", .topic = Topic::Pool, .longestGap = 120) \
    ROW(BadBox, "bad-box", findBadBoxes, .severity = Severity::Error, \
        .title = "The game sent a box that is not valid", .topic = Topic::GameData) \
    ROW(RepeatedId, "repeated-id", findRepeatedIds, .severity = Severity::Error, \
        .title = "Two objects have the same id", .topic = Topic::GameData) \
    ROW(UnknownId, "unknown-id", findUnknownIds, .severity = Severity::Error, \
        .title = "A pair names an object that is not in the frame", .topic = Topic::GameData) \
    ROW(Pile, "pile", findPiles, .severity = Severity::Error, \
        .title = "Many objects lie on one spot, and their pairs were not reported", .isWrongPair = true, \
        .joinedBy = JoinedBy::Place) \
    ROW(Filtered, "filtered", findFilteredPairs, .severity = Severity::Note, \
        .title = "Two objects overlap, but the game's set-up keeps them apart") \
    ROW(PassedThrough, "passed-through", findPassingsThrough, .severity = Severity::Warning, \
        .title = "Two solid objects were reported, and still went through each other", .isAboutResponse = true) \
    ROW(MissingBegin, "missing-begin", findMissingBegins, .severity = Severity::Error, \
        .title = "A pair was reported, but no begin event was raised") \
    ROW(MissingEnd, "missing-end", findMissingEnds, .severity = Severity::Error, \
        .title = "A pair is over, but no end event was raised") \
    ROW(StrayEnd, "stray-end", findStrayEnds, .severity = Severity::Error, \
        .title = "An end event was raised at the wrong time") \
    ROW(Unheard, "unheard", findUnheardPairs, .severity = Severity::Note, \
        .title = "A pair began, but nobody listens for it") \
    ROW(MissedHit, "missed-hit", findMissedHits, .severity = Severity::Error, \
        .title = "A query left out an object that it overlaps", .longestGap = 30) \
    ROW(GhostHit, "ghost-hit", findGhostHits, .severity = Severity::Error, \
        .title = "A query hit an object that is not there", .longestGap = 30) \
    ROW(Snag, "snag", findSnags, .severity = Severity::Warning, \
        .title = "A moving object was stopped by a hidden edge between two pieces", .isAboutResponse = true) \
    ROW(Stuck, "stuck", findStuckPairs, .severity = Severity::Warning, \
        .title = "A solid object stays inside another", .isAboutResponse = true) \
    ROW(HitAfterFree, "hit-after-free", findHitsAfterFree, .severity = Severity::Error, \
        .title = "An object went back to its pool, and still collides", .topic = Topic::Pool, \
        .isAboutResponse = true) \
    ROW(OffSprite, "off-sprite", findShapesOffTheirSprites, .severity = Severity::Warning, \
        .title = "An object collides somewhere other than where it is drawn", .topic = Topic::GameData)
// clang-format on

namespace broadscope {

#define BROADSCOPE_ROW(enumerator, ...) enumerator,
enum class FindingKind : std::uint8_t { BROADSCOPE_FINDINGS(BROADSCOPE_ROW) };
#undef BROADSCOPE_ROW

/// The gravest comes first. A note never fails a check.
enum class Severity : std::uint8_t { Error, Warning, Note };

constexpr auto namesOf(Severity /*tag*/)
{
    return nameList("error", "warning", "note");
}

/// All that the rest of the program needs to know about a kind of finding.
struct FindingInfo {
    /// What the finding is about, which decides the panel that opens for it.
    enum class Topic : std::uint8_t { Pair, Node, Pool, GameData };

    /// What findings on consecutive frames must share to be joined into one.
    enum class JoinedBy : std::uint8_t { Objects, Node, Place, Kind };

    FindingKind kind{};
    std::string_view name;
    Severity severity = Severity::Warning;  ///< The usual one. A single finding may have another.
    std::string_view title;                 ///< What it means, in a few words.
    Topic topic = Topic::Pair;
    bool isWrongPair = false;      ///< The reported pairs are wrong. Play pauses on these by default.
    bool isAboutResponse = false;  ///< The pair was found as it should be, and what followed is wrong.
    bool isMinor = false;          ///< One mistake causes many of these, so they are drawn small.
    JoinedBy joinedBy = JoinedBy::Objects;
    /// A finding counts only once it has lasted this many frames. An edit can cause some kinds for a moment, with
    /// nothing wrong.
    FrameNumber framesToConfirm = 1;
    /// A finding that is seen again within this many frames is still the same one.
    FrameNumber longestGap = 1;
};

constexpr auto makeFindingTable()
{
    using Topic = FindingInfo::Topic;
    using JoinedBy = FindingInfo::JoinedBy;
#define BROADSCOPE_ROW(enumerator, spelling, find, ...)                                                                \
    FindingInfo{.kind = FindingKind::enumerator, .name = (spelling), __VA_ARGS__},
    return std::array{BROADSCOPE_FINDINGS(BROADSCOPE_ROW)};
#undef BROADSCOPE_ROW
}

inline constexpr std::array findingTable = makeFindingTable();

constexpr const FindingInfo& findingInfo(FindingKind kind)
{
    return findingTable.at(static_cast<std::size_t>(kind));
}

constexpr auto namesOf(FindingKind /*tag*/)
{
    return namesOfRows(findingTable);
}

constexpr bool isError(FindingKind kind)
{
    return findingInfo(kind).severity == Severity::Error;
}

constexpr bool isWrongPair(FindingKind kind)
{
    return findingInfo(kind).isWrongPair;
}

/// Returns a key that sorts the gravest kinds first.
constexpr std::pair<Severity, FindingKind> rankOf(FindingKind kind)
{
    return {findingInfo(kind).severity, kind};
}

}  // namespace broadscope
