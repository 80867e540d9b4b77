#include "ui/panels/debug/why_panel.h"

#include "core/analysis/expectations.h"
#include "core/frame/frame.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/panels/debug/cause_wording.h"
#include "ui/panels/debug/keep_finding_button.h"
#include "ui/panels/debug/ladder_view.h"
#include "ui/panels/debug/object_field.h"
#include "ui/panels/debug/pair_question.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/highlight.h"
#include "ui/state/navigator.h"
#include "ui/theme/wording.h"

#include <QVBoxLayout>

namespace broadscope::ui {

WhyPanel::WhyPanel(Dock& dock, Document& document, Selection& selection, Playback& playback, Highlight& highlight,
                   Navigator& navigator, SourceLoader& loader, DebugRequests& requests)
    : m_selection(selection), m_playback(playback), m_navigator(navigator),
      m_question(new PairQuestion(document, selection, playback, navigator, loader)),
      m_hint(paragraph(tr("Why didn't two things collide? Choose their types or names above, and Find goes to their "
                          "closest approach.\n\nOr click one on the canvas and Shift-click the other, or click a "
                          "finding."))),
      m_summary(paragraph({}, Tone::Normal)), m_ladder(new LadderView), m_cause(paragraph({}, Tone::Normal)),
      m_remedy(paragraph({}, Tone::Normal)), m_goToCause(new QPushButton), m_expect(new QPushButton),
      m_keep(new KeepFindingButton(playback, requests))
{
    setAccessibleName(tr("Why?"));
    for (QLabel* label : {m_summary, m_cause, m_remedy}) label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_remedy->setTextFormat(Qt::RichText);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(4);
    for (QWidget* button : std::initializer_list<QWidget*>{m_expect, m_goToCause, m_keep}) buttons->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 6);
    layout->setSpacing(5);
    for (QWidget* part : std::initializer_list<QWidget*>{m_question, m_hint, m_summary, m_cause, m_ladder})
        layout->addWidget(part);
    layout->addLayout(buttons);
    layout->addWidget(m_remedy);
    layout->addStretch();

    dock.addMenuCommand(MenuId::Debug, tr("&Why didn't these collide?"), {QKeySequence("Ctrl+K")}, [this, &dock] {
        dock.present();
        m_question->startTyping();
    });
    connect(m_goToCause, &QPushButton::clicked, this, [this] { m_navigator.goToFrame(m_causeFrame.value()); });
    connect(m_expect, &QPushButton::clicked, this, &WhyPanel::toggleExpectation);
    connect(&dock, &QDockWidget::visibilityChanged, &highlight, &Highlight::setExplainsPair);
    onFrameThrottled(playback, this, &WhyPanel::refresh);
    connect(&playback, &Playback::optionsChanged, this, &WhyPanel::refresh);
    connect(&navigator, &Navigator::arrived, this, &WhyPanel::refresh);
    connect(&selection, &Selection::changed, this, [this] {
        m_finding.reset();
        refresh();
    });
}

void WhyPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void WhyPanel::refresh()
{
    m_question->refresh();
    const bool explains = hasPair();
    const Explanation explanation = explains ? explainSelection() : Explanation();
    if (const Finding* finding = explains ? findingOnSelection() : nullptr) m_finding = *finding;
    m_hint->setVisible(!explains);
    m_ladder->display(explanation);

    QString cause = qs(explanation.cause);
    QString remedy = qs(explanation.remedy);
    // A likely cause is already named as such, in the remedy.
    if (const std::optional<Cause>& known = explanation.diagnosis;
        known && explanation.cause.ends_with(known->evidence)) {
        cause = cause.chopped(qs(known->evidence).size()) + causeText(*known);
        remedy = remedyText(*known);
    }
    if (!remedy.isEmpty()) remedy = richParagraph(remedy);
    for (const auto& [label, text] :
         {std::pair(m_summary, qs(explanation.summary)), {m_cause, cause}, {m_remedy, remedy}}) {
        label->setText(text);
        label->setVisible(!text.isEmpty());
    }
    m_causeFrame = explanation.causeFrame;
    m_goToCause->setText(tr("Go to frame %1").arg(m_causeFrame.value_or(0)));
    m_goToCause->setVisible(m_causeFrame && m_causeFrame != m_playback.frame()->number);
    m_keep->offer(m_finding);
    // In a version 1 trace, expecting a pair changes nothing but the severity of tunnelling.
    const FrameContents holds = m_playback.source().holds;
    offerToExpect(explains && m_goToCause->isHidden() &&
                  (holds.engineDetails || (holds.gameDetails && explanation.stage == DecidingStage::Tunnelled)));
}

bool WhyPanel::hasPair() const
{
    const Frame* frame = m_playback.frame().get();
    const auto isThing = [&](Identity item) {
        return frame->names->knows(item.key) && (item.isBullet() || frame->setup->findWeapon(item.key) == nullptr);
    };
    return frame != nullptr && m_selection.items().size() == 2 && std::ranges::all_of(m_selection.items(), isThing);
}

Explanation WhyPanel::explainSelection() const
{
    const std::vector<Identity>& items = m_selection.items();
    // What the search found comes first, because its audit expected the two to collide.
    std::vector<Finding> findings;
    if (const FoundApproach* answer = m_question->answer()) findings = answer->findings;
    for (Finding& finding : findings) finding.objects = items;
    findings.insert(findings.end(), m_playback.view().findings.begin(), m_playback.view().findings.end());
    return m_playback.readSummary([&](const RunSummary& summary) {
        return explain(*m_playback.frame(), items[0], items[1], &summary.patterns(), findings);
    });
}

/// Returns the gravest finding on this frame that is about the two selected objects.
const Finding* WhyPanel::findingOnSelection() const
{
    const Finding* gravest = nullptr;
    for (const Finding& finding : m_playback.view().findings) {
        if (std::ranges::is_permutation(finding.objects, m_selection.items()) &&
            (gravest == nullptr || finding.rank() < gravest->rank()))
            gravest = &finding;
    }
    return gravest;
}

void WhyPanel::offerToExpect(bool offered)
{
    const Frame* frame = m_playback.frame().get();
    const std::vector<Identity>& items = m_selection.items();
    const std::optional<Slot> a = offered ? frame->slotOf(items[0]) : std::nullopt;
    const std::optional<Slot> b = offered ? frame->slotOf(items[1]) : std::nullopt;
    if (!a || !b) return m_expect->hide();

    const Expectations& expected = m_playback.options().expected;
    const auto isAboutThese = [&](const WordPair& words) {
        return (answersTo(*frame, *a, words.first) && answersTo(*frame, *b, words.second)) ||
               (answersTo(*frame, *b, words.first) && answersTo(*frame, *a, words.second));
    };
    const auto held = std::ranges::find_if(expected, isAboutThese);
    const bool isHeld = held != expected.end();
    if (isHeld) {
        m_expectation = *held;
    } else if (const FoundApproach* answer = m_question->answer()) {
        m_expectation = answer->words;
    } else {
        m_expectation = {wordForKind(*frame, items[0]), wordForKind(*frame, items[1])};
    }
    m_expect->setText(isHeld ? tr("Stop expecting") : tr("Expect these to collide"));
    const QString tip = isHeld
                            ? tr("Audits the recording again, without expecting %1 and %2 to collide.")
                            : tr("Audits the recording again. It is then an error if anything keeps %1 and %2 apart.");
    m_expect->setToolTip(plainTip(tip.arg(qs(m_expectation.first), qs(m_expectation.second))));
    // There is nothing to add if the game itself expects them.
    m_expect->setVisible(isHeld || !isExpected(*frame, *a, *b, {}));
}

void WhyPanel::toggleExpectation()
{
    m_playback.changeOptions([this](RunOptions& options) {
        if (std::erase(options.expected, m_expectation) == 0) options.expected.push_back(m_expectation);
    });
}

template QWidget* createPanel<WhyPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
