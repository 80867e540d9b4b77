#include "ui/panels/problems_panel.h"

#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/theme/wording.h"

#include <QPushButton>

#include <utility>

namespace broadscope::ui {

ProblemsPanel::ProblemsPanel(Dock& dock, Document& document, Selection& selection, Playback& playback)
    : m_dock(dock), m_document(document), m_selection(selection), m_playback(playback), m_layout(new QVBoxLayout(this))
{
    setAccessibleName(tr("Problems"));
    m_layout->setContentsMargins(8, 4, 8, 8);
    m_layout->setSpacing(12);
    m_debounce.setSingleShot(true);
    m_debounce.setInterval(std::chrono::milliseconds(150));
    connect(&m_debounce, &QTimer::timeout, this, &ProblemsPanel::inspect);
    connect(&document, &Document::levelChanged, &m_debounce, qOverload<>(&QTimer::start));
}

void ProblemsPanel::inspect()
{
    m_debounce.stop();
    const std::vector<Problem> before = std::exchange(
        m_problems, m_playback.source().can.edit ? findProblems(m_document.level()) : std::vector<Problem>());
    const auto readsTheSame = [](const Problem& a, const Problem& b) {
        return a.message == b.message && a.fixName == b.fixName && a.subjects.empty() == b.subjects.empty();
    };
    if (!m_layout->isEmpty() && std::ranges::equal(before, m_problems, readsTheSame)) return;

    while (const std::unique_ptr<QLayoutItem> item{m_layout->takeAt(0)}) {
        if (item->widget() == nullptr) continue;
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    if (m_problems.empty())
        m_layout->addWidget(paragraph(tr(
            "No problems. Warnings appear here as you edit, such as walls thin enough for bullets to pass through.")));
    for (std::size_t index = 0; index < m_problems.size(); ++index) m_layout->addWidget(makeCard(index));
    m_layout->addStretch();
    m_dock.setStatusCount(m_problems.size(), "problem");
}

QWidget* ProblemsPanel::makeCard(std::size_t index)
{
    const Problem& problem = m_problems[index];
    auto* card = new QWidget;
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(3);
    layout->addWidget(plainLabel(qs(titleOf(problem.kind)), Tone::Heading));
    layout->addWidget(paragraph(qs(problem.message), Tone::Normal));
    auto* buttons = new QHBoxLayout;
    layout->addLayout(buttons);
    const auto addButton = [&](const QString& text, const std::function<void(const Problem&)>& act) {
        auto* button = new QPushButton(text);
        button->setAccessibleName(text);
        connect(button, &QPushButton::clicked, this, [this, index, act] {
            if (const Problem* current = problemIfUnchanged(index)) act(*current);
        });
        buttons->addWidget(button);
    };
    if (!problem.subjects.empty()) {
        addButton(tr("Select"), [this](const Problem& current) {
            m_selection.setKeys(current.subjects);
            m_selection.reveal();
        });
    }
    if (problem.fix)
        addButton(qs(problem.fixName), [this](const Problem& current) {
            m_document.edit(qs(current.fixName), current.fix(m_document.level()));
        });
    buttons->addStretch();
    return card;
}

const Problem* ProblemsPanel::problemIfUnchanged(std::size_t index)
{
    if (index >= m_problems.size()) return nullptr;
    const Problem shown = m_problems[index];
    if (m_debounce.isActive()) inspect();
    const bool same = index < m_problems.size() && m_problems[index].message == shown.message &&
                      m_problems[index].fixName == shown.fixName;
    return same ? &m_problems[index] : nullptr;
}

template QWidget* createPanel<ProblemsPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
