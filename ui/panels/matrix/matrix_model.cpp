#include "ui/panels/matrix/matrix_model.h"

#include "core/base/text.h"
#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/panels/matrix/reaction_menu.h"
#include "ui/playback/playback.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

MatrixModel::MatrixModel(Document& document, Playback& playback) : m_document(document), m_playback(playback)
{
    connect(&document, &Document::setupChanged, this, &MatrixModel::handleSetupChange);
    handleSetupChange();
}

QVariant MatrixModel::data(const QModelIndex& index, int role) const
{
    const std::optional<TypePair> cell = cellAt(index);
    if (!cell) return {};
    if (role == Qt::DisplayRole) return testsOf(*cell) > 0 || isOn(*cell) ? briefFigure(testsOf(*cell)) : QString();
    if (role == Qt::CheckStateRole) return isOn(*cell) ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::AccessibleTextRole) return describe(*cell);
    if (role == Qt::ToolTipRole)
        return plainTip(describe(*cell) + tr("\nClick or drag to switch; right-click for a reaction."));
    return {};
}

QVariant MatrixModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const TypeId type = typeOf(section, orientation);
    if (indexOf(type) >= m_document.setup().types.size()) return {};
    const QString name = qs(m_document.setup()[type].name);
    if (role == Qt::DisplayRole) return name;
    return role == Qt::ToolTipRole ? plainTip(tr("%1\nClick to switch all its cells.").arg(name)) : QVariant();
}

Qt::ItemFlags MatrixModel::flags(const QModelIndex& index) const
{
    return cellAt(index) ? Qt::ItemIsEnabled : Qt::NoItemFlags;
}

std::optional<TypePair> MatrixModel::cellAt(const QModelIndex& index) const
{
    if (!index.isValid() || index.row() + index.column() >= m_types || m_types != std::ssize(m_document.setup().types))
        return std::nullopt;
    return TypePair(typeOf(index.row(), Qt::Vertical), typeOf(index.column(), Qt::Horizontal));
}

QModelIndex MatrixModel::indexOfCell(TypePair cell) const
{
    return index(static_cast<int>(indexOf(cell.first())), m_types - 1 - static_cast<int>(indexOf(cell.second())));
}

TypeId MatrixModel::typeOf(int section, Qt::Orientation orientation) const
{
    return typeAt(static_cast<std::size_t>(orientation == Qt::Vertical ? section : m_types - 1 - section));
}

bool MatrixModel::isOn(TypePair cell) const
{
    const Frame* frame = matchingFrame();
    if (frame != nullptr && (m_playback.view().inThePast() || m_playback.view().replaying))
        return frame->matrix.interacts(cell);
    const bool scripted = frame != nullptr && frame->matrix.interacts(cell) != frame->setup->matrix.interacts(cell);
    return scripted ? frame->matrix.interacts(cell) : m_document.setup().matrix.interacts(cell);
}

Count MatrixModel::testsOf(TypePair cell) const
{
    const Frame* frame = matchingFrame();
    return frame != nullptr && cell.index() < frame->cellTests.size() ? frame->cellTests[cell.index()] : 0;
}

Edit MatrixModel::switching(const std::vector<TypePair>& cells, bool on) const
{
    Edit edit{.setup = m_document.setup()};
    for (const TypePair cell : cells) {
        if (isOn(cell) != on) edit.forcedCells.push_back(cell);
        edit.setup->matrix.set(cell, on);
    }
    return edit;
}

void MatrixModel::toggleRow(TypeId type)
{
    std::vector<TypePair> cells;
    for (std::size_t other = 0; other < m_document.setup().types.size(); ++other)
        cells.emplace_back(type, typeAt(other));
    const bool allOn = std::ranges::all_of(cells, [this](TypePair cell) { return isOn(cell); });
    m_document.edit(tr("Switch matrix row"), switching(cells, !allOn));
}

const Frame* MatrixModel::matchingFrame() const
{
    const Frame* frame = m_playback.frame().get();
    return frame != nullptr && std::ssize(frame->setup->types) == m_types ? frame : nullptr;
}

QString MatrixModel::describe(TypePair cell) const
{
    const Setup& setup = m_document.setup();
    const QString tests = tr("%1 this frame").arg(qs(counted(testsOf(cell), "overlap test")));
    if (isOn(cell))
        return tr("%1: on, %2\n%3").arg(cellName(setup, cell), tests, reactionName(m_document.level(), cell));
    if (testsOf(cell) == 0) return tr("%1: off").arg(cellName(setup, cell));
    return tr("%1: off, but it still costs %2, because the “Types interact” filter is off")
        .arg(cellName(setup, cell), tests);
}

void MatrixModel::handleSetupChange()
{
    const auto types = static_cast<int>(m_document.setup().types.size());
    if (types != m_types) {
        beginResetModel();
        m_types = types;
        endResetModel();
    }
    if (types == 0) return;
    Q_EMIT dataChanged(index(0, 0), index(types - 1, types - 1));
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, types - 1);
    Q_EMIT headerDataChanged(Qt::Vertical, 0, types - 1);
}

}  // namespace broadscope::ui
