#pragma once

#include "core/level/level.h"
#include "ui/state/state_fwd.h"

#include <QAbstractTableModel>

namespace broadscope::ui {

/// Has a row for each of the level's types.
class TypeModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Objects, Swept, Hidden, Locked, ColumnCount };

    TypeModel(Document& document, Playback& playback, StatusMessages& messages, QObject* parent = nullptr);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

    /// Renames a type.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// Flips the switch in one of the last three columns.
    void toggle(TypeId type, Column column);

private:
    void handleLevelChange();
    [[nodiscard]] static QVariant switchData(const TypeDef& type, Column column, int role);

    Document& m_document;
    Playback& m_playback;
    StatusMessages& m_messages;
    std::vector<std::size_t> m_counts;
};

}  // namespace broadscope::ui
