#pragma once

namespace broadscope {

/// Says which optional parts a frame has. Every frame has objects and pairs.
struct FrameContents {
    bool nodes = false;          ///< The nodes of a grid, with their dirty flags.
    bool pcls = false;           ///< The potential collision lists that the grid used.
    bool pools = false;          ///< Bullet pools, with the slots that were fired and freed.
    bool events = false;         ///< The engine's own events: pairs that begin, reactions, and bullets' contacts.
    bool search = false;         ///< Our own engine's search: its strategy, counters, phases and single pair tests.
    bool weapons = false;        ///< Each pool belongs to a weapon that has a place in the world.
    bool view = false;           ///< The visible area, outside which bullets are retired.
    bool bodies = false;         ///< The outlines of Box2D bodies.
    bool worldBounds = false;    ///< The world's bounds are known, and not just guessed from the objects.
    bool gameDetails = false;    ///< `Frame::game` has a captured game's notes, timings and units.
    bool engineDetails = false;  ///< `Frame::engine` has what a version 2 trace adds.

    friend bool operator==(const FrameContents&, const FrameContents&) = default;
};

/// Says what can be done with a source of frames, beyond playing and scrubbing it.
struct SourceAbilities {
    bool edit = false;    ///< It runs a level, which can be edited, driven with the keys, saved and shrunk.
    bool resume = false;  ///< A past frame can be made the present.
    bool tune = false;    ///< The settings of its broad phase can be changed. Any source can be given advice on them.
    bool goLive = false;  ///< Frames arrive by themselves, and play can follow the newest.

    friend bool operator==(const SourceAbilities&, const SourceAbilities&) = default;
};

/// What views and commands ask, instead of asking whether a level, a trace or a live game is open.
struct SourceInfo {
    SourceAbilities can;
    FrameContents holds;

    friend bool operator==(const SourceInfo&, const SourceInfo&) = default;
};

/// What every simulated frame holds. The nodes and PCLs depend on its strategy.
constexpr FrameContents simulatedContents{
    .pools = true, .events = true, .search = true, .weapons = true, .view = true, .bodies = true, .worldBounds = true};

/// What every frame of a captured game holds. The rest depends on what the game sends.
constexpr FrameContents capturedContents{.gameDetails = true};

constexpr SourceInfo simulationInfo{{.edit = true, .resume = true, .tune = true}, simulatedContents};
constexpr SourceInfo traceFileInfo{{}, capturedContents};
constexpr SourceInfo liveGameInfo{{.goLive = true}, capturedContents};

}  // namespace broadscope
