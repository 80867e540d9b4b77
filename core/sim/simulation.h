#pragma once

#include "core/frame/shapes.h"
#include "core/level/edit.h"
#include "core/level/inputs.h"
#include "core/sim/reactions.h"
#include "core/sim/step_observer.h"
#include "core/sim/weapons.h"

namespace broadscope {

/// Returns the most pairs that one frame of a level may have. Only a pile of objects on one spot comes near it.
constexpr std::size_t pairLimitFor(std::size_t objects)
{
    return 2'000'000 + 10 * objects;
}

/// All that decides how a player moves on, among things that stand still.
struct PlayerSnapshot {
    Vec2 origin;
    Vec2 velocity;
    PlayState state;
    BodyMotion motion;
};

/// A level in play. The same level and inputs give the same frames. A frame that passes the limit on pairs throws
/// `std::length_error`, with a message that says where the pile is.
class Simulation {
public:
    /// Whether it keeps what its edits replace, so that it can give the level back as it started.
    enum class Start : std::uint8_t { Forgotten, Remembered };

    /// Makes frame 0. The observer may be null, and otherwise must outlive the simulation.
    explicit Simulation(Level level, StepObserver* observer = nullptr, Start start = Start::Forgotten);

    /// Changes the observer, between two steps.
    void setObserver(StepObserver* observer);

    /// Returns the level before any edit, without its recording. The start must be remembered.
    [[nodiscard]] Level levelAtStart() const;

    void step(const Inputs& inputs = {});

    /// Applies an edit. It shows in the next `step`, or at once with `retest`.
    void apply(Edit edit);

    /// Puts the top-left corner of an object's box somewhere, for this run only. A player that is put somewhere on
    /// frame 0 is also sent back to there.
    void place(Key key, Vec2 corner);

    /// These let a search try many moves from one place. The player must be in the level.
    [[nodiscard]] PlayerSnapshot snapshotOf(Key player) const;
    void restore(Key player, const PlayerSnapshot& snapshot);

    /// Finds this frame's pairs again after edits. No time passes, so nothing reacts or retires.
    void retest();

    /// Returns true if any of the level's recording is still to come.
    [[nodiscard]] bool isReplaying() const { return !m_recording.empty(); }
    void stopReplaying();

    [[nodiscard]] const SimulationState& state() const { return m_sim; }
    [[nodiscard]] const Weapons& weapons() const { return m_weapons; }
    [[nodiscard]] const Reactions& reactions() const { return m_reactions; }
    [[nodiscard]] const std::shared_ptr<const Setup>& sharedSetup() const { return m_sharedSetup; }

    [[nodiscard]] const std::shared_ptr<const Shapes>& sharedShapes() const { return m_shapes; }

    /// Returns where the view is now, having followed its object.
    [[nodiscard]] Box view() const;

private:
    void runScript();
    void runMove(const ScriptStep::Move& move);
    void moveObjects(const std::vector<Key>& held);
    void findPairs();
    void search();
    void searchQuickly();
    [[noreturn]] void refusePile(Slot member) const;
    void beginFrame();
    void endFrame();
    void endPhase(Phase phase);
    void replayStepsDue();

    void takeSetup(const Setup& before);
    void takeSolidity();
    void takeNames(const Edit& edit);
    void takeShapes();

    SimulationState m_sim;
    Weapons m_weapons{m_sim};
    Reactions m_reactions{m_sim};
    StepObserver* m_observer = nullptr;
    std::optional<Edit> m_undoToStart;
    std::size_t m_keysUsedAtStart;
    std::shared_ptr<const Setup> m_sharedSetup;
    std::shared_ptr<const Shapes> m_shapes;
    std::vector<ScriptStep> m_script;  ///< What is still to come, the next step last.
    Recording m_recording;             ///< What is still to be replayed, the next step last.
    Inputs m_recordedInputs;
};

}  // namespace broadscope
