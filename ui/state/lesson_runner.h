#pragma once

#include "core/course/attempt.h"
#include "ui/document/course.h"
#include "ui/jobs/background_job.h"
#include "ui/state/state_fwd.h"

namespace broadscope::ui {

/// Takes the user through a lesson: it sets each step up in the sandbox, and tells the attempt what they do there.
class LessonRunner : public QObject {
    Q_OBJECT

public:
    /// False if the user would rather keep what is open.
    using OpenLevel = std::function<bool(Level, const QString& name)>;

    LessonRunner(Document& document, Selection& selection, Playback& playback, Highlight& highlight,
                 Navigator& navigator, Spoilers& spoilers, StatusMessages& messages, OpenLevel open);

    /// Null outside a lesson.
    [[nodiscard]] const Attempt* attempt() const { return m_attempt.get(); }
    /// These two are of the last lesson, once it has been left.
    [[nodiscard]] const CourseEntry& entry() const { return m_entry; }
    [[nodiscard]] std::size_t stepIndex() const { return m_step; }
    [[nodiscard]] bool isOnLastStep() const { return m_step + 1 == m_entry.lesson->steps.size(); }
    /// Lesson files that have been opened since the program started.
    [[nodiscard]] const std::vector<CourseEntry>& ownLessons() const { return m_ownLessons; }
    /// Whether a race is being run, or a budget checked.
    [[nodiscard]] bool isMeasuring() const { return m_job.isRunning(); }

    bool begin(CourseEntry entry, std::size_t step);
    void repeatStep() { begin(m_entry, m_step); }
    void previousStep();
    /// After the last step, the next lesson of the course, or else the list.
    void nextStep();
    void leave();

    /// Marks every lesson as not done, and leaves the current one.
    void forgetProgress();

    void predict(std::size_t choice);
    void name(FaultKind fault);

Q_SIGNALS:
    /// There is another attempt, or none.
    void stepChanged();
    void stageChanged();
    void progressForgotten();
    /// Anything that a page shows may have.
    void changed();
    void measuringProgressed(double done);

private:
    void setUp(const LessonStep& step);
    void restAudit(bool rest);
    void takeEdit();
    void startRace();
    void checkBudget();
    void look();
    void tallyFindings();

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
    bool m_auditRests = false;
    std::size_t m_findingsTallied = 0;
    std::size_t m_findings = 0;
    std::set<FindingKind> m_kindsFound;
};

}  // namespace broadscope::ui
