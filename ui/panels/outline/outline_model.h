#pragma once

#include "core/level/key.h"
#include "ui/state/state_fwd.h"

#include <QAbstractTableModel>
#include <QIcon>

#include <vector>

namespace broadscope::ui {

/// Lists the level's weapons and objects that match a search. It stores only their keys, so a huge level costs little.
class OutlineModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Id, Type, ColumnCount };

    explicit OutlineModel(Document& document);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_keys.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : ColumnCount;
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

    [[nodiscard]] const std::vector<Key>& keys() const { return m_keys; }

    /// Keeps the items whose id or type contains every word, ignoring case.
    void search(const QString& words);

private:
    void handleLevelChange();

    Document& m_document;
    QStringList m_words;
    std::vector<Key> m_keys;
};

}  // namespace broadscope::ui
