#include "ui/capture/capture_controller.h"

#include "core/capture/game_motion.h"
#include "core/frame/frame.h"
#include "ui/capture/attach_dialog.h"
#include "ui/document/document.h"
#include "ui/document/saving.h"
#include "ui/files/trace_saving.h"
#include "ui/jobs/progress_dialog.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/navigator.h"
#include "ui/state/source_loader.h"
#include "ui/state/status_messages.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/file_content.h"
#include "ui/theme/number_field.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QDir>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QStandardPaths>

namespace broadscope::ui {
namespace {

QDir cacheFolder()
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::CacheLocation));
    return folder.mkpath(".") ? folder : QDir::temp();
}

/// Creates the file that holds a live capture. It goes in the cache folder, because the temporary folder may be in RAM.
Result<std::shared_ptr<const TraceSource>> makeCaptureFile()
{
    const QDir folder = cacheFolder();
    // Files that a crash left behind are deleted after a week.
    for (const QFileInfo& old : folder.entryInfoList({"broadscope-capture-*.bstrace"}, QDir::Files)) {
        if (old.lastModified().daysTo(QDateTime::currentDateTime()) > 7) QFile::remove(old.filePath());
    }
    auto spool = std::make_unique<QTemporaryFile>(folder.filePath("broadscope-capture-XXXXXX.bstrace"));
    if (!spool->open())
        return Diagnostic{
            folder.path().toStdString(), {}, "cannot hold the capture: " + spool->errorString().toStdString()};
    const std::filesystem::path path = stdPath(spool->fileName());
    return std::make_shared<const TraceSource>(TraceSource{path, std::move(spool)});
}

}  // namespace

CaptureController::CaptureController(Document& document, Playback& playback, Navigator& navigator, SourceLoader& loader,
                                     StatusMessages& messages, FileController& files, Banners& banners)
    : m_document(document), m_playback(playback), m_navigator(navigator), m_loader(loader), m_messages(messages),
      m_files(files), m_banners(banners)
{
    connect(&m_listener, &Listener::connected, this, [this](const QString& game) {
        record([name = game.toStdString()](TraceRecorder& recorder) {
            recorder.begin(name);
            return Recorded();
        });
        showState();
    });
    connect(&m_listener, &Listener::received, this, [this](const QByteArray& bytes) {
        m_backlogTimer.start();
        record(
            [bytes](TraceRecorder& recorder) {
                return recorder.receive({bytes.constData(), static_cast<std::size_t>(bytes.size())});
            },
            [this](bool readable) {
                clearBacklog();
                readable ? m_listener.readOn() : m_listener.hangUp();
            });
    });
    connect(&m_listener, &Listener::disconnected, this, [this] {
        record(&TraceRecorder::end);
        showState();
    });
    connect(&m_listener, &Listener::secondGameConnected, this, [this](const QString& notice) {
        m_messages.show(notice);
        showState();
    });
    connect(&m_listener, &Listener::pageRefused, this, [this](const QString& origin) {
        const QString page = origin == "null" ? tr("A web page with no address, such as one opened from a file,")
                                              : tr("A web page from %1").arg(origin.left(200));
        m_banners.post(Banners::Topic::Page,
                       tr("%1 tried to send a game, and was turned away. Allow it only if it is your game.").arg(page),
                       {{tr("Allow this page"), [this, origin] { allowOrigin(origin); }}});
    });

    // Data that is audited within moments is not reported as a backlog, or the report would flicker on every frame.
    m_backlogTimer.setSingleShot(true);
    m_backlogTimer.setInterval(std::chrono::milliseconds(200));
    connect(&m_backlogTimer, &QTimer::timeout, this, [this] { m_loader.setBacklog(true); });

    connect(&document, &Document::opened, this, [this] {
        m_warningsShown = 0;
        m_failure.clear();
        m_notes.clear();
        if (!m_playback.source().can.goLive) stop();
    });
    onFrameThrottled(playback, this, &CaptureController::showState);
    onFrameThrottled(playback, this, &CaptureController::showWarnings);
    connect(&playback, &Playback::playingChanged, this, &CaptureController::showState);
}

void CaptureController::addControls(QMenu& menu)
{
    explain(*addCommand(menu, tr("Attach a &game…"), {}, [this] { attachGame(); }),
            tr("Shows the line that attaches your engine, and saves its client into your project"));
    m_switch = addSwitch(menu, tr("&Listen for a game"), {QKeySequence("Ctrl+L")}, false,
                         [this](bool on) { on ? listenOrShowError({}) : stop(); });
    explain(*m_switch,
            tr("Waits for a game on this computer to connect, then shows it and checks the pairs that it reports"));
    addCommand(menu, tr("Listen on &another port or address…"), {}, [this] { askWhereToListen(); });
    explain(*addCommand(menu, tr("Open a recorded &bug"), {}, [this] { openRecordedBug(); }),
            tr("Opens a recording of a matter-js game whose player cannot pick up coins"));
    menu.addSeparator();
    addCommand(menu, tr("Save as a &trace…"), {},
               [this] { saveAsTrace(m_playback, m_loader, m_messages, m_files, *m_banners.window()); });
    QAction* sandbox = addCommand(menu, tr("Make a &sandbox level…"), {}, [this] { makeLevel(); });
    connect(&m_document, &Document::opened, sandbox,
            [this, sandbox] { sandbox->setEnabled(m_playback.source().holds.gameDetails); });
}

std::optional<Diagnostic> CaptureController::listen(const QString& endpoint)
{
    stop();
    if (!m_playback.source().can.goLive && !m_files.mayDiscard()) return std::nullopt;
    if (std::optional<Diagnostic> error = m_listener.listen(endpoint)) return error;
    if (!m_playback.source().can.goLive) {
        const Result<std::shared_ptr<const TraceSource>> spool = makeCaptureFile();
        if (!spool) {
            stop();
            return spool.error();
        }
        m_files.adoptTrace(*spool, {tr("Live capture")});
        m_playback.setPlaying(true);
    }
    showState();
    return std::nullopt;
}

void CaptureController::listenOrShowError(const QString& endpoint)
{
    if (const auto error = listen(endpoint)) showError(m_banners.window(), tr("Not listening"), qs(error->text()));
}

void CaptureController::attachGame()
{
    if (AttachDialog(*m_banners.window()).exec() == QDialog::Accepted && !m_listener.isListening())
        listenOrShowError({});
}

/// The recording is copied out of the program first, because a trace is read from a real file.
void CaptureController::openRecordedBug()
{
    const QString path = cacheFolder().filePath("coin-run.jsonl");
    const QByteArray bytes = contentAt(":/recordings/coin-run.jsonl").value_or(QByteArray());
    // Windows cannot replace a file that is open, as this one is the second time.
    if (contentAt(path) != bytes) {
        if (const auto error = saveFile({.path = stdPath(path), .kind = FileKind::Trace}, bytes.toStdString()))
            return showError(m_banners.window(), tr("Cannot open"), qs(error->text()));
    }
    if (m_files.open(path))
        m_messages.show(tr("This player cannot pick up coins. Click the entry under Findings to see why."));
}

void CaptureController::askWhereToListen()
{
    auto* field = new QLineEdit(QString::number(Listener::usualPort));
    field->setAccessibleName(tr("Port or address"));
    field->selectAll();
    Question question(
        m_banners.window(), tr("Listen for a game"),
        tr("With only a port, games on this computer can connect. For a game on another computer, give this computer's "
           "address too, as in 192.168.1.20:7447. Anyone who can reach that address can then connect."),
        field, tr("Listen"));
    if (question.exec() == QDialog::Accepted) listenOrShowError(field->text());
}

void CaptureController::stop()
{
    ++m_listenGeneration;
    m_listener.stop();
    clearBacklog();
    showState();
}

void CaptureController::record(std::function<Recorded(TraceRecorder&)> work, std::function<void(bool)> then)
{
    m_playback.record(
        std::move(work), this, [this, then = std::move(then), listening = m_listenGeneration](const Recorded& failure) {
            if (listening != m_listenGeneration) return;
            if (failure) {
                const QString text = failure->isFileError ? tr("Listening has stopped: %1. The frames so far are kept.")
                                                          : tr("A connection failed: %1. Earlier frames are kept.");
                m_failure = text.arg(qs(failure->why.text()));
                m_failedAfter = m_playback.readSummary([](const RunSummary& summary) { return summary.range().last; });
                addNote(m_failure);
                if (failure->isFileError) return stop();
                showState();
            }
            if (then) then(!failure);
        });
}

void CaptureController::clearBacklog()
{
    m_backlogTimer.stop();
    m_loader.setBacklog(false);
}

void CaptureController::addNote(const QString& note)
{
    // A faulty game may reconnect and fail again and again.
    constexpr qsizetype mostNotes = 20;
    if (!m_notes.contains(note)) m_notes << note;
    if (m_notes.size() > mostNotes) m_notes.removeFirst();
}

bool CaptureController::isBehindGame() const
{
    const RunView& view = m_playback.view();
    return m_listener.hasGame() && view.frame && !(m_playback.isPlaying() && view.trace && view.trace->following);
}

QString CaptureController::describeListening() const
{
    if (!m_listener.isListening()) return {};
    const QString address = m_listener.address();
    if (!m_listener.hasGame()) {
        if (!m_failure.isEmpty()) return tr("Still listening on %1.").arg(address);
        return m_playback.frame() != nullptr
                   ? tr("The game has disconnected. Still listening on %1.").arg(address)
                   : tr("Waiting for a game on %1. Game > Attach a game shows the code to add to your game.")
                         .arg(address);
    }
    const QString text =
        isBehindGame() ? tr("The game is still being recorded.") : tr("Live from a game, on %1.").arg(address);
    return m_listener.hasWaitingGame() ? text + tr(" A second game is waiting for this one to disconnect.") : text;
}

/// Shows all that there is to say about a live capture in one banner. It can be dismissed once listening has stopped.
void CaptureController::showState()
{
    const bool listening = m_listener.isListening();
    if (m_switch != nullptr) m_switch->setChecked(listening);
    if (m_playback.frame() != nullptr && m_playback.view().held.last > m_failedAfter) m_failure.clear();

    QString text = (m_failure + ' ' + describeListening()).trimmed();
    if (text.isEmpty() && !m_notes.isEmpty()) text = tr("Listening has stopped. There are notes on this capture.");
    const std::tuple banner(text, m_notes.size(), listening);
    if (std::exchange(m_banner, banner) == banner) return;
    if (text.isEmpty()) return m_banners.withdraw(Banners::Topic::Capture);

    std::vector<Banners::Choice> choices;
    if (isBehindGame()) choices.push_back({tr("Go live"), [this] { m_navigator.goToNewest(); }, false});
    if (!m_notes.isEmpty() && m_notes != QStringList{m_failure}) {
        const auto showNotes = [this] {
            PlainMessage(m_banners.window(), QMessageBox::Information, tr("Live capture"),
                         "• " + m_notes.join("\n\n• "))
                .exec();
        };
        choices.push_back({tr("Notes (%1)").arg(m_notes.size()), showNotes, false});
    }
    if (listening) choices.push_back({tr("Stop listening"), [this] { stop(); }});
    m_banners.post(Banners::Topic::Capture, text, choices,
                   listening ? Banners::Dismissal::Never : Banners::Dismissal::ByUser);
}

/// Shows the reader's notes: those on a live capture in its own banner, and those on a file as for any opened file.
void CaptureController::showWarnings()
{
    const auto& reading = m_playback.view().trace;
    if (!reading || reading->warnings.size() == m_warningsShown) return;
    const std::size_t firstNew = std::exchange(m_warningsShown, reading->warnings.size());
    if (m_playback.source().can.goLive) {
        for (std::size_t index = firstNew; index < reading->warnings.size(); ++index)
            addNote(qs(reading->warnings[index]));
        return showState();
    }
    std::vector<Diagnostic> notes;
    for (const std::string& warning : reading->warnings) notes.push_back({.cause = warning});
    m_files.showNotes(notes);
}

void CaptureController::makeLevel()
{
    Playback& playback = m_playback;
    playback.setPlaying(false);
    if (!playback.frame()) return m_messages.show(tr("There are no frames yet."));
    const FrameRange held = playback.view().held;
    const FrameNumber now = playback.frame()->number;
    constexpr FrameNumber reach = 60;
    const FrameRange offered = playback.options().loop.value_or(
        FrameRange{std::max(held.first, now - reach), std::min(held.last, now + reach)});

    auto* fields = new QWidget;
    auto* row = new QHBoxLayout(fields);
    row->setContentsMargins(0, 0, 0, 0);
    const auto addField = [&](const QString& name, FrameNumber value) {
        auto* field = new NumberField(name, static_cast<double>(held.first), static_cast<double>(held.last),
                                      NumberField::Kind::Whole);
        field->display(static_cast<double>(value));
        field->setMinimumWidth(100);
        row->addWidget(plainLabel(name, Tone::Muted));
        row->addWidget(field, 1);
        return field;
    };
    const NumberField* first = addField(tr("First frame"), offered.first);
    const NumberField* last = addField(tr("Last frame"), offered.last);
    Question question(m_banners.window(), tr("Make a sandbox level"),
                      tr("The objects move as they did in the game, and Broadscope's engine finds their pairs."),
                      fields, tr("Make the level"));
    if (question.exec() != QDialog::Accepted) return;

    const FrameRange range{static_cast<FrameNumber>(first->value()), static_cast<FrameNumber>(last->value())};
    const auto notes = std::make_shared<std::vector<Diagnostic>>();
    auto level = runWithProgressDialog(m_banners.window(), tr("Making the level"),
                                       [source = m_loader.traceFile(), range, notes](const Progress& progress) {
                                           return levelFromTrace(source->path, range, progress, notes.get());
                                       });
    if (!level) return;
    if (!*level)
        return showError(m_banners.window(), tr("No level was made"),
                         tr("The trace: %1.").arg(qs(level->error().cause)));
    if (!m_files.openUnsaved(std::move(**level), tr("Frames %1 to %2").arg(range.first).arg(range.last))) return;
    m_files.showNotes(*notes);
    m_messages.show(tr("Frame 0 of this level is frame %1 of the trace. Press P to play.").arg(range.first));
}

}  // namespace broadscope::ui
