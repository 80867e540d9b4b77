#pragma once

#include "core/level/edits/arrange.h"
#include "core/level/edits/create.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"

#include <QTimer>

namespace broadscope::ui {

/// What the canvas, the tools and the panels share: the level, its run, and what the user is pointing at.
/// They know this, and not each other.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    Document document;
    Selection selection;
    Playback playback;

    [[nodiscard]] const Level& level() const { return document.level(); }
    [[nodiscard]] const Setup& setup() const { return document.setup(); }
    [[nodiscard]] const Frame* frame() const { return playback.frame().get(); }

    /// The type that the tools make. Nothing if the level has none.
    [[nodiscard]] std::optional<TypeId> currentType() const;
    void setCurrentType(TypeId type);

    /// The matrix cell whose pairs the canvas lights up.
    [[nodiscard]] std::optional<TypePair> highlightedCell() const { return m_highlightedCell; }
    void setHighlightedCell(std::optional<TypePair> cell);

    /// The selected objects and weapons, where they are on the canvas.
    [[nodiscard]] std::vector<Placement> selectedPlacements() const;

    /// Makes the addition and selects what it added, or says why it cannot be made.
    void add(const QString& text, Result<Addition> addition);
    void selectType(TypeId type);
    void restart() { playback.restart(level()); }

Q_SIGNALS:
    /// After any edit, and for a new level.
    void levelChanged();
    /// Likewise, but only if more than objects may have changed.
    void setupChanged();
    /// For a new frame, but while playing no more often than figures can be read.
    void figuresChanged();
    void currentTypeChanged();
    void highlightChanged();
    /// Something for the status bar.
    void said(const QString& message);
    void clickedInPanel();
    /// A view asks the canvas to show the selection.
    void revealRequested();

private:
    void dropVanishedSelection();
    void takeFrame();

    QTimer m_figureTimer;

    TypeId m_currentType{};
    std::optional<TypePair> m_highlightedCell;
};

}  // namespace broadscope::ui
