#pragma once

#include "ui/tools/gestures.h"
#include "ui/tools/tool_settings.h"

namespace broadscope::ui {

/// What every tool works with.
class SessionTool : public Tool {
public:
    SessionTool(Session& session, const ToolSettings& settings) : m_session(session), m_settings(settings) {}

protected:
    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] const ToolSettings& settings() const { return m_settings; }

    /// The current type, or a word to the user about why nothing can be made.
    [[nodiscard]] std::optional<TypeId> typeToMake() const
    {
        const std::optional<TypeId> type = m_session.currentType();
        if (!type) {
            Q_EMIT m_session.said(QObject::tr("The level has no types yet. Add one in the Types panel."));
        } else if (m_session.setup()[*type].hidden) {
            Q_EMIT m_session.said(QObject::tr("That type is hidden, so what you add of it will not show."));
        }
        return type;
    }

    [[nodiscard]] AreaGesture::Corner snappedCorner() const
    {
        return [this](const Pointer& pointer) { return m_settings.snap.point(pointer); };
    }

private:
    Session& m_session;
    const ToolSettings& m_settings;
};

}  // namespace broadscope::ui
