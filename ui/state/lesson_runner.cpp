#include "ui/state/lesson_runner.h"

#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/highlight.h"
#include "ui/state/navigator.h"
#include "ui/state/spoilers.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

LessonRunner::LessonRunner(Document& document, Selection& selection, Playback& playback, Highlight& highlight,
                           Navigator& navigator, Spoilers& spoilers, StatusMessages& messages, OpenLevel open)
    : m_document(document), m_selection(selection), m_playback(playback), m_highlight(highlight), m_spoilers(spoilers),
      m_messages(messages), m_open(std::move(open))
{
    connect(&document, &Document::aboutToLoad, this, [this] { suspendAudit(false); });
    connect(&document, &Document::opened, this, &LessonRunner::leave);
    connect(&document, &Document::edited, this, &LessonRunner::handleEdit);
    connect(&playback, &Playback::frameChanged, this, &LessonRunner::updateAttempt);
    connect(&selection, &Selection::changed, this, &LessonRunner::updateAttempt);

    connect(&navigator, &Navigator::findingVisited, this, [this](const Finding& finding) {
        if (m_attempt) m_attempt->noteOpened(finding.kind);
        updateAttempt();
    });
    const auto update = [this] {
        updateAttempt();
        Q_EMIT changed();
    };
    onFrameThrottled(playback, this, update);
    connect(&highlight, &Highlight::changed, this, update);
    connect(&playback, &Playback::playingChanged, this, &LessonRunner::changed);
    connect(&m_job, &BackgroundJob::progressed, this, &LessonRunner::measuringProgressed);
    connect(&m_job, &BackgroundJob::failed, this,
            [this](const QString& why) { m_messages.show(tr("The level could not be measured: %1").arg(why)); });
}

bool LessonRunner::begin(CourseEntry entry, std::size_t step)
{
    auto attempt = std::make_unique<Attempt>(entry.lesson->steps.at(step));
    if (!m_open(attempt->startingLevel(), qs(entry.lesson->title))) return false;

    m_entry = std::move(entry);
    m_step = step;
    if (!m_entry.isBuiltIn()) {
        std::erase_if(m_ownLessons, [this](const CourseEntry& own) { return own.path == m_entry.path; });
        m_ownLessons.push_back(m_entry);
    }
    setUp(attempt->step());
    m_attempt = std::move(attempt);
    m_stage = m_attempt->stage();
    if (m_stage == Attempt::Stage::Racing) startRace();
    checkBudget();
    Q_EMIT stepChanged();
    Q_EMIT stageChanged();
    return true;
}

void LessonRunner::setUp(const LessonStep& step)
{
    m_findingsCounted = m_findings = 0;
    m_kindsFound.clear();
    m_spoilers.setFaultsHidden(step.hidesFaults && guessesLeft() > 0);
    suspendAudit(!step.audits);
    m_selection.setKeys(step.select);
    for (FrameNumber frame = 0; frame < step.pauseAt.value_or(0); ++frame) m_playback.step();
    m_playback.setPlaying(!step.pauseAt);
}

/// Switches the audit off for a lesson step, or back on after it. An audit that the user switched off stays off.
void LessonRunner::suspendAudit(bool suspend)
{
    if (suspend ? !m_playback.options().audit : !m_auditSuspended) return;
    m_auditSuspended = suspend;
    m_playback.changeOptions([suspend](RunOptions& options) { options.audit = !suspend; });
}

void LessonRunner::previousStep()
{
    if (m_step > 0) begin(m_entry, m_step - 1);
}

void LessonRunner::nextStep()
{
    if (m_attempt && m_attempt->step().isOnlyReading()) m_entry.markDone(m_step);
    if (!isOnLastStep()) return void(begin(m_entry, m_step + 1));
    const std::vector<CourseEntry>& course = builtInCourse();
    const auto current = std::ranges::find(course, m_entry.path, &CourseEntry::path);
    if (course.end() - current < 2) return leave();
    begin(current[1], current[1].firstStepToDo());
}

void LessonRunner::leave()
{
    if (!m_attempt) return;
    m_job.cancel();
    m_attempt.reset();
    m_spoilers.setFaultsHidden(false);
    suspendAudit(false);
    Q_EMIT stepChanged();
    Q_EMIT stageChanged();
}

void LessonRunner::forgetProgress()
{
    forgetCourseProgress();
    leave();
    Q_EMIT progressForgotten();
}

void LessonRunner::predict(std::size_t choice)
{
    m_attempt->predict(choice);
    if (m_attempt->stage() == Attempt::Stage::Racing) startRace();
    updateAttempt();
}

void LessonRunner::predictNumber(double number)
{
    m_attempt->predictNumber(number);
    if (m_attempt->stage() == Attempt::Stage::Racing) startRace();
    updateAttempt();
}

void LessonRunner::guessFault(FaultKind fault)
{
    if (guessesLeft() == 0) return;
    m_attempt->name(fault);
    if (m_attempt->wrongGuess()) m_entry.noteWrongGuess(m_step);
    if (guessesLeft() == 0) m_spoilers.setFaultsHidden(false);
    updateAttempt();
    Q_EMIT changed();
}

void LessonRunner::handleEdit()
{
    if (!m_attempt) return;
    m_attempt->noteEdit();
    checkBudget();
    Q_EMIT changed();
}

/// Times the step's contenders. Play is paused meanwhile, because it would distort the timings.
void LessonRunner::startRace()
{
    const bool wasPlaying = m_playback.isPlaying() && !m_attempt->step().pauseAt;
    m_playback.setPlaying(false);
    m_job.run([level = m_attempt->startingLevel(), racers = m_attempt->step().racers](
                  const Progress& progress) { return runRace(level, racers, progress); },
              [this, wasPlaying](std::optional<RaceResult> result) {
                  m_attempt->take(std::move(result.value()));
                  if (wasPlaying) m_playback.setPlaying(true);
                  checkBudget();
                  updateAttempt();
              });
}

void LessonRunner::checkBudget()
{
    const LessonStep& step = m_attempt->step();
    const bool raceIsDue = !step.racers.empty() && !m_attempt->race();
    if (!step.goal.budget || raceIsDue || m_attempt->stage() == Attempt::Stage::Done) return;
    m_job.run([budget = *step.goal.budget, set = m_attempt->startingLevel(), level = m_document.level()](
                  const Progress& progress) { return evaluateBudget(budget, set, level, progress); },
              [this](std::optional<BudgetVerdict> verdict) {
                  m_attempt->take(std::move(verdict.value()));
                  updateAttempt();
                  Q_EMIT changed();
              });
}

void LessonRunner::updateAttempt()
{
    if (!m_attempt) return;
    if (m_playback.frame() != nullptr && m_playback.isCurrent()) {
        countFindings();
        m_attempt->look({m_document.level(), *m_playback.frame(), m_selection.items(), m_highlight.walk(), m_findings,
                         m_kindsFound});
    }
    if (std::exchange(m_stage, m_attempt->stage()) == m_attempt->stage()) return;
    if (m_attempt->predicted() && m_stage != Attempt::Stage::Racing)
        m_entry.noteAnswer(m_step, qs(m_attempt->predictionText()), m_attempt->predictedRightly());
    if (m_stage == Attempt::Stage::Done) {
        m_entry.markDone(m_step);
        suspendAudit(false);
        if (m_attempt->step().goal.named) m_spoilers.setFaultsHidden(false);
    }
    Q_EMIT stageChanged();
    Q_EMIT changed();
}

void LessonRunner::countFindings()
{
    m_playback.readSummary([this](const RunSummary& summary) {
        const std::vector<Finding>& findings = summary.log().findings();
        if (std::exchange(m_findingsCounted, findings.size()) == findings.size()) return;
        m_findings = 0;
        m_kindsFound.clear();
        for (const Finding& finding : findings) {
            if (finding.isHarmless()) continue;
            ++m_findings;
            m_kindsFound.insert(finding.kind);
        }
    });
}

}  // namespace broadscope::ui
