#include "ui/panels/matrix/reaction_model.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/panels/matrix/reaction_menu.h"
#include "ui/playback/playback.h"
#include "ui/theme/two_line_delegate.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

ReactionModel::ReactionModel(Document& document, Playback& playback) : m_document(document), m_playback(playback)
{
    connect(&document, &Document::levelChanged, this, &ReactionModel::handleLevelChange);
    handleLevelChange();
}

QVariant ReactionModel::data(const QModelIndex& index, int role) const
{
    const std::optional<TypePair> cell = cellAt(index);
    if (!cell) return {};
    const Setup& setup = m_document.setup();
    if (index.column() == Rule) {
        if (role == Qt::DisplayRole) return cellName(setup, *cell);
        if (role != TwoLineDelegate::secondLine && role != Qt::ToolTipRole) return {};
        // The name is cached, because finding it may visit every object, and the panel repaints ten times a second.
        const auto [known, isNew] = m_names.try_emplace(*cell);
        if (isNew) known->second = reactionName(m_document.level(), *cell);
        return role == Qt::ToolTipRole ? plainTip(tr("%1\nClick to choose what they do.").arg(known->second))
                                       : known->second;
    }
    const Frame* frame = m_playback.frame().get();
    if (role == Qt::DisplayRole)
        return figure(frame != nullptr && cell->index() < frame->tallies.size() ? frame->tallies[cell->index()] : 0) +
               ' ';
    if (role == Qt::ToolTipRole) return tr("How often it has happened in this run");
    return role == Qt::TextAlignmentRole ? static_cast<int>(Qt::AlignRight | Qt::AlignVCenter) : QVariant();
}

std::optional<TypePair> ReactionModel::cellAt(const QModelIndex& index) const
{
    if (!index.isValid()) return std::nullopt;
    const TypePair cell = m_cells.at(static_cast<std::size_t>(index.row()));
    return indexOf(cell.second()) < m_document.setup().types.size() ? std::optional(cell) : std::nullopt;
}

void ReactionModel::handleLevelChange()
{
    m_names.clear();
    std::vector<TypePair> cells;
    forEachCell(m_document.setup().types.size(), [&](TypePair cell) {
        if (m_document.setup().matrix.interacts(cell)) cells.push_back(cell);
    });
    if (cells != m_cells) {
        beginResetModel();
        m_cells = std::move(cells);
        endResetModel();
    }
    if (!m_cells.empty()) Q_EMIT dataChanged(index(0, 0), index(ReactionModel::rowCount() - 1, Tally));
}

}  // namespace broadscope::ui
