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
    connect(&document, &Document::opened, this, &LessonRunner::leave);
    connect(&document, &Document::edited, this, &LessonRunner::takeEdit);
    connect(&playback, &Playback::frameChanged, this, &LessonRunner::look);
    connect(&selection, &Selection::changed, this, &LessonRunner::look);

    connect(&navigator, &Navigator::findingVisited, this, [this](const Finding& finding) {
        if (m_attempt) m_attempt->noteOpened(finding.kind);
        look();
    });
    const auto update = [this] {
        look();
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
    m_findingsTallied = m_findings = 0;
    m_kindsFound.clear();
    m_spoilers.setFaultsHidden(step.hidesFaults);
    restAudit(!step.audits);
    m_selection.setKeys(step.select);
    for (FrameNumber frame = 0; frame < step.pauseAt.value_or(0); ++frame) m_playback.step();
    m_playback.setPlaying(!step.pauseAt);
}

/// An audit that the user has switched off stays off.
void LessonRunner::restAudit(bool rest)
{
    if (rest ? !m_playback.options().audit : !m_auditRests) return;
    m_auditRests = rest;
    m_playback.changeOptions([rest](RunOptions& options) { options.audit = !rest; });
}

void LessonRunner::previousStep()
{
    if (m_step > 0) begin(m_entry, m_step - 1);
}

void LessonRunner::nextStep()
{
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
    restAudit(false);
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
    look();
}

void LessonRunner::name(FaultKind fault)
{
    m_attempt->name(fault);
    look();
    Q_EMIT changed();
}

void LessonRunner::takeEdit()
{
    if (!m_attempt) return;
    m_attempt->noteEdit();
    checkBudget();
    Q_EMIT changed();
}

/// The sandbox waits meanwhile, or it would be timed too.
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
                  look();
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
                  look();
                  Q_EMIT changed();
              });
}

void LessonRunner::look()
{
    if (!m_attempt) return;
    if (m_playback.frame() != nullptr && m_playback.isCurrent()) {
        tallyFindings();
        m_attempt->look({m_document.level(), *m_playback.frame(), m_selection.items(), m_highlight.walk(), m_findings,
                         m_kindsFound});
    }
    if (std::exchange(m_stage, m_attempt->stage()) == m_attempt->stage()) return;
    if (m_stage == Attempt::Stage::Done) {
        m_entry.markDone(m_step);
        restAudit(false);
        if (m_attempt->step().goal.named) m_spoilers.setFaultsHidden(false);
    }
    Q_EMIT stageChanged();
    Q_EMIT changed();
}

void LessonRunner::tallyFindings()
{
    m_playback.readSummary([this](const RunSummary& summary) {
        const std::vector<Finding>& findings = summary.log().findings();
        if (std::exchange(m_findingsTallied, findings.size()) == findings.size()) return;
        m_findings = 0;
        m_kindsFound.clear();
        for (const Finding& finding : findings) {
            if (finding.graze) continue;
            ++m_findings;
            m_kindsFound.insert(finding.kind);
        }
    });
}

}  // namespace broadscope::ui
