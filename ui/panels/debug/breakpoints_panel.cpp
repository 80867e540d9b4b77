#include "ui/panels/debug/breakpoints_panel.h"

#include "core/analysis/finding_table.h"
#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/panels/matrix/reaction_menu.h"
#include "ui/playback/playback.h"
#include "ui/state/highlight.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/number_field.h"
#include "ui/theme/wording.h"

#include <QGridLayout>
#include <QPushButton>

namespace broadscope::ui {
namespace {

Breakpoint::OnFinding findingsWhere(bool (*wanted)(FindingKind), Severity least = Severity::Warning)
{
    Breakpoint::OnFinding condition{.least = least};
    for (const FindingInfo& info : findingTable) {
        if (wanted(info.kind)) condition.kinds.insert(info.kind);
    }
    return condition;
}

bool isAnyKind(FindingKind /*kind*/)
{
    return true;
}

/// Returns true for the kinds that a game's events, queries and expected pairs can make into errors.
bool isAboutAGame(FindingKind kind)
{
    const FindingInfo& info = findingInfo(kind);
    return (info.topic == FindingInfo::Topic::Pair && !info.isWrongPair) || kind == FindingKind::HitAfterFree;
}

}  // namespace

BreakpointsPanel::BreakpointsPanel(Document& document, Selection& selection, Playback& playback, Highlight& highlight)
    : m_document(document), m_selection(selection), m_playback(playback), m_highlight(highlight),
      m_list(new QListWidget)
{
    m_list->setAccessibleName(tr("Breakpoints"));
    m_list->setMinimumHeight(40);
    auto* addButton = new QPushButton(tr("Pause on"));
    addButton->setMenu(new QMenu(addButton));
    auto* remove = new QPushButton(tr("Remove"));
    remove->setEnabled(false);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 2, 8, 4);
    grid->addWidget(m_list, 0, 0, 3, 1);
    grid->addWidget(addButton, 0, 1);
    grid->addWidget(remove, 1, 1);

    connect(addButton->menu(), &QMenu::aboutToShow, this, [this, addButton] { fillMenu(*addButton->menu()); });
    connect(m_list, &QListWidget::currentRowChanged, remove, [remove](int row) { remove->setEnabled(row >= 0); });
    connect(remove, &QPushButton::clicked, this, [this, &playback] {
        playback.changeOptions([this](RunOptions& options) {
            options.breakpoints.erase(options.breakpoints.begin() + m_list->currentRow());
        });
        showBreakpoints();
    });
    connect(m_list, &QListWidget::itemChanged, this, [this, &playback](const QListWidgetItem* item) {
        playback.changeOptions([&](RunOptions& options) {
            options.breakpoints.at(static_cast<std::size_t>(m_list->row(item))).enabled =
                item->checkState() == Qt::Checked;
        });
    });
    // Breakpoints on a pair of objects are removed, because those objects do not exist in another level.
    connect(&document, &Document::opened, this, [this, &playback] {
        playback.changeOptions([](RunOptions& options) {
            std::erase_if(options.breakpoints, [](const Breakpoint& each) {
                return std::holds_alternative<Breakpoint::OnPair>(each.condition);
            });
        });
        showBreakpoints();
    });
    add(tr("A wrong pair: missed, ghost or duplicate"), findingsWhere(isWrongPair));
    add(tr("An error in a game's events, queries or expected pairs"), findingsWhere(isAboutAGame, Severity::Error));
}

void BreakpointsPanel::fillMenu(QMenu& menu)
{
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    offerFindings(*menu.addMenu(tr("A finding")));

    const std::vector<Identity>& items = m_selection.items();
    const Frame* frame = m_playback.frame().get();
    if (frame != nullptr && items.size() == 2 && frame->names->knows(items[1].key)) {
        const QString title =
            tr("%1 and %2 begin").arg(qs(frame->nameOf({items[0].key})), qs(frame->nameOf({items[1].key})));
        offer(menu, tr("The selected pair beginning"), title, Breakpoint::OnPair{items[0].key, items[1].key});
    } else {
        menu.addAction(tr("A pair beginning: select two objects"))->setEnabled(false);
    }
    QMenu& types = *menu.addMenu(tr("Two types beginning a pair"));
    const Setup& setup = m_document.setup();
    forEachCell(setup.types.size(), [&](TypePair cell) {
        if (!setup.matrix.interacts(cell)) return;
        offer(types, cellName(setup, cell), tr("%1 begins").arg(cellName(setup, cell)),
              Breakpoint::OnTypes{setup[cell.first()].name, setup[cell.second()].name});
    });
    types.setEnabled(!types.isEmpty());
    if (const std::optional<NodeKey> node = m_highlight.inspectedNode()) {
        offer(menu, tr("Node %1 getting dirty").arg(qs(toText(*node))), tr("Node %1 gets dirty").arg(qs(toText(*node))),
              Breakpoint::OnDirtyNode{*node});
    } else {
        menu.addAction(tr("A node getting dirty: click one"))->setEnabled(false);
    }
    QMenu& counters = *menu.addMenu(tr("A counter passing a value"));
    for (const std::string_view name : namesOf(Counter{}))
        counters.addAction(titled(name) + "…", this, [this, name] { askForCounter(fromName<Counter>(name).value()); });
    offer(menu, tr("A pool filling up"), tr("A pool is full"), Breakpoint::OnFullPool{});
}

void BreakpointsPanel::offerFindings(QMenu& menu)
{
    const auto offerGroup = [&](const QString& title, const Breakpoint::OnFinding& condition) {
        offer(menu, title, title, condition);
    };
    offerGroup(tr("A wrong pair: missed, ghost or duplicate"), findingsWhere(isWrongPair));
    offerGroup(tr("An error in a game's events, queries or expected pairs"),
               findingsWhere(isAboutAGame, Severity::Error));
    offerGroup(tr("Any error"), findingsWhere(isAnyKind, Severity::Error));
    offerGroup(tr("Any error or warning"), findingsWhere(isAnyKind));
    menu.addSeparator();
    menu.setToolTipsVisible(true);
    for (const FindingInfo& info : findingTable)
        offer(menu, qs(info.name), tr("The finding %1").arg(qs(info.name)), Breakpoint::OnFinding{{info.kind}})
            ->setToolTip(plainTip(qs(info.title)));
}

QAction* BreakpointsPanel::offer(QMenu& menu, const QString& text, const QString& title,
                                 const decltype(Breakpoint::condition)& condition)
{
    return menu.addAction(literal(text), this, [this, title, condition] { add(title, condition); });
}

void BreakpointsPanel::askForCounter(Counter counter)
{
    auto* value = new NumberField(tr("Value"), 0, 1e12, NumberField::Kind::Whole);
    value->display(m_playback.frame() != nullptr ? static_cast<double>(valueOf(counter, *m_playback.frame())) : 0);
    value->selectAll();
    Question question(this, tr("Breakpoint"), tr("Pause when %1 go above:").arg(qs(nameOf(counter))), value, tr("Add"));
    if (question.exec() != QDialog::Accepted) return;
    const auto above = static_cast<Count>(value->value());
    add(tr("%1 go above %2").arg(titled(nameOf(counter)), figure(above)), Breakpoint::OnCounter{counter, above});
}

void BreakpointsPanel::add(const QString& title, const decltype(Breakpoint::condition)& condition)
{
    m_playback.changeOptions([&](RunOptions& options) {
        options.breakpoints.push_back({condition, title.toStdString()});
    });
    showBreakpoints();
}

void BreakpointsPanel::showBreakpoints()
{
    m_list->clear();
    for (const Breakpoint& breakpoint : m_playback.options().breakpoints) {
        auto* item = new QListWidgetItem(qs(breakpoint.title));
        item->setCheckState(breakpoint.enabled ? Qt::Checked : Qt::Unchecked);
        m_list->addItem(item);
    }
}

template QWidget* createPanel<BreakpointsPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
