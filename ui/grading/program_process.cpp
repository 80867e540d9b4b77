#include "ui/grading/program_process.h"

#include "core/base/text.h"
#include "core/formats/printable_text.h"

#include <QDeadlineTimer>

#include <utility>

namespace broadscope::ui {

namespace {

constexpr int waitSlice = 50;  ///< In milliseconds.

}  // namespace

ProgramProcess::ProgramProcess(const QStringList& command, std::function<bool()> keepGoing)
    : m_group(m_process, command), m_keepGoing(std::move(keepGoing)),
      m_hasStarted(m_process.error() != QProcess::FailedToStart)
{}

Result<std::string> ProgramProcess::ask(const std::string& line, double seconds)
{
    constexpr qsizetype longestAnswer = qsizetype{128} << 20U;
    const auto failure = [](std::string cause) { return Diagnostic{.cause = std::move(cause)}; };
    if (!m_hasStarted)
        return failure(inQuotes(m_process.program().toStdString()) +
                       " could not be started: " + m_process.errorString().toStdString());
    m_process.write(line.data(), std::ssize(line));
    const QDeadlineTimer deadline(qRound64(1000 * seconds));
    qsizetype end = m_output.indexOf('\n');
    while (end < 0) {
        if (m_process.state() == QProcess::NotRunning) return failure(howItEnded() + " before it answered");
        if (m_output.size() > longestAnswer) return failure("it printed more than 128 MB without ending the line");
        if (deadline.hasExpired() || !m_keepGoing())
            return failure("it gave no answer in " + toText(static_cast<float>(seconds)) +
                           " seconds. It must print one line for each frame, and then flush its output");
        const qsizetype searched = m_output.size();
        m_process.waitForReadyRead(waitSlice);
        collect();
        end = m_output.indexOf('\n', searched);
    }
    const QByteArray answer = m_output.left(end).trimmed();
    m_output = m_output.mid(end + 1);
    return QString::fromUtf8(answer).toStdString();
}

double ProgramProcess::finish()
{
    succeedsWithin(2);
    stop();
    return m_group.seconds();
}

bool ProgramProcess::succeedsWithin(double seconds)
{
    if (!m_hasStarted) m_errors = (m_process.program() + ": " + m_process.errorString()).toUtf8();
    m_process.closeWriteChannel();
    const QDeadlineTimer deadline(qRound64(1000 * seconds));
    while (m_process.state() != QProcess::NotRunning && !deadline.hasExpired() && m_keepGoing()) {
        m_process.waitForFinished(waitSlice);
        collect();
        m_output.clear();
    }
    return m_hasStarted && m_process.state() == QProcess::NotRunning &&
           m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == 0;
}

std::string ProgramProcess::errorText() const
{
    constexpr qsizetype mostLines = 12;
    const QStringList lines = QString::fromUtf8(m_errors).trimmed().remove('\r').split('\n');
    QStringList shown;
    for (const QString& line : lines.mid(std::max<qsizetype>(0, lines.size() - mostLines)))
        shown << QString::fromStdString(printableText(line.toStdString()));
    return shown.join('\n').toStdString();
}

void ProgramProcess::collect()
{
    constexpr qsizetype mostErrorBytes = 2000;
    m_output += m_process.readAllStandardOutput();
    m_errors = (m_errors + m_process.readAllStandardError()).right(mostErrorBytes);
}

void ProgramProcess::stop()
{
    m_group.kill();
    m_process.kill();
    if (m_process.state() != QProcess::NotRunning) m_process.waitForFinished();
}

std::string ProgramProcess::howItEnded() const
{
    if (m_process.exitStatus() == QProcess::CrashExit) return "it crashed";
    return "it ended with exit status " + std::to_string(m_process.exitCode());
}

}  // namespace broadscope::ui
