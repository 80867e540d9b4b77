#pragma once

#include "core/course/lesson.h"

#include <map>
#include <set>

namespace broadscope {

/// What the learner's window currently shows.
struct LearnerView {
    const Level& level;
    const Frame& frame;
    std::span<const Identity> selection;
    std::optional<WalkStop> walk;
    std::size_t findings = 0;
    std::set<FindingKind> kindsFound;
};

/// One attempt at one lesson step. It is told what the learner does, and decides when the step is done.
class Attempt {
public:
    enum class Stage : std::uint8_t {
        Predicting,
        Racing,
        Doing,
        Playing,  ///< The learner has acted, and more frames must run to show the effect.
        Done,
    };

    static constexpr FrameNumber framesPlotted = 600;

    /// Starts an attempt. `step` must outlive it.
    explicit Attempt(const LessonStep& step);

    [[nodiscard]] const LessonStep& step() const { return *m_step; }
    [[nodiscard]] const Level& startingLevel() const { return m_start; }
    [[nodiscard]] Stage stage() const;
    [[nodiscard]] bool hasEdited() const { return m_edited; }
    [[nodiscard]] const TextValues& figures() const { return m_figures; }
    /// Returns the counters as they were when the step was done, so that the closing text stays true.
    [[nodiscard]] const std::optional<TextValues>& finalFigures() const { return m_final; }

    [[nodiscard]] std::optional<std::size_t> predicted() const { return m_predicted; }
    /// Returns the index of the correct prediction. Call it only once the step is done. If a race was tied, a predicted
    /// choice among the winners counts as correct.
    [[nodiscard]] std::size_t rightChoice() const;
    /// These two return the learner's prediction and the correct one in words. The second needs the race, if any, to be
    /// over.
    [[nodiscard]] std::string predictionText() const;
    [[nodiscard]] std::string answerText() const;
    [[nodiscard]] bool predictedRightly() const;
    /// Returns the step's plotted counter on the latest frames.
    [[nodiscard]] const std::map<FrameNumber, Count>& plotted() const { return m_plotted; }
    [[nodiscard]] const std::optional<RaceResult>& race() const { return m_race; }
    [[nodiscard]] const std::optional<BudgetVerdict>& verdict() const { return m_verdict; }
    [[nodiscard]] std::optional<FaultKind> wrongGuess() const;

    void predict(std::size_t choice) { m_predicted = choice; }
    void predictNumber(double number);
    void noteEdit();
    void noteOpened(FindingKind kind) { m_opened.insert(kind); }
    void name(FaultKind fault) { m_guess = fault; }
    void take(RaceResult race);
    void take(BudgetVerdict verdict) { m_verdict = std::move(verdict); }
    /// Updates the counters and checks the goal. The frame must already include every edit so far.
    void look(const LearnerView& view);

private:
    [[nodiscard]] bool learnerHasActed(const LearnerView& view) const;
    [[nodiscard]] bool effectHasShown(const LearnerView& view) const;
    [[nodiscard]] bool choseAWinner(const Setup& setup) const;

    const LessonStep* m_step;
    Level m_start;
    TextValues m_figures;
    std::optional<TextValues> m_final;
    std::optional<std::size_t> m_predicted;
    double m_number = 0;
    std::map<FrameNumber, Count> m_plotted;
    std::optional<RaceResult> m_race;
    std::optional<BudgetVerdict> m_verdict;
    std::optional<FaultKind> m_guess;
    std::set<FindingKind> m_opened;
    /// The frame of the last edit. It is empty between an edit and the next call of `look`.
    std::optional<FrameNumber> m_editedAt;
    bool m_edited = false;
    bool m_awaitsFrames = false;
};

}  // namespace broadscope
