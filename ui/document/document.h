#pragma once

#include "core/level/edit.h"

#include <QObject>
#include <QUndoStack>

#include <memory>

namespace broadscope {
struct Art;
}

namespace broadscope::ui {

/// Where a level came from, and so where Save writes it.
struct Origin {
    QString name;           ///< For the title, and as a suggestion for Save As.
    QString path;           ///< Empty for a new level or a demo.
    bool imported = false;  ///< `path` is another program's file, or a saved run, and is never written.
    bool readOnly = false;  ///< The level only mirrors a game's types, and takes no edits.
    bool scratch = false;   ///< A lesson's. Its edits are experiments, which nobody is asked to save.
};

/// The open level. Every change goes through the undo stack.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    [[nodiscard]] const Level& level() const { return m_level; }
    [[nodiscard]] const Setup& setup() const { return m_level.setup; }
    [[nodiscard]] const Origin& origin() const { return m_origin; }
    [[nodiscard]] QUndoStack& undoStack() { return m_undoStack; }
    [[nodiscard]] bool isModified() const { return !m_origin.scratch && !m_undoStack.isClean(); }

    void replace(Level level, Origin origin);
    /// For a trace, whose game decides what the setup is.
    void adoptSetup(Setup setup);
    /// Returns the type that the tools create, or nothing if the level has no types.
    [[nodiscard]] std::optional<TypeId> currentType() const;
    void setCurrentType(TypeId type);

    /// Returns the tile images of the map that the level was imported from, or null if there are none.
    [[nodiscard]] const std::shared_ptr<const Art>& art() const { return m_art; }
    void setArt(std::shared_ptr<const Art> art);

    void markSaved(const QString& path);
    void markModified() { m_undoStack.resetClean(); }

    enum class Step : std::uint8_t {
        New,
        Continued,  ///< Part of the last undo step if that has the same text, as for a key that is held down.
    };

    /// An edit that changes nothing leaves no undo step.
    void edit(const QString& text, Edit edit, Step step = Step::New);

    template <typename Change>
    void editSetup(const QString& text, Change change)
    {
        Edit changed{.setup = setup()};
        change(*changed.setup);
        edit(text, std::move(changed));
    }

    /// One gesture is one undo step. Its edits show at once, and it can be cancelled as a whole.
    void continueGesture(Edit edit);
    void finishGesture(const QString& text);
    void cancelGesture();

Q_SIGNALS:
    /// Just before `edit` is made, for the simulation.
    void editing(const broadscope::Edit& edit);
    /// `undo` holds what was replaced.
    void edited(const broadscope::Edit& undo);
    /// The document is a trace's.
    void editRefused();

    /// Emitted first when the level is replaced, so that playback can load it. Views connect to `opened` instead.
    void replaced();

    /// Emitted when a level, a trace or a live capture has been opened.
    void opened();

    /// Emitted after every edit, and after `opened`.
    void levelChanged();

    /// Emitted before `levelChanged`, unless only objects have changed.
    void setupChanged();

    void currentTypeChanged();
    void artChanged();
    void originChanged();

private:
    class Command;

    void swap(Edit& edit);
    void announceEdit(const Edit& undo);

    Level m_level;
    Origin m_origin;
    TypeId m_currentType{};
    std::shared_ptr<const Art> m_art;
    QUndoStack m_undoStack;
    std::optional<Edit> m_gestureUndo;
};

}  // namespace broadscope::ui
