#include "ui/panels/types/types_panel.h"

#include "core/base/text.h"
#include "core/level/edits/remove.h"
#include "core/level/roles.h"
#include "ui/document/document.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/level_editor.h"
#include "ui/state/status_messages.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QColorDialog>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>

namespace broadscope::ui {

TypesPanel::TypesPanel(Dock& dock, Document& document, Playback& playback, LevelEditor& editor,
                       StatusMessages& messages)
    : m_document(document), m_playback(playback), m_editor(editor), m_messages(messages),
      m_model(document, playback, messages)
{
    setAccessibleName(tr("Types"));
    setModel(&m_model);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setIconSize({16, 16});
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->hide();
    horizontalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->setDefaultSectionSize(23);
    horizontalHeader()->setSectionResizeMode(TypeModel::Name, QHeaderView::Stretch);
    horizontalHeader()->setSectionResizeMode(TypeModel::Objects, QHeaderView::ResizeToContents);

    connect(this, &QAbstractItemView::clicked, this, &TypesPanel::activateCell);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& current) {
        if (current.isValid()) m_document.setCurrentType(typeAt(static_cast<std::size_t>(current.row())));
    });
    connect(&document, &Document::currentTypeChanged, this, &TypesPanel::showCurrentType);
    connect(&document, &Document::opened, this, [this] {
        for (int column = TypeModel::Swept; column < TypeModel::ColumnCount; ++column)
            setColumnHidden(column, !m_playback.source().can.edit);
    });
    connect(&document, &Document::levelChanged, this, &TypesPanel::showCurrentType);

    for (QWidget* button : {dock.addButton("add", tr("Add type"), [this] { addType(); }),
                            dock.addButton("delete", tr("Delete type"), [this] { deleteCurrentType(); })})
        connect(&document, &Document::opened, button,
                [this, button] { button->setHidden(!m_playback.source().can.edit); });
}

void TypesPanel::addType()
{
    Setup setup = m_document.setup();
    std::string name = "type";
    for (int number = 2; setup.findType(name); ++number) name = "type-" + std::to_string(number);
    const std::optional<TypeId> type = setup.ensureType(name);
    if (!type) {
        m_messages.show(tr("A level can have %1 types at most.").arg(limits::types));
        return;
    }
    setup[*type].colour = setup.unusedColour(*type);
    m_document.edit(tr("Add type"), {.setup = std::move(setup)});
    if (!m_playback.source().can.edit) return;
    m_document.setCurrentType(*type);
    setFocus();
    edit(m_model.index(static_cast<int>(indexOf(*type)), TypeModel::Name));
}

void TypesPanel::deleteCurrentType()
{
    const std::optional<TypeId> type = m_document.currentType();
    if (!type) return;
    const Setup& setup = m_document.setup();
    std::optional<TypeId> replacement;
    if (const std::size_t users = m_document.level().itemsOfType(*type).size(); users > 0) {
        auto* choice = new QComboBox;
        choice->setAccessibleName(tr("What becomes of them"));
        choice->addItem(tr("Delete them too"), -1);
        for (std::size_t other = 0; other < setup.types.size(); ++other) {
            if (typeAt(other) != *type)
                choice->addItem(tr("Make them %1").arg(qs(setup.types[other].name)), static_cast<int>(other));
        }
        Question question(
            this, tr("Delete type"),
            tr("“%1” is the type of %2. What becomes of them?").arg(qs(setup[*type].name), qs(counted(users, "item"))),
            choice, tr("Delete type"));
        if (question.exec() != QDialog::Accepted) return;
        if (choice->currentIndex() > 0) replacement = typeAt(choice->currentData().toUInt());
    }
    m_document.edit(tr("Delete type"), removeType(m_document.level(), *type, replacement));
}

QSize TypesPanel::sizeHint() const
{
    return {220, 5 * verticalHeader()->defaultSectionSize() + 4};
}

void TypesPanel::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu menu(this);
    if (const std::optional<TypeId> type = m_document.currentType(); type && m_playback.source().can.edit) {
        menu.addAction(tr("&Select its objects"), this, [&] { m_editor.selectType(*type); });
        menu.addAction(tr("&Rename"), this,
                       [&] { edit(m_model.index(static_cast<int>(indexOf(*type)), TypeModel::Name)); });
        menu.addAction(tr("&Colour…"), this, [&] { recolour(*type); });
        addRoleOptions(*menu.addMenu(tr("R&ole")), *type);
        menu.addAction(tr("&Delete…"), this, &TypesPanel::deleteCurrentType);
        menu.addSeparator();
        menu.addAction(tr("&Add type"), this, &TypesPanel::addType);
        menu.exec(event->globalPos());
    }
}

void TypesPanel::addRoleOptions(QMenu& menu, TypeId type)
{
    const auto offer = [&](const QString& text, std::optional<TypeRole> role) {
        QAction* option = menu.addAction(text, this, [this, type, role] {
            m_document.editSetup(tr("Set type's role"),
                                 [&](Setup& setup) { setRole(m_document.level(), setup, type, role); });
        });
        option->setCheckable(true);
        option->setChecked(m_document.setup()[type].role == role);
    };
    offer(tr("None"), std::nullopt);
    for (const std::string_view name : namesOf(TypeRole{})) offer(titled(name), fromName<TypeRole>(name));
}

void TypesPanel::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space) {
        activateCell(currentIndex());
    } else if (event->matches(QKeySequence::Delete)) {
        deleteCurrentType();
    } else {
        QTableView::keyPressEvent(event);
    }
}

/// Overrides the Delete shortcut, so that in this panel it deletes the type and not the selected objects.
bool TypesPanel::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && dynamic_cast<QKeyEvent&>(*event).matches(QKeySequence::Delete))
        event->accept();
    return QTableView::event(event);
}

void TypesPanel::activateCell(const QModelIndex& index)
{
    if (index.column() >= TypeModel::Swept)
        m_model.toggle(typeAt(static_cast<std::size_t>(index.row())), static_cast<TypeModel::Column>(index.column()));
}

void TypesPanel::recolour(TypeId type)
{
    const Colour now = m_document.setup().colourOf(type);
    const QColor chosen = QColorDialog::getColor({now.red, now.green, now.blue}, this, tr("Type colour"));
    if (!chosen.isValid()) return;
    m_document.editSetup(tr("Recolour type"),
                         [&](Setup& setup) { setup[type].colour = Colour::fromText(chosen.name().toStdString()); });
}

void TypesPanel::showCurrentType()
{
    const std::optional<TypeId> type = m_document.currentType();
    const int row = type ? static_cast<int>(indexOf(*type)) : -1;
    if (row != currentIndex().row()) setCurrentIndex(m_model.index(row, TypeModel::Name));
}

template QWidget* createPanel<TypesPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
