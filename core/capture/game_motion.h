#pragma once

#include "core/base/progress.h"
#include "core/capture/trace_reader.h"
#include "core/history/run_summary.h"

namespace broadscope {

/// What a game's objects did over a range of frames, without what the game made of it. Dropped frames are closed up.
struct GameMotion {
    struct Actor {
        std::string id;
        TypeId type{};
    };

    struct Change {
        enum class Kind : std::uint8_t { Appears, Travels, Jumps, Vanishes };

        std::uint32_t actor = 0;
        Kind kind = Kind::Appears;
        Box box;
        Vec2 from;  ///< Where the path of one that appears began.
    };

    struct Step {
        std::vector<Change> changes;
        std::vector<std::pair<TypePair, bool>> switches;
    };

    /// The types and their matrix on the first step. Levels have no masks, so objects whose masks differ get types of
    /// their own.
    Setup setup;
    std::vector<Actor> actors;
    std::vector<Step> steps;
    FrameRange frames;
    bool cutShort = false;
    float pixelsPerUnit = 1;
    bool nodeSizeIsKnown = false;
};

/// Reads the motion in the frames of `wanted`. It stops early if cancelled, or if it would hold more than
/// `mostChanges`.
Result<GameMotion> readMotion(TraceReader& reader, FrameRange wanted, std::size_t mostChanges,
                              const Progress& progress);

/// Returns the range as a level whose frame 0 is its first frame, and whose script moves the objects as the game did.
Result<Level> levelFromTrace(const std::filesystem::path& path, FrameRange wanted, const Progress& progress);

}  // namespace broadscope
