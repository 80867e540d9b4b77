#pragma once

#include "app/console.h"

#include <chrono>
#include <cmath>
#include <iostream>
#include <utility>

namespace broadscope::app {

/// Progress on standard error: one line that counts up in a terminal, and in a log a line every few seconds.
class ProgressLine {
public:
    explicit ProgressLine(std::string doing) : m_doing(std::move(doing)) {}
    ~ProgressLine() { clear(); }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// Shows the progress, and returns true, so that it can be used as a `Progress` that never cancels.
    bool operator()(double done)
    {
        const long percent = std::lround(100 * done);
        if (percent == m_shown || Clock::now() < m_due) return true;
        m_shown = percent;
        m_due = Clock::now() + m_interval;
        std::cerr << (m_inTerminal ? "\r" : "") << m_doing << ": " << percent << (m_inTerminal ? "%" : "%\n");
        return true;
    }

    void clear()
    {
        if (m_inTerminal && std::exchange(m_shown, -1) >= 0)
            std::cerr << '\r' << std::string(m_doing.size() + 6, ' ') << '\r';
    }

private:
    using Clock = std::chrono::steady_clock;

    std::string m_doing;
    bool m_inTerminal = Console::showsErrors();
    std::chrono::milliseconds m_interval{m_inTerminal ? 100 : 5000};
    Clock::time_point m_due = Clock::now() + m_interval;
    long m_shown = -1;
};

}  // namespace broadscope::app
