#pragma once

#include "core/level/edit.h"

#include <QObject>
#include <QUndoStack>

#include <memory>

namespace broadscope {
struct Art;
}

namespace broadscope::ui {

/// Says where a level came from, which decides where Save writes it.
struct Origin {
    QString name;           ///< The name for the window title, and the suggestion for Save As.
    QString path;           ///< This is empty for a new level or a demo.
    bool imported = false;  ///< `path` is another program's file, or a saved run, and is never written.
    bool readOnly = false;  ///< The level only holds a copy of a game's types, and cannot be edited.
    bool scratch = false;   ///< The level belongs to a lesson, so the user is never asked to save it.
};

/// Holds the open level. Every change goes through the undo stack.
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
    /// Replaces the setup without an undo step. Called when a captured game's setup changes.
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
        Continued,  ///< Merges into the last undo step if that has the same text, as when a key is held.
    };

    /// Makes an edit as an undo step named `text`. An edit that changes nothing adds no undo step.
    void edit(const QString& text, Edit edit, Step step = Step::New);

    template <typename Change>
    void editSetup(const QString& text, Change change)
    {
        Edit changed{.setup = setup()};
        change(*changed.setup);
        edit(text, std::move(changed));
    }

    /// Makes an edit as part of a gesture. It shows at once, and the whole gesture is one undo step or is cancelled as
    /// one.
    void continueGesture(Edit edit);
    void finishGesture(const QString& text);
    void cancelGesture();

Q_SIGNALS:
    /// Emitted just before `edit` is made, so that the simulation can make it too.
    void editing(const broadscope::Edit& edit);
    /// Emitted after an edit. `undo` holds what the edit replaced.
    void edited(const broadscope::Edit& undo);
    /// Emitted instead of making an edit when the document is read-only.
    void editRefused();

    /// Emitted when the level has been replaced, before playback loads it, for what must change playback's options.
    void aboutToLoad();

    /// Emitted next, so that playback can load it. Views connect to `opened` instead.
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
