#pragma once

#include "ui/state/lesson_runner.h"
#include "ui/state/state_fwd.h"

#include <QLabel>
#include <QScrollArea>
#include <QVBoxLayout>

namespace broadscope::ui {

/// Shows one attempt at one lesson step: its text, prediction, task, outcome and pseudo-code.
class StepPage : public QScrollArea {
    Q_OBJECT

public:
    StepPage(Playback& playback, Highlight& highlight, DebugRequests& requests, LessonRunner& lessonRunner);

private:
    QWidget* makePrediction();
    QWidget* makeNumberField();
    QWidget* makeTask();
    QWidget* makeHints();
    QWidget* makeFaultChooser();
    QWidget* makeOutcome();
    void showCounts();
    void showStage();
    void scrollTo(QWidget* part);
    [[nodiscard]] QString hint() const;
    [[nodiscard]] QString describePrediction() const;

    Playback& m_playback;
    Highlight& m_highlight;
    LessonRunner& m_lessonRunner;
    QLabel* m_text;
    QLabel* m_question;
    QLabel* m_predicted;
    QLabel* m_task;
    QLabel* m_hint;
    QLabel* m_outcome;
    QWidget* m_choices = nullptr;
    QWidget* m_race = nullptr;
    QWidget* m_taskCard = nullptr;
    QWidget* m_gauges = nullptr;
    QWidget* m_outcomeCard = nullptr;
    QWidget* m_hints = nullptr;
    QWidget* m_faultChooser = nullptr;
};

}  // namespace broadscope::ui
