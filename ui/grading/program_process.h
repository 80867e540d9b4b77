#pragma once

#include "core/grading/grader.h"
#include "ui/grading/process_group.h"

namespace broadscope::ui {

/// A student's program as a process. When it ends, so does every process that it has started.
class ProgramProcess final : public ProgramRun {
public:
    /// `keepGoing` is asked while waiting, and gives up by returning false.
    ProgramProcess(const QStringList& command, std::function<bool()> keepGoing);
    ~ProgramProcess() override { stop(); }
    ProgramProcess(const ProgramProcess&) = delete;
    ProgramProcess& operator=(const ProgramProcess&) = delete;

    Result<std::string> ask(const std::string& line, double seconds) override;
    double finish() override;
    [[nodiscard]] std::string errorText() const override;

    /// Waits for a program that is asked nothing, such as a compiler. Returns true if it succeeds in time.
    bool succeedsWithin(double seconds);

private:
    void collect();
    void stop();
    [[nodiscard]] std::string howItEnded() const;

    QProcess m_process;
    ProcessGroup m_group;
    std::function<bool()> m_keepGoing;
    bool m_hasStarted;
    QByteArray m_output;
    QByteArray m_errors;
};

}  // namespace broadscope::ui
