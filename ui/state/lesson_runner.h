#pragma once

#include "core/course/attempt.h"
#include "ui/document/course.h"
#include "ui/jobs/background_job.h"
#include "ui/state/state_fwd.h"

namespace broadscope::ui {

/// Takes the user through a lesson. It sets up each step, and reports what the user does to the step's `Attempt`.
class LessonRunner : public QObject {
    Q_OBJECT

public:
    /// Opens a step's level. Returns false if the user chooses to keep what is already open.
    using OpenLevel = std::function<bool(Level, const QString& name)>;

    LessonRunner(Document& document, Selection& selection, Playback& playback, Highlight& highlight,
                 Navigator& navigator, Spoilers& spoilers, StatusMessages& messages, OpenLevel open);

    /// Returns the attempt at the current step, or null outside a lesson.
    [[nodiscard]] const Attempt* attempt() const { return m_attempt.get(); }
    /// Returns the current lesson. After a lesson is left, this and `stepIndex` still describe it.
    [[nodiscard]] const CourseEntry& entry() const { return m_entry; }
    [[nodiscard]] std::size_t stepIndex() const { return m_step; }
    [[nodiscard]] bool isOnLastStep() const { return m_step + 1 == m_entry.lesson->steps.size(); }
    /// Returns the lesson files that have been opened since the program started.
    [[nodiscard]] const std::vector<CourseEntry>& ownLessons() const { return m_ownLessons; }
    /// Returns true while a timing race or a budget check is running.
    [[nodiscard]] bool isMeasuring() const { return m_job.isRunning(); }

    bool begin(CourseEntry entry, std::size_t step);
    void repeatStep() { begin(m_entry, m_step); }
    void previousStep();
    /// Goes to the next step. After the last step it goes to the next lesson, or else to the list of lessons.
    void nextStep();
    void leave();

    /// Marks every lesson as not done, and leaves the current one.
    void forgetProgress();

    void predict(std::size_t choice);
    void predictNumber(double number);
    void guessFault(FaultKind fault);
    /// Returns how many more names may be tried for the hidden fault. Beginning the step again does not give more.
    [[nodiscard]] int guessesLeft() const { return std::max(0, 2 - m_entry.wrongGuessesIn(m_step)); }

Q_SIGNALS:
    /// Emitted when a new attempt begins, or when the lesson is left.
    void stepChanged();
    void stageChanged();
    void progressForgotten();
    /// Emitted when anything that a step's page shows may have changed.
    void changed();
    void measuringProgressed(double done);

private:
    void setUp(const LessonStep& step);
    void suspendAudit(bool suspend);
    void handleEdit();
    void startRace();
    void checkBudget();
    void updateAttempt();
    void countFindings();

    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    Highlight& m_highlight;
    Spoilers& m_spoilers;
    StatusMessages& m_messages;
    OpenLevel m_open;
    CourseEntry m_entry;
    std::size_t m_step = 0;
    std::unique_ptr<Attempt> m_attempt;
    Attempt::Stage m_stage{};
    std::vector<CourseEntry> m_ownLessons;
    BackgroundJob m_job;
    bool m_auditSuspended = false;
    std::size_t m_findingsCounted = 0;
    std::size_t m_findings = 0;
    std::set<FindingKind> m_kindsFound;
};

}  // namespace broadscope::ui
