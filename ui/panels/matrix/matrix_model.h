#pragma once

#include "core/broadphase/work_counts.h"
#include "core/frame/frame_fwd.h"
#include "core/level/edit.h"
#include "ui/state/state_fwd.h"

#include <QAbstractTableModel>

namespace broadscope::ui {

/// Presents the interaction matrix as a triangle. Types run down the side and in reverse along the top, so each pair of
/// types has one cell.
class MatrixModel : public QAbstractTableModel {
    Q_OBJECT

public:
    MatrixModel(Document& document, Playback& playback);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_types; }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override { return rowCount(parent); }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

    /// Returns the cell at an index, or nothing if the index is outside the triangle.
    [[nodiscard]] std::optional<TypePair> cellAt(const QModelIndex& index) const;
    [[nodiscard]] QModelIndex indexOfCell(TypePair cell) const;
    [[nodiscard]] TypeId typeOf(int section, Qt::Orientation orientation) const;

    /// Returns true if the cell is on in the current run, where a script may have switched it.
    [[nodiscard]] bool isOn(TypePair cell) const;
    [[nodiscard]] Count testsOf(TypePair cell) const;

    [[nodiscard]] Edit switching(const std::vector<TypePair>& cells, bool on) const;

    /// Switches all of a type's cells on, or off if they are all on already.
    void toggleRow(TypeId type);

private:
    [[nodiscard]] const Frame* matchingFrame() const;
    [[nodiscard]] QString describe(TypePair cell) const;
    void handleSetupChange();

    Document& m_document;
    Playback& m_playback;
    int m_types = 0;
};

}  // namespace broadscope::ui
