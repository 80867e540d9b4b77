#pragma once

#include <QProcess>

#include <memory>

namespace broadscope::ui {

/// A process together with every process that it starts. They do not outlive the group, or this program.
class ProcessGroup {
public:
    /// Starts the command in `process`, which must outlive the group.
    ProcessGroup(QProcess& process, const QStringList& command);
    ~ProcessGroup();
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;

    void kill();
    /// Returns the processor seconds that the group took. Its process must have ended.
    [[nodiscard]] double seconds() const;

private:
    struct Native;
    std::unique_ptr<Native> m_native;
};

}  // namespace broadscope::ui
