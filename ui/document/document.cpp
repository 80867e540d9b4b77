#include "ui/document/document.h"

#include <QFileInfo>

#include <utility>

namespace broadscope::ui {

/// Undoes and redoes an edit, both by the same swap. The edit has already been made when the command is pushed.
class Document::Command final : public QUndoCommand {
public:
    Command(Document& document, const QString& text, Edit undo, Step step)
        : QUndoCommand(text), m_document(document), m_edit(std::move(undo)), m_step(step)
    {}

    void undo() override { swap(); }

    void redo() override
    {
        if (std::exchange(m_pushed, true)) swap();
    }

    [[nodiscard]] int id() const override { return 1; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& later = dynamic_cast<const Command&>(*other);
        if (later.m_step != Step::Continued || later.text() != text()) return false;
        extendUndo(m_edit, later.m_edit);
        return true;
    }

private:
    void swap()
    {
        m_document.cancelGesture();
        m_document.swap(m_edit);
    }

    Document& m_document;
    Edit m_edit;
    Step m_step;
    bool m_pushed = false;
};

Document::Document() = default;

void Document::replace(Level level, Origin origin)
{
    m_gestureUndo.reset();
    m_level = std::move(level);
    m_origin = std::move(origin);
    m_undoStack.clear();
    // Clearing a stack that is already empty leaves it marked as modified.
    m_undoStack.setClean();
    m_currentType = {};
    Q_EMIT aboutToLoad();
    Q_EMIT replaced();
    Q_EMIT opened();
    Q_EMIT setupChanged();
    Q_EMIT levelChanged();
    Q_EMIT originChanged();
}

void Document::adoptSetup(Setup setup)
{
    Edit edit{.setup = std::move(setup)};
    swapInto(m_level, edit);
    announceEdit(edit);
}

std::optional<TypeId> Document::currentType() const
{
    if (setup().types.empty()) return std::nullopt;
    return std::min(m_currentType, typeAt(setup().types.size() - 1));
}

void Document::setCurrentType(TypeId type)
{
    if (std::exchange(m_currentType, type) != type) Q_EMIT currentTypeChanged();
}

void Document::setArt(std::shared_ptr<const Art> art)
{
    m_art = std::move(art);
    Q_EMIT artChanged();
}

void Document::markSaved(const QString& path)
{
    m_origin = {QFileInfo(path).fileName(), path};
    m_undoStack.setClean();
    Q_EMIT originChanged();
}

void Document::edit(const QString& text, Edit edit, Step step)
{
    if (m_origin.readOnly) return Q_EMIT editRefused();
    finishGesture(text);
    confirmMovedStarts(m_level, edit);
    const bool changesLevel = !edit.changesNothingIn(m_level);
    if (changesLevel || !edit.forcedCells.empty()) swap(edit);
    if (changesLevel) m_undoStack.push(new Command(*this, text, std::move(edit), step));
}

void Document::continueGesture(Edit edit)
{
    if (m_origin.readOnly) return Q_EMIT editRefused();
    if (edit.changesNothingIn(m_level) && edit.forcedCells.empty()) return;
    confirmMovedStarts(m_level, edit);
    swap(edit);
    if (!m_gestureUndo) m_gestureUndo.emplace();
    extendUndo(*m_gestureUndo, std::move(edit));
}

void Document::finishGesture(const QString& text)
{
    std::optional<Edit> undo = std::exchange(m_gestureUndo, std::nullopt);
    if (undo && !undo->changesNothingIn(m_level))
        m_undoStack.push(new Command(*this, text, std::move(*undo), Step::New));
}

void Document::cancelGesture()
{
    if (std::optional<Edit> undo = std::exchange(m_gestureUndo, std::nullopt)) swap(*undo);
}

void Document::swap(Edit& edit)
{
    Q_EMIT editing(edit);
    swapInto(m_level, edit);
    announceEdit(edit);
}

void Document::announceEdit(const Edit& undo)
{
    Q_EMIT edited(undo);
    if (undo.setup) Q_EMIT setupChanged();
    Q_EMIT levelChanged();
}

}  // namespace broadscope::ui
