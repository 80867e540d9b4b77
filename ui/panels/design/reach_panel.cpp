#include "core/base/text.h"
#include "core/reach/route_run.h"
#include "ui/canvas/canvas.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/jobs/progress_dialog.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/level_survey.h"
#include "ui/state/status_messages.h"
#include "ui/theme/number_field.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

namespace broadscope::ui {

/// Lists what the player cannot get to and where it gets stuck, and plays the routes that prove the rest.
class ReachPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ReachPanel)

public:
    ReachPanel(Dock& dock, Document& document, Selection& selection, Playback& playback, LevelSurvey& survey,
               Canvas& canvas, StatusMessages& messages)
        : m_dock(dock), m_document(document), m_selection(selection), m_playback(playback), m_survey(survey),
          m_canvas(canvas), m_messages(messages)
    {
        setAccessibleName(tr("Reach"));
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(8, 4, 8, 8);
        layout->setSpacing(8);
        auto* work = new QHBoxLayout;
        m_progress->setAccessibleName(tr("Search progress"));
        m_progress->setTextVisible(false);
        m_progress->setMaximumHeight(8);
        work->addWidget(m_progress, 1);
        work->addWidget(m_control);
        layout->addLayout(work);
        layout->addWidget(m_summary);
        layout->addWidget(m_toSelection);
        m_toSelection->hide();
        m_toSelection->setAccessibleName(tr("Show me the way"));
        m_toSelection->setToolTip(
            plainTip(tr("Plays the route to the selected pickup, door or goal, or else to the farthest.")));
        m_cards->setSpacing(12);
        layout->addLayout(m_cards);
        layout->addWidget(plainLabel(tr("Cost"), Tone::Heading));
        layout->addWidget(m_costs);
        layout->addLayout(makeBudgetRow());
        layout->addWidget(m_notes);
        layout->addStretch();

        connect(m_control, &QPushButton::clicked, this,
                [this] { m_survey.isBusy() ? m_survey.cancel() : m_survey.start(); });
        connect(&survey, &LevelSurvey::progressed, this,
                [this](double done) { m_progress->setValue(qRound(100 * done)); });
        connect(&survey, &LevelSurvey::changed, this, &ReachPanel::refresh);
        connect(&dock, &QDockWidget::visibilityChanged, this,
                [this](bool shown) { m_survey.setUsedBy(LevelSurvey::User::Panel, shown); });
        connect(&selection, &Selection::changed, this, &ReachPanel::offerRoute);
        connect(m_toSelection, &QPushButton::clicked, this, [this] {
            if (const Reach::Reached* reached = routeOnOffer()) play(reached->route, reached->target);
        });
    }

private:
    QLayout* makeBudgetRow()
    {
        auto* row = new QHBoxLayout;
        m_budget->setToolTip(plainTip(tr("The most overlap tests that one frame should spend in one place.")));
        connect(m_budget, &NumberField::entered, this, [this](double tests) {
            m_document.editSetup(tr("Set test budget"),
                                 [tests](Setup& setup) { setup.testBudget = static_cast<std::uint32_t>(tests); });
        });
        row->addWidget(plainLabel(tr("Budget"), Tone::Muted));
        row->addWidget(m_budget, 1);
        addButton(*row, tr("Go to worst"), [this] {
            const std::shared_ptr<const CostMap>& costs = m_survey.marks().costs;
            if (costs && !costs->places.empty()) goTo(costs->places.front().box.centre(), {});
        });
        return row;
    }

    QPushButton* addButton(QHBoxLayout& row, const QString& text, const std::function<void()>& act)
    {
        auto* button = new QPushButton(text);
        button->setAccessibleName(text);
        connect(button, &QPushButton::clicked, this, act);
        row.addWidget(button);
        return button;
    }

    void refresh()
    {
        const DesignMarks& marks = m_survey.marks();
        const bool isUnfinished = marks.isStale || !marks.costs;
        if (!m_survey.isBusy()) m_progress->setValue(0);
        m_progress->setVisible(m_survey.isBusy());
        m_control->setVisible(m_survey.isBusy() || isUnfinished);
        m_control->setText(m_survey.isBusy() ? tr("Cancel") : tr("Search"));
        m_budget->display(m_document.setup().testBudget);
        m_costs->setText(marks.costs ? qs(summaryOf(*marks.costs, m_document.setup().testBudget))
                                     : tr("Not measured yet."));
        m_summary->setText(summaryText());
        if (std::exchange(m_shown, marks.reach) != marks.reach) makeCards();
        for (int card = 0; card < m_cards->count(); ++card) m_cards->itemAt(card)->widget()->setEnabled(!marks.isStale);
        offerRoute();
    }

    [[nodiscard]] QString summaryText() const
    {
        const DesignMarks& marks = m_survey.marks();
        if (!m_survey.failure().isEmpty()) return m_survey.failure();
        if (m_document.level().firstPlayer() == nullptr)
            return tr("Add a player, and this shows where it can get to, get stuck, or fall out.");
        if (!marks.isStale && marks.reach) return qs(summaryOf(*marks.reach));
        return m_survey.isBusy() ? tr("Trying the player's moves…")
                                 : tr("The level has not been searched since it last changed.");
    }

    void makeCards()
    {
        while (const std::unique_ptr<QLayoutItem> item{m_cards->takeAt(0)}) {
            item->widget()->hide();
            item->widget()->deleteLater();
        }
        QStringList notes;
        m_dock.setStatusCount(m_shown ? m_shown->findings.size() : 0, "reach warning");
        if (m_shown) {
            for (const std::vector<ReachFinding>* list : {&m_shown->findings, &m_shown->hints}) addCards(*list);
            if (!m_shown->undecided.empty())
                addCard(tr("Undecided"),
                        tr("No route was found to %1, but one may exist. See the notes below.")
                            .arg(qs(counted(m_shown->undecided.size(), "object"))),
                        {}, [this] { select(m_shown->undecided); });
            for (const std::string& note : m_shown->notes) notes << qs(note);
        }
        m_notes->setText(notes.join("\n\n"));
    }

    /// Adds a card for each finding. Past the first few of a kind, it only counts them.
    void addCards(const std::vector<ReachFinding>& findings)
    {
        std::map<ReachKind, std::size_t> counts;
        for (const ReachFinding& finding : findings) {
            if (++counts[finding.kind] > mostCards) continue;
            addCard(
                qs(titleOf(finding.kind)), qs(finding.message),
                finding.route.empty() ? std::function<void()>()
                                      : [this, &finding] { play(finding.route, std::nullopt); },
                [this, &finding] { goTo(finding.where, finding.objects); });
        }
        for (const auto& [kind, count] : counts) {
            if (count > mostCards)
                m_cards->addWidget(paragraph(tr("%1: %2 more, which broadscope reach lists.")
                                                 .arg(qs(titleOf(kind)), figure(count - mostCards))));
        }
    }

    void addCard(const QString& title, const QString& text, const std::function<void()>& show,
                 const std::function<void()>& go)
    {
        auto* card = new QWidget;
        auto* layout = new QVBoxLayout(card);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setSpacing(3);
        layout->addWidget(plainLabel(title, Tone::Heading));
        layout->addWidget(paragraph(text, Tone::Normal));
        auto* buttons = new QHBoxLayout;
        layout->addLayout(buttons);
        addButton(*buttons, tr("Go there"), go);
        if (show)
            addButton(*buttons, tr("Show me"), show)
                ->setToolTip(plainTip(tr("Plays the route that gets there, or gets nearest.")));
        buttons->addStretch();
        m_cards->addWidget(card);
    }

    /// Returns the route to the selected object, or if that has none, the longest route.
    [[nodiscard]] const Reach::Reached* routeOnOffer() const
    {
        if (!m_shown || m_survey.marks().isStale || m_shown->reached.empty()) return nullptr;
        return &*std::ranges::max_element(m_shown->reached, {}, [this](const Reach::Reached& each) {
            return std::pair(m_selection.contains({each.target}), each.route.size());
        });
    }

    void offerRoute()
    {
        const Reach::Reached* reached = routeOnOffer();
        const LevelObject* target = reached != nullptr ? m_document.level().find(reached->target) : nullptr;
        m_toSelection->setVisible(target != nullptr);
        if (target != nullptr)
            m_toSelection->setText(tr("Show me the way to %1")
                                       .arg(literal(fontMetrics().elidedText(qs(target->id), Qt::ElideMiddle, 90))));
    }

    void select(const std::vector<Key>& keys)
    {
        m_selection.setKeys(keys);
        m_selection.reveal();
    }

    void goTo(Vec2 place, const std::vector<Key>& objects)
    {
        const LevelObject* player = m_document.level().firstPlayer();
        m_selection.setKeys(objects);
        m_canvas.reveal(Box::at(place, {}).grownBy(player != nullptr ? std::max(8 * player->box.height, 64.0F) : 256));
    }

    void play(const Route& route, std::optional<Key> target)
    {
        const auto run = runWithProgressDialog(
            this, tr("Trying the route"),
            [level = m_document.level(), reach = m_shown, route, target](const Progress& /*progress*/) {
                return runOfRoute(level, *reach, route, target);
            });
        if (!run) return;
        m_playback.restart(run->level);
        m_playback.setPlaying(true);
        m_messages.show(run->isStilled
                            ? tr("Playing the route, with what moves stopped or left out. R restarts the whole level.")
                            : tr("Playing the route. When it ends, the keys are yours."));
    }

    static constexpr std::size_t mostCards = 40;

    Dock& m_dock;
    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    LevelSurvey& m_survey;
    Canvas& m_canvas;
    StatusMessages& m_messages;
    std::shared_ptr<const Reach> m_shown;
    QProgressBar* m_progress = new QProgressBar;
    QPushButton* m_control = new QPushButton;
    QLabel* m_summary = paragraph({}, Tone::Normal);
    QPushButton* m_toSelection = new QPushButton;
    QVBoxLayout* m_cards = new QVBoxLayout;
    QLabel* m_costs = paragraph({}, Tone::Normal);
    NumberField* m_budget = new NumberField(tr("Test budget"), 1, 1e9, NumberField::Kind::Whole);
    QLabel* m_notes = paragraph();
};

template QWidget* createPanel<ReachPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
