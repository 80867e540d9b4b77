#include "core/course/attempt.h"

#include "core/frame/frame.h"

#include <fmt/format.h>

#include <algorithm>

namespace broadscope {

Attempt::Attempt(const LessonStep& step) : m_step(&step), m_start(step.startingLevel()) {}

Attempt::Stage Attempt::stage() const
{
    if (m_final) return Stage::Done;
    if (m_step->prediction && !m_predicted) return Stage::Predicting;
    if (!m_step->racers.empty() && !m_race) return Stage::Racing;
    return m_awaitsFrames ? Stage::Playing : Stage::Doing;
}

std::size_t Attempt::rightChoice() const
{
    if (const auto answer = m_step->prediction.value().answer) return *answer;
    return m_race.value().wonOrTied(m_predicted.value()) ? *m_predicted : m_race->winner();
}

std::string Attempt::predictionText() const
{
    const Prediction& prediction = m_step->prediction.value();
    return prediction.number ? fmt::format("{}", m_number) : prediction.choices.at(m_predicted.value());
}

std::string Attempt::answerText() const
{
    const Prediction& prediction = m_step->prediction.value();
    return prediction.number ? fmt::format("{}", *prediction.number) : prediction.choices.at(rightChoice());
}

bool Attempt::predictedRightly() const
{
    const Prediction& prediction = m_step->prediction.value();
    // The small allowance is for decimals such as 0.1, which no double holds exactly.
    return prediction.number ? std::abs(m_number - *prediction.number) <= prediction.within + 1e-9
                             : m_predicted == rightChoice();
}

void Attempt::predictNumber(double number)
{
    m_number = number;
    m_predicted = 0;
}

std::optional<FaultKind> Attempt::wrongGuess() const
{
    return m_guess && !m_start.setup.faults.contains(*m_guess) ? m_guess : std::nullopt;
}

void Attempt::noteEdit()
{
    m_edited = true;
    m_editedAt.reset();
    if (!m_final) m_verdict.reset();
}

void Attempt::take(RaceResult race)
{
    m_figures.winner = m_step->racers.at(race.winner()).name;
    m_race = std::move(race);
}

void Attempt::look(const LearnerView& view)
{
    m_figures.now = CounterValues(view.frame, view.findings);
    // Frame 0 files everything, which would dwarf the rest of a plot.
    if (m_step->plot && view.frame.number > 0) {
        m_plotted.erase(m_plotted.upper_bound(view.frame.number), m_plotted.end());
        m_plotted.erase(m_plotted.begin(), m_plotted.lower_bound(view.frame.number - framesPlotted));
        m_plotted[view.frame.number] = m_figures.now[*m_step->plot];
    }
    if (!m_edited) m_figures.was = m_figures.now;
    // Restarting the level lowers the frame number, so the frame of the last edit is lowered with it.
    m_editedAt = std::min(m_editedAt.value_or(view.frame.number), view.frame.number);
    if (stage() != Stage::Doing && stage() != Stage::Playing) return;

    const Goal& goal = m_step->goal;
    const bool acted = learnerHasActed(view);
    if (acted && effectHasShown(view)) m_final = m_figures;
    const bool isSpelledOut = goal.set || goal.winner;
    m_awaitsFrames = acted && isSpelledOut && (goal.played > 0 || goal.found || !goal.counters.empty());
}

bool Attempt::learnerHasActed(const LearnerView& view) const
{
    const Goal& goal = m_step->goal;
    const auto hasChanged = [&](Key key) {
        const LevelObject* object = view.level.find(key);
        return object != nullptr && *object != *m_start.find(key);
    };
    const auto isAt = [&](Moment moment) {
        if (!view.walk) return false;
        const std::vector<Moment> moments = momentsOf(view.frame, *view.walk);
        return std::ranges::find(moments, moment) != moments.end();
    };
    if (m_step->task.empty()) return !m_step->isOnlyReading();
    if (!m_edited && !goal.needsNoEdit()) return false;
    if (goal.set && !goal.set->holdIn(view.level.setup)) return false;
    if (!goal.selected.empty() && !std::ranges::equal(goal.selected, view.selection, {}, {}, &Identity::key))
        return false;
    if (goal.walked && !isAt(*goal.walked)) return false;
    if (goal.opened && !m_opened.contains(*goal.opened)) return false;
    if (goal.budget && !(m_verdict && m_verdict->met)) return false;
    if (goal.winner && !choseAWinner(view.level.setup)) return false;
    if (goal.named && (!m_guess || wrongGuess())) return false;
    return std::ranges::all_of(goal.changed, hasChanged);
}

bool Attempt::effectHasShown(const LearnerView& view) const
{
    const Goal& goal = m_step->goal;
    const auto isInRange = [this](const Goal::Range& range) {
        return range.least <= m_figures.now[range.counter] && m_figures.now[range.counter] <= range.most;
    };
    return view.frame.number - m_editedAt.value() >= goal.played && std::ranges::all_of(goal.counters, isInRange) &&
           (!goal.found || view.kindsFound.contains(*goal.found));
}

bool Attempt::choseAWinner(const Setup& setup) const
{
    for (std::size_t racer = 0; racer < m_step->racers.size(); ++racer) {
        if (m_race.value().wonOrTied(racer) && m_step->racers[racer].switches.holdIn(setup)) return true;
    }
    return false;
}

}  // namespace broadscope
