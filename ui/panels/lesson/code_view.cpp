#include "ui/panels/lesson/code_view.h"

#include "ui/playback/playback.h"
#include "ui/state/debug_requests.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/highlight.h"
#include "ui/theme/wording.h"

#include <QStyle>
#include <QToolButton>
#include <QVBoxLayout>

namespace broadscope::ui {

CodeView::CodeView(Playback& playback, Highlight& highlight, DebugRequests& requests, std::vector<CodeLine> code)
    : m_playback(playback), m_highlight(highlight), m_code(std::move(code)), m_note(paragraph())
{
    setAccessibleName(tr("Pseudo-code"));
    setProperty("card", "code");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(2, 6, 6, 6);
    column->setSpacing(0);
    for (const CodeLine& line : m_code) {
        QLabel* label = m_lines.emplace_back(paragraph(qs(line.text), Tone::Normal));
        label->setProperty("code", true);
        column->addWidget(label);
    }

    auto* stepper = new QToolButton;
    stepper->setText(tr("Step (F11)"));
    stepper->setAccessibleName(tr("Step inside"));
    stepper->setToolTip(tr("Pause, and go one step further inside this frame. Shift+F11 goes back."));
    stepper->setProperty("chip", true);
    connect(stepper, &QToolButton::clicked, &requests, &DebugRequests::walkRequested);

    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(5, 6, 0, 0);
    foot->setSpacing(8);
    foot->addWidget(stepper, 0, Qt::AlignTop);
    foot->addWidget(m_note, 1);
    column->addLayout(foot);
    // Stepping would highlight nothing in code that names no moment.
    if (std::ranges::none_of(m_code, [](const CodeLine& line) { return line.moment.has_value(); })) {
        stepper->hide();
        m_note->hide();
    }

    connect(&highlight, &Highlight::changed, this, &CodeView::highlightCurrentLine);
    onFrameThrottled(playback, this, &CodeView::highlightCurrentLine);
    highlightCurrentLine();
}

void CodeView::highlightCurrentLine()
{
    const Frame* frame = m_playback.frame().get();
    const std::optional<WalkStop> stop = frame != nullptr ? m_highlight.walk() : std::nullopt;
    const std::size_t current = stop ? currentLine(m_code, *frame, *stop).value_or(m_lines.size()) : m_lines.size();
    for (std::size_t line = 0; line < m_lines.size(); ++line) {
        m_lines[line]->setVisible(m_code[line].isShownWith(frame != nullptr ? frame->setup->faults : Faults()));
        if (m_lines[line]->property("current").toBool() == (line == current)) continue;
        m_lines[line]->setProperty("current", line == current);
        m_lines[line]->style()->polish(m_lines[line]);
        m_lines[line]->update();
    }
    m_note->setText(stop ? qs(describe(*frame, *stop)) : tr("Follow one frame line by line."));
    if (std::exchange(m_stop, stop) != stop && stop) Q_EMIT walked();
}

}  // namespace broadscope::ui
