#pragma once

#include "core/level/edits/arrange.h"
#include "core/level/edits/create.h"
#include "ui/state/state_fwd.h"

#include <QObject>

#include <vector>

namespace broadscope::ui {

/// Performs the operations that involve both the level and the selection, and keeps the selection valid after edits.
class LevelEditor : public QObject {
    Q_OBJECT

public:
    LevelEditor(Document& document, Selection& selection, const Playback& playback, StatusMessages& messages);

    /// Returns the selected objects and weapons, at the places where the canvas shows them.
    [[nodiscard]] std::vector<Placement> selectedPlacements() const;

    /// Returns copies of the selected objects, at the places where the canvas shows them.
    [[nodiscard]] std::vector<LevelObject> selectedObjects() const;

    /// Makes the addition as one undo step named `text` and selects the new items, or tells the user why it failed.
    void add(const QString& text, Result<Addition> addition);

    /// Selects every object and weapon of a type.
    void selectType(TypeId type);

private:
    void deselectRemovedItems();

    Document& m_document;
    Selection& m_selection;
    const Playback& m_playback;
    StatusMessages& m_messages;
};

}  // namespace broadscope::ui
