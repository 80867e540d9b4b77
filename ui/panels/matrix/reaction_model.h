#pragma once

#include "core/objects/type_matrix.h"
#include "ui/state/state_fwd.h"

#include <QAbstractTableModel>

#include <map>
#include <optional>
#include <vector>

namespace broadscope::ui {

/// Has a row for each matrix cell that is on, with its types, its reaction, and how often that has happened.
class ReactionModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Rule, Tally, ColumnCount };

    ReactionModel(Document& document, Playback& playback);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_cells.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : ColumnCount;
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

    [[nodiscard]] std::optional<TypePair> cellAt(const QModelIndex& index) const;

private:
    void handleLevelChange();

    Document& m_document;
    Playback& m_playback;
    std::vector<TypePair> m_cells;
    mutable std::map<TypePair, QString> m_names;
};

}  // namespace broadscope::ui
