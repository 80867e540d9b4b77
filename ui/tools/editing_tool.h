#pragma once

#include "ui/document/document.h"
#include "ui/state/status_messages.h"
#include "ui/tools/gestures.h"
#include "ui/tools/tool_settings.h"

namespace broadscope::ui {

/// Serves as the base class of the mouse tools, and gives them the level, the selection and the tool settings.
class EditingTool : public Tool {
public:
    EditingTool(Document& document, Selection& selection, Playback& playback, Highlight& highlight, LevelEditor& editor,
                StatusMessages& messages, const ToolSettings& settings)
        : m_document(document), m_selection(selection), m_playback(playback), m_highlight(highlight), m_editor(editor),
          m_messages(messages), m_settings(settings)
    {}

protected:
    [[nodiscard]] Document& document() const { return m_document; }
    [[nodiscard]] Selection& selection() const { return m_selection; }
    [[nodiscard]] Playback& playback() const { return m_playback; }
    [[nodiscard]] Highlight& highlight() const { return m_highlight; }
    [[nodiscard]] LevelEditor& editor() const { return m_editor; }
    [[nodiscard]] StatusMessages& messages() const { return m_messages; }
    [[nodiscard]] const ToolSettings& settings() const { return m_settings; }

    /// Returns the type to create. Tells the user if there is none, or if it is hidden.
    [[nodiscard]] std::optional<TypeId> typeToMake() const
    {
        const std::optional<TypeId> type = m_document.currentType();
        if (!type) {
            m_messages.show(QObject::tr("The level has no types yet. Add one in the Types panel."));
        } else if (m_document.setup()[*type].hidden) {
            m_messages.show(QObject::tr("This type is hidden, so the objects that you add will not be drawn."));
        }
        return type;
    }

    [[nodiscard]] AreaGesture::Corner snappedCorner() const
    {
        return [this](const Pointer& pointer) { return m_settings.snap.point(pointer); };
    }

private:
    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    Highlight& m_highlight;
    LevelEditor& m_editor;
    StatusMessages& m_messages;
    const ToolSettings& m_settings;
};

}  // namespace broadscope::ui
