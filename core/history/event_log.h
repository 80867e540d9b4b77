#pragma once

#include "core/base/time.h"
#include "core/frame/frame_fwd.h"
#include "core/frame/key_pair.h"
#include "core/objects/ids.h"

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace broadscope {

struct EngineState;
struct GameObject;

/// Lists what happened to a captured game's objects: the engine's events, pairs that start and end, and changes of
/// state. Past its limit it forgets the oldest.
class EventLog {
public:
    static constexpr std::size_t usualLimit = 300'000;

    enum class Kind : std::uint8_t {
        Begin,
        End,
        PairStarts,
        PairEnds,
        Appears,
        Leaves,
        Jumps,
        Sleeps,
        Wakes,
        TurnsOff,
        TurnsOn,
        Changes
    };

    struct Entry {
        FrameNumber frame = 0;
        Kind kind = Kind::Begin;
        KeyPair about;  ///< Ids or `partOf` values. One object alone is there twice.
        std::string text;

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    struct Excerpt {
        std::vector<Entry> entries;
        bool isCut = false;  ///< There are more, further from the frame.
    };

    EventLog() = default;
    explicit EventLog(std::size_t limit) : m_limit(limit) {}

    /// Adds the next frame of a version 2 trace.
    void add(const Frame& frame);

    /// Returns up to `most` entries on each side of a frame, about any of the sorted `names`. With no names, all count.
    [[nodiscard]] Excerpt around(FrameNumber number, std::span<const Key> names, std::size_t most) const;

    [[nodiscard]] std::size_t size() const { return m_entries.size(); }

    /// Returns the last frame of which some entries have been forgotten.
    [[nodiscard]] std::optional<FrameNumber> forgottenTo() const { return m_forgottenTo; }

private:
    void addObjects(const Frame& frame);
    void addChanges(const Frame& frame, Slot slot, const GameObject& was);
    void addPairs(const Frame& frame);
    void addPair(const Frame& frame, Kind kind, KeyPair pair);
    void push(Entry entry);

    std::size_t m_limit = usualLimit;
    std::deque<Entry> m_entries;
    std::optional<FrameNumber> m_forgottenTo;
    std::shared_ptr<const EngineState> m_before;
    std::vector<Key> m_keysBefore;  ///< By slot.
};

}  // namespace broadscope
