#include "ui/grading/process_group.h"

#if defined(Q_OS_WIN)
#include <qt_windows.h>

#include <chrono>
#else
#include <sys/resource.h>

#include <csignal>
#include <unistd.h>
#include <utility>
#endif
#if defined(Q_OS_LINUX)
#include <sys/prctl.h>
#endif

namespace broadscope::ui {

#if defined(Q_OS_WIN)

struct ProcessGroup::Native {
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

ProcessGroup::ProcessGroup(QProcess& process, const QStringList& command) : m_native(std::make_unique<Native>())
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION rules{};
    // Without the second rule, a crash would wait for someone to close a dialog.
    rules.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(m_native->job, JobObjectExtendedLimitInformation, &rules, sizeof rules);

    // The process starts suspended, so that it cannot start another before it is in the job.
    const PROCESS_INFORMATION* started = nullptr;
    process.setCreateProcessArgumentsModifier([&](QProcess::CreateProcessArguments* arguments) {
        arguments->flags |= CREATE_SUSPENDED;
        started = arguments->processInformation;
    });
    process.start(command.value(0), command.mid(1));
    process.setCreateProcessArgumentsModifier({});
    if (!process.waitForStarted()) return;
    AssignProcessToJobObject(m_native->job, started->hProcess);
    ResumeThread(started->hThread);
}

ProcessGroup::~ProcessGroup()
{
    CloseHandle(m_native->job);
}

void ProcessGroup::kill()
{
    TerminateJobObject(m_native->job, 1);
}

double ProcessGroup::seconds() const
{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used{};
    QueryInformationJobObject(m_native->job, JobObjectBasicAccountingInformation, &used, sizeof used, nullptr);
    const LONGLONG ticks = used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart;
    // Wine counts no processor time, and with none even brute force would pass. So there the clock stands in.
    if (ticks == 0) return std::chrono::duration<double>(std::chrono::steady_clock::now() - m_native->start).count();
    return static_cast<double>(ticks) / 1e7;
}

#else

namespace {

/// Returns the processor seconds of all the children that have ended so far, with those of their own children.
double secondsOfChildren()
{
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    const auto secondsIn = [](const timeval& time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return secondsIn(usage.ru_utime) + secondsIn(usage.ru_stime);
}

}  // namespace

struct ProcessGroup::Native {
    pid_t leader = 0;
    double secondsBefore = secondsOfChildren();
};

ProcessGroup::ProcessGroup(QProcess& process, const QStringList& command) : m_native(std::make_unique<Native>())
{
    process.setChildProcessModifier([] {
        setpgid(0, 0);
#if defined(Q_OS_LINUX)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    });
    process.start(command.value(0), command.mid(1));
    if (process.waitForStarted()) m_native->leader = static_cast<pid_t>(process.processId());
}

ProcessGroup::~ProcessGroup()
{
    kill();
}

void ProcessGroup::kill()
{
    if (m_native->leader != 0) ::kill(-std::exchange(m_native->leader, 0), SIGKILL);
}

double ProcessGroup::seconds() const
{
    return secondsOfChildren() - m_native->secondsBefore;
}

#endif

}  // namespace broadscope::ui
