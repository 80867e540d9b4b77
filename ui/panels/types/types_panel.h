#pragma once

#include "ui/panels/types/type_model.h"

#include <QTableView>

namespace broadscope::ui {

class Dock;

/// Lists the types, picks the one that the tools make, and adds, recolours and deletes them.
class TypesPanel : public QTableView {
    Q_OBJECT

public:
    TypesPanel(Dock& dock, Document& document, Playback& playback, LevelEditor& editor, StatusMessages& messages);

    void addType();
    /// Deletes the current type, after asking what should happen to its objects.
    void deleteCurrentType();

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return {160, 48}; }

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    void activateCell(const QModelIndex& index);
    void addRoleOptions(QMenu& menu, TypeId type);
    void recolour(TypeId type);
    void showCurrentType();

    Document& m_document;
    Playback& m_playback;
    LevelEditor& m_editor;
    StatusMessages& m_messages;
    TypeModel m_model;
};

}  // namespace broadscope::ui
