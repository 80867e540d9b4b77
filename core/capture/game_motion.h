#pragma once

#include "core/base/progress.h"
#include "core/capture/trace_reader.h"
#include "core/history/run_summary.h"
#include "core/level/level.h"

namespace broadscope {

/// What a game's objects did over a range of frames, without what the game made of it. Dropped frames are closed up.
struct GameMotion {
    struct Actor {
        std::string id;
        TypeId type{};
        Box box;            ///< Where it was first seen, on or off.
        TrueShape shape;    ///< Empty for a plain box.
        shapes::Pose pose;  ///< Where its shape was first seen.
        /// It turned or changed its shape, which a script cannot do. So it has no `shape`, and only its bounds.
        bool lostShape = false;
    };

    /// An object that the game switches off vanishes, and appears again when it is switched on.
    struct Change {
        enum class Kind : std::uint8_t { Appears, Travels, Jumps, Vanishes };

        std::uint32_t actor = 0;
        Kind kind = Kind::Appears;
        Box box;
        Vec2 from;    ///< Where the path of the box's corner began.
        Vec2 at;      ///< The origin of a true shape.
        Vec2 atFrom;  ///< Where the path of that origin began.
    };

    struct Step {
        std::vector<Change> changes;
        std::vector<std::pair<TypePair, bool>> switches;
    };

    Setup setup;  ///< The types of `MotionTypes`, and their matrix on the first step.
    std::vector<Actor> actors;
    std::vector<Step> steps;
    FrameRange frames;
    bool cutShort = false;
    float pixelsPerUnit = 1;
    bool nodeSizeIsKnown = false;
    std::string engine;             ///< Empty for a game with collision code of its own.
    bool ranOutOfTypes = false;     ///< Some objects have the rules of others.
    bool skipsSinglePairs = false;  ///< The game has `ignored` pairs, or bodies of several objects.
};

/// Reads the motion in the frames of `wanted`. It stops early if cancelled, or if it would hold more than
/// `mostChanges`.
Result<GameMotion> readMotion(TraceReader& reader, FrameRange wanted, std::size_t mostChanges,
                              const Progress& progress);

/// Returns the range as a level whose frame 0 is its first frame, and whose script moves the objects as the game did.
/// What a level cannot hold is added to `notes`.
Result<Level> levelFromTrace(const std::filesystem::path& path, FrameRange wanted, const Progress& progress,
                             std::vector<Diagnostic>* notes = nullptr);

}  // namespace broadscope
