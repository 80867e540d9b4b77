#include "ui/playback/second_run.h"

#include "core/frame/frame.h"

#include <chrono>

namespace broadscope::ui {

FramePtr SecondRun::frameAt(FrameNumber number)
{
    if (m_source->newest() && number >= m_first && number < m_source->held().first) m_source = m_open();
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(15);
    m_isBehind = false;
    while (!m_hasEnded && (!m_source->newest() || m_source->newest()->number < number)) {
        m_isBehind = std::chrono::steady_clock::now() > until;
        if (m_isBehind) return nullptr;
        const Result<FramePtr> next = m_source->next({});
        m_hasEnded = !next || !*next;
        if (!m_hasEnded && !m_first) m_first = (*next)->number;
    }
    if (!m_source->newest()) return nullptr;
    const Result<FramePtr> frame = m_source->at(number, [](double /*done*/) { return true; });
    return frame && (*frame)->number == number ? *frame : nullptr;
}

}  // namespace broadscope::ui
