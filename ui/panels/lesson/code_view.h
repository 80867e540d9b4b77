#pragma once

#include "core/course/code_line.h"
#include "ui/state/state_fwd.h"

#include <QFrame>
#include <QLabel>

namespace broadscope::ui {

/// Shows a few lines of pseudo-code, and highlights the line for the current step inside the frame.
class CodeView : public QFrame {
    Q_OBJECT

public:
    CodeView(Playback& playback, Highlight& highlight, DebugRequests& requests, std::vector<CodeLine> code);

Q_SIGNALS:
    void walked();

private:
    void highlightCurrentLine();

    Playback& m_playback;
    Highlight& m_highlight;
    std::vector<CodeLine> m_code;
    std::vector<QLabel*> m_lines;
    QLabel* m_note;
    std::optional<WalkStop> m_stop;
};

}  // namespace broadscope::ui
