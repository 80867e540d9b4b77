#pragma once

#include "core/frame/frame_fwd.h"
#include "core/frame/identity.h"
#include "core/history/trail.h"

#include <span>
#include <string_view>
#include <unordered_map>

namespace broadscope {

struct GameObject;

struct NamedNumber {
    std::string_view name;
    float value = 0;  ///< NaN if the game's number is not finite.
};

/// Returns what can be plotted of an object: its velocity, and its first few numbers and flags.
std::vector<NamedNumber> numbersOf(const GameObject& object);

/// Remembers where a captured game's objects went, and how their numbers changed. Only changes are stored, so still
/// scenery costs nothing. Past its limit it thins all but the newest frames, and keeps the peaks.
class ObjectTracks {
public:
    static constexpr std::size_t usualLimit = 3'000'000;

    /// How many frames back a selected object's trail goes. No trail is longer.
    static constexpr FrameNumber longTrail = 180;

    /// A value, which holds until the next reading. It is NaN while there is none.
    struct Reading {
        FrameNumber frame = 0;
        float value = 0;
    };

    struct Series {
        std::string name;
        std::vector<Reading> readings;
    };

    ObjectTracks() = default;
    explicit ObjectTracks(std::size_t limit) : m_limit(limit) {}

    /// Adds the next frame of a version 2 trace.
    void add(const Frame& frame);

    [[nodiscard]] std::span<const Series> seriesOf(Key key) const;

    /// Returns the recent trails of a frame's objects. Those in `selection`, which is sorted, get longer ones.
    [[nodiscard]] std::vector<Trail> trailsOn(const Frame& frame, std::span<const Identity> selection) const;

    /// Returns the number of waypoints and readings held, with an allowance for each list. The limit applies to this.
    [[nodiscard]] std::size_t size() const { return m_size; }

    /// Returns how many frames share their readings, which is 1 until the limit has been reached.
    [[nodiscard]] FrameNumber stride() const { return m_stride; }

private:
    struct Track {
        std::vector<Waypoint> path;
        std::vector<Series> series;
        FrameNumber changed = 0;
    };

    Track& trackOf(Key key);
    void addPlace(const Frame& frame, Slot slot);
    void addNumbers(Key key, std::span<const NamedNumber> numbers);
    void keepToLimit(std::size_t addedNow);
    /// Returns the part of the size that is for the lists themselves.
    std::size_t thin();
    void forgetStalest();

    std::size_t m_limit = usualLimit;
    std::size_t m_size = 0;
    FrameNumber m_last = -1;
    FrameNumber m_stride = 1;
    FrameNumber m_wholeFrom = 0;  ///< The first frame that has not been thinned.
    std::unordered_map<Key, Track> m_tracks;
    std::vector<Key> m_lastKeys;  ///< By slot.
};

}  // namespace broadscope
