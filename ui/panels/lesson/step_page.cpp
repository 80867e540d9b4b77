#include "ui/panels/lesson/step_page.h"

#include "core/faults/faults.h"
#include "ui/panels/lesson/code_view.h"
#include "ui/panels/lesson/lesson_charts.h"
#include "ui/panels/lesson/lesson_text.h"
#include "ui/panels/lesson/wrapping_button.h"
#include "ui/playback/playback.h"
#include "ui/state/highlight.h"

#include <QComboBox>
#include <QLineEdit>

namespace broadscope::ui {
namespace {

using AttemptStage = Attempt::Stage;

QFrame* makeCard(const char* kind, const QString& heading, const QList<QWidget*>& parts)
{
    auto* card = new QFrame;
    card->setProperty("card", kind);
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(8, 6, 8, 8);
    column->setSpacing(4);
    column->addWidget(plainLabel(heading, Tone::Heading));
    for (QWidget* part : parts) column->addWidget(part);
    return card;
}

void showIfAny(QLabel& label, const QString& text)
{
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

}  // namespace

StepPage::StepPage(Playback& playback, Highlight& highlight, DebugRequests& requests, LessonRunner& lessonRunner)
    : m_playback(playback), m_highlight(highlight), m_lessonRunner(lessonRunner), m_text(paragraph({}, Tone::Normal)),
      m_question(paragraph({}, Tone::Normal)), m_predicted(paragraph()), m_task(paragraph({}, Tone::Normal)),
      m_hint(paragraph()), m_outcome(paragraph({}, Tone::Normal))
{
    const LessonStep& step = lessonRunner.attempt()->step();
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(8, 2, 8, 4);
    column->setSpacing(8);
    m_race = makeRaceChart(lessonRunner);
    m_gauges = makeGauges(lessonRunner);
    m_taskCard = makeTask();
    m_outcomeCard = makeOutcome();
    QWidget* prediction = makePrediction();
    m_hints = makeHints();
    for (QWidget* part : QList<QWidget*>{m_text, prediction, m_race, m_taskCard, m_hints, m_gauges, m_outcomeCard})
        column->addWidget(part);
    if (step.plot) column->insertWidget(column->indexOf(m_gauges), makeCounterPlot(lessonRunner, *step.plot));
    if (!step.image.empty()) column->insertWidget(0, makeLessonImage(step));
    prediction->setVisible(step.prediction.has_value());
    m_gauges->setVisible(!step.watch.empty());
    if (!step.code.empty()) {
        auto* code = new CodeView(playback, highlight, requests, step.code);
        column->addWidget(code);
        connect(code, &CodeView::walked, this, [this, code] { scrollTo(code); });
    }
    column->addStretch();

    setWidget(page);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    connect(&lessonRunner, &LessonRunner::changed, this, &StepPage::showCounts);
    connect(&lessonRunner, &LessonRunner::stageChanged, this, &StepPage::showStage);
    // The page disconnects when its attempt ends. It is deleted later, because one of its own buttons may have ended
    // the attempt.
    connect(&lessonRunner, &LessonRunner::stepChanged, this, [this] { m_lessonRunner.disconnect(this); });
    showStage();
}

QWidget* StepPage::makePrediction()
{
    m_choices = new QWidget;
    auto* column = new QVBoxLayout(m_choices);
    column->setContentsMargins(0, 2, 0, 0);
    column->setSpacing(4);
    const std::optional<Prediction>& prediction = m_lessonRunner.attempt()->step().prediction;
    for (std::size_t choice = 0; prediction && choice < prediction->choices.size(); ++choice) {
        auto* button = new WrappingButton(qs(prediction->choices[choice]));
        connect(button, &QPushButton::clicked, this, [this, choice] { m_lessonRunner.predict(choice); });
        button->setObjectName("stepAnswer");
        column->addWidget(button);
    }
    if (prediction && prediction->number) column->addWidget(makeNumberField());
    const bool isTried = !m_lessonRunner.attempt()->step().task.empty();
    return makeCard("question", isTried ? tr("Predict") : tr("Question"), {m_question, m_choices, m_predicted});
}

QWidget* StepPage::makeNumberField()
{
    auto* field = new QLineEdit;
    field->setObjectName("stepAnswer");
    field->setAccessibleName(tr("Your answer"));
    field->setPlaceholderText(tr("Type a number, and press Enter"));
    connect(field, &QLineEdit::returnPressed, this, [this, field] {
        bool isNumber = false;
        const double number = locale().toDouble(field->text().trimmed(), &isNumber);
        if (isNumber) return m_lessonRunner.predictNumber(number);
        field->clear();
        field->setPlaceholderText(tr("Type only a number, such as %1").arg(locale().toString(2.5)));
    });
    return field;
}

/// Returns a button that shows one more of the step's hints each time.
QWidget* StepPage::makeHints()
{
    auto* hints = new QWidget;
    auto* column = new QVBoxLayout(hints);
    column->setContentsMargins(0, 0, 0, 0);
    auto* button = new QPushButton(tr("Show a hint"));
    column->addWidget(button, 0, Qt::AlignLeft);
    connect(button, &QPushButton::clicked, this, [this, column, button] {
        const Attempt& attempt = *m_lessonRunner.attempt();
        const auto shown = static_cast<std::size_t>(column->indexOf(button));
        QLabel* label = paragraph();
        column->insertWidget(column->indexOf(button), label);
        showLessonText(*label, qs(attempt.step().hints.at(shown).with(attempt.figures())), attempt.step());
        button->setVisible(shown + 1 < attempt.step().hints.size());
        scrollTo(label);
    });
    return hints;
}

QWidget* StepPage::makeTask()
{
    m_hint->setAccessibleName(tr("Hint"));
    QList<QWidget*> parts{m_task, m_hint};
    if (m_lessonRunner.attempt()->step().goal.named) parts.insert(1, makeFaultChooser());
    return makeCard("task", tr("Try it"), parts);
}

QWidget* StepPage::makeFaultChooser()
{
    auto* faults = new QComboBox;
    m_faultChooser = faults;
    faults->setObjectName("stepAnswer");
    faults->setAccessibleName(tr("The hidden fault"));
    faults->setPlaceholderText(tr("The fault is…"));
    for (const std::string_view name : namesOf(FaultKind{})) {
        faults->addItem(qs(name));
        faults->setItemData(faults->count() - 1, plainTip(qs(mistakeOf(fromName<FaultKind>(name).value()))),
                            Qt::ToolTipRole);
    }
    connect(faults, &QComboBox::activated, this,
            [this](int place) { m_lessonRunner.guessFault(static_cast<FaultKind>(place)); });
    return faults;
}

QWidget* StepPage::makeOutcome()
{
    m_outcome->setAccessibleName(tr("Outcome"));
    return makeCard("done", tr("✓ Done"), {m_outcome});
}

void StepPage::showStage()
{
    const Attempt& attempt = *m_lessonRunner.attempt();
    const AttemptStage stage = attempt.stage();
    m_choices->setVisible(stage == AttemptStage::Predicting);
    m_race->setVisible(stage != AttemptStage::Predicting && !attempt.step().racers.empty());
    const bool hasTask = !attempt.step().task.empty();
    const bool isAtTask = hasTask && (stage == AttemptStage::Doing || stage == AttemptStage::Playing);
    m_taskCard->setVisible(isAtTask);
    m_hints->setVisible(!attempt.step().hints.empty() && (hasTask ? isAtTask : stage == AttemptStage::Predicting));
    m_outcomeCard->setVisible(stage == AttemptStage::Done);
    showCounts();
    if (stage == AttemptStage::Done) scrollTo(m_outcomeCard);
    if (stage == AttemptStage::Doing && attempt.predicted()) scrollTo(m_taskCard);
}

void StepPage::showCounts()
{
    const Attempt& attempt = *m_lessonRunner.attempt();
    const LessonStep& step = attempt.step();
    // The introduction and the question use the counts from before any edit.
    const TextValues& figures = attempt.figures();
    const TextValues atTheStart{figures.was, figures.was};
    showLessonText(*m_text, qs(step.text.with(atTheStart)), step);
    if (step.prediction) showLessonText(*m_question, qs(step.prediction->question.with(atTheStart)), step);
    showIfAny(*m_predicted, describePrediction());
    showLessonText(*m_task, qs(step.task.with(figures)), step);
    if (m_faultChooser != nullptr) m_faultChooser->setEnabled(m_lessonRunner.guessesLeft() > 0);
    showIfAny(*m_hint, hint());

    QStringList outcome;
    if (attempt.verdict()) outcome << qs(attempt.verdict()->message);
    if (attempt.finalFigures()) outcome << qs(step.outcome.with(*attempt.finalFigures()));
    showLessonText(*m_outcome, outcome.join("\n\n").trimmed(), step);
}

/// Scrolls to a part of the page after a short delay, which lets the layout make room for it.
void StepPage::scrollTo(QWidget* part)
{
    QTimer::singleShot(std::chrono::milliseconds(30), part, [this, part] { ensureWidgetVisible(part, 0, 4); });
}

QString StepPage::hint() const
{
    const Attempt& attempt = *m_lessonRunner.attempt();
    if (attempt.step().goal.named && m_lessonRunner.guessesLeft() == 0)
        return tr("Both guesses were wrong, so this step does not count. The Faults panel now shows the answer.");
    if (const auto guess = attempt.wrongGuess())
        return tr("It is not %1. That fault does this: %2 You have one guess left.")
            .arg(qs(nameOf(*guess)), qs(mistakeOf(*guess)));
    if (attempt.step().goal.budget) return attempt.verdict() ? qs(attempt.verdict()->message) : tr("Checking…");
    const bool playing = m_playback.isPlaying();
    if (attempt.stage() == AttemptStage::Playing) return playing ? tr("Now watch…") : tr("Now press P to play.");
    if (!playing && !attempt.step().pauseAt && !m_highlight.walk()) return tr("Play is paused. Press P to continue.");
    return attempt.hasEdited() ? tr("Not solved yet. Ctrl+Z undoes your last edit, and Again restarts this step.")
                               : QString();
}

QString StepPage::describePrediction() const
{
    const Attempt& attempt = *m_lessonRunner.attempt();
    if (!attempt.predicted()) return {};
    const QString chosen = qs(attempt.predictionText());
    if (attempt.stage() != AttemptStage::Done) return tr("You said: %1").arg(chosen);
    if (attempt.predictedRightly()) return tr("✓ You were right: %1").arg(chosen);
    return tr("✗ You said: %1\nThe answer: %2").arg(chosen, qs(attempt.answerText()));
}

}  // namespace broadscope::ui
