#pragma once

#include "core/experiments/trial.h"
#include "core/sim/frame_recorder.h"
#include "core/sim/simulation.h"

#include <string>
#include <vector>

namespace broadscope::test {

/// Turns single quotes into double ones, so that JSON is easy to write in C++.
std::string doubleQuoted(std::string text);

/// A level from the members of its JSON, in single quotes and without the header. It is of version 1, unless the first
/// member gives another.
std::string levelText(const std::string& members);

/// Throws if it is not sound.
Level levelOf(const std::string& members);
Level demo(const std::string& name);

/// The grid at every rung, and each of the others.
std::vector<BroadPhaseSettings> everyStrategy();

/// Pairs by their ids, sorted: "a+b a+c".
std::string spelled(const Frame& frame, const std::vector<FramePair>& pairs);

/// Throws if the frame has no such object.
const FrameObject& objectIn(const Frame& frame, const std::string& id);

/// A simulation with its frames, and short ways to ask about them.
class Run {
public:
    explicit Run(Level level) : m_simulation(std::move(level), &m_recorder) {}

    const Frame& step(int frames = 1, const Inputs& inputs = {});

    [[nodiscard]] Simulation& simulation() { return m_simulation; }
    [[nodiscard]] const Level& level() const { return m_simulation.state().level; }
    [[nodiscard]] const Frame& frame() const { return *m_recorder.frame(); }
    [[nodiscard]] std::string pairs() const { return spelled(frame(), frame().pairs); }
    [[nodiscard]] std::string ended() const { return spelled(frame(), frame().ended); }
    [[nodiscard]] std::string begun() const;
    [[nodiscard]] const PoolCounts& pool(std::size_t index = 0) const { return frame().pools.at(index).counts; }
    [[nodiscard]] Count tally(const std::string& oneType, const std::string& otherType) const;

    [[nodiscard]] const FrameObject& object(const std::string& id) const { return objectIn(frame(), id); }

private:
    FrameRecorder m_recorder;
    Simulation m_simulation;
};

}  // namespace broadscope::test
