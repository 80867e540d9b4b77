#include "app/flags.h"
#include "app/input_frames.h"
#include "core/base/text.h"
#include "core/capture/trace_recorder.h"
#include "core/capture/trace_writer.h"
#include "ui/document/saving.h"
#include "ui/playback/listener.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QTimer>

#include <csignal>
#include <iostream>

namespace broadscope::app {
namespace {

volatile std::sig_atomic_t interrupted = 0;

class RecordingSession : public QObject {
public:
    explicit RecordingSession(const RecordCommand& command)
        : m_command(command), m_recorder(command.output, formForName(command.output))
    {
        // A pipe is opened only once, because its reader stops when it is closed.
        if (std::error_code ignored; !std::filesystem::is_other(command.output, ignored)) {
            m_recorder.createFileWith([&command](std::string_view bytes) {
                return ui::saveFile({command.output, FileKind::Trace}, bytes);
            });
        }
        if (command.frames) m_recorder.stopAfter(*command.frames);
        connect(&listener, &ui::Listener::connected, this, [this](const QString& game) {
            std::cerr << game.toStdString() << " has connected\n";
            m_recorder.begin(game.toStdString());
        });
        connect(&listener, &ui::Listener::secondGameConnected, this,
                [](const QString& notice) { std::cerr << "warning: " << notice.toStdString() << '\n'; });
        for (const std::string& origin : command.origins) listener.allowOrigin(QString::fromStdString(origin));
        connect(&listener, &ui::Listener::pageRefused, this, [](const QString& origin) {
            std::cerr << "warning: a web page from " << inQuotes(origin.toStdString())
                      << " was turned away; if it is your game, name it with --allow-origin\n";
        });
        connect(&listener, &ui::Listener::received, this, [this](const QByteArray& bytes) {
            m_busy = true;
            take(m_recorder.receive({bytes.constData(), static_cast<std::size_t>(bytes.size())})) ? listener.readOn()
                                                                                                  : listener.hangUp();
        });
        connect(&listener, &ui::Listener::disconnected, this, [this] {
            take(m_recorder.end());
            std::cerr << "the game has gone, with " << counted(m_recorder.frames(), "frame") << " recorded\n";
            if (m_command.once && m_recorder.hasSeenGame()) QCoreApplication::quit();
        });
        // After an interrupt it takes in what is already on its way, though not for ever.
        connect(&m_poll, &QTimer::timeout, this, [this] {
            constexpr int mostPolls = 5;
            const bool quiet = !std::exchange(m_busy, false);
            if (interrupted != 0 && (quiet || ++m_pollsSinceInterrupt > mostPolls)) QCoreApplication::quit();
        });
        m_poll.start(std::chrono::milliseconds(100));
    }

    ui::Listener listener;

    [[nodiscard]] Exit finish() const
    {
        if (m_recorder.frames() == 0) {
            return m_exit != Exit::Fine
                       ? m_exit
                       : refuse({m_command.output,
                                 {},
                                 m_recorder.hasSeenGame() ? "was not written, because the game sent no whole frame"
                                                          : "was not written, because no game sent a trace"});
        }
        std::cout << m_command.output << ": " << counted(m_recorder.frames(), "frame") << "; the game dropped "
                  << m_recorder.framesDropped() << '\n';
        return finishOutput(m_exit);
    }

private:
    /// Reports a failure to record, if there was one. Returns true if the connection can go on.
    bool take(const std::optional<TraceRecorder::Failure>& failure)
    {
        printWarnings(m_recorder.takeWarnings());
        if (failure && failure->isFileError) m_exit = refuse(failure->why);
        if (failure && !failure->isFileError)
            std::cerr << "warning: " << failure->why.text() << "; what came before is kept\n";
        if (m_exit != Exit::Fine || m_recorder.frames() == m_command.frames) QCoreApplication::quit();
        return !failure;
    }

    const RecordCommand& m_command;
    TraceRecorder m_recorder;
    QTimer m_poll;
    Exit m_exit = Exit::Fine;
    bool m_busy = false;
    int m_pollsSinceInterrupt = 0;
};

}  // namespace

Exit RecordCommand::execute(char* program) const
{
    if (const auto error = checkOverwrite({output, FileKind::Trace})) return refuse(*error);
    // Report an unwritable path now, and not after the user has played the game.
    const QFileInfo file(QString::fromStdString(output));
    if (const QFileInfo place = file.exists() ? file : QFileInfo(file.absolutePath()); !place.isWritable()) {
        const std::errc why = place.exists() ? std::errc::permission_denied : std::errc::no_such_file_or_directory;
        return refuse({output, {}, "cannot be written: " + std::make_error_code(why).message()});
    }

    int argumentCount = 1;
    const QCoreApplication application(argumentCount, &program);
    RecordingSession recording(*this);
    for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, [](int) { interrupted = 1; }));
    if (const auto error = recording.listener.listen(QString::fromStdString(address))) return refuse(*error);
    std::cerr << "listening on " << recording.listener.address().toStdString() << "; Ctrl+C stops" << std::endl;
    QCoreApplication::exec();
    return recording.finish();
}

CLI::App& addRecord(CLI::App& program, RecordCommand& record)
{
    CLI::App& command = *program.add_subcommand("record", "Write what a running game sends to a trace, with no window");
    command.add_option("-o,--output", record.output, "The trace to write: compact for .bstrace, else JSON Lines")
        ->required()
        ->type_name("FILE");
    command
        .add_option("--listen,--port", record.address,
                    "Where to take the game (default: port 7447, on this computer only)")
        ->type_name("[ADDRESS:]PORT")
        ->expected(0, 1);
    addNumber<std::uint64_t>(command, "--frames", record.frames, 1, 1'000'000'000'000, "Stop after this many frames");
    command.add_flag("--once", record.once, "Stop when the game goes, instead of waiting for its next run");
    addOrigins(command, record.origins);
    return command;
}

}  // namespace broadscope::app
