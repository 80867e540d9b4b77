#pragma once

#include <QProcess>
#include <QTemporaryDir>

#include <string>

namespace broadscope::test {

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

/// Runs the real program in a folder of its own, with no display.
class Program {
public:
    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    void write(const QString& name, const std::string& bytes) const
    {
        QFile file(path(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), std::ssize(bytes)) < 0)
            throw std::runtime_error("cannot write a test file");
    }

    [[nodiscard]] std::string read(const QString& name) const
    {
        QFile file(path(name));
        if (!file.open(QIODevice::ReadOnly)) throw std::runtime_error("cannot read a test file");
        return file.readAll().toStdString();
    }

    [[nodiscard]] Outcome run(const QString& arguments) const
    {
        QProcess process;
        start(process, arguments);
        return finish(process);
    }

    void start(QProcess& process, const QString& arguments) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.start(BROADSCOPE_PROGRAMS "/broadscope", QProcess::splitCommand(arguments));
    }

    static Outcome finish(QProcess& process)
    {
        process.waitForFinished(120'000);
        const bool finished = process.state() == QProcess::NotRunning && process.exitStatus() == QProcess::NormalExit;
        return {finished ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

private:
    QTemporaryDir m_folder;
};

}  // namespace broadscope::test
