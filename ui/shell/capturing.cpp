#include "ui/shell/capturing.h"

#include "core/capture/game_motion.h"
#include "ui/shell/actions.h"
#include "ui/shell/background.h"
#include "ui/shell/trace_saving.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/number_field.h"
#include "ui/theme/wording.h"

#include <QDir>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QStandardPaths>

namespace broadscope::ui {
namespace {

/// In the cache, because the usual temporary folder may be held in memory.
Result<std::shared_ptr<const TraceSource>> makeSpool()
{
    QDir folder(QStandardPaths::writableLocation(QStandardPaths::CacheLocation));
    if (!folder.mkpath(".")) folder = QDir::temp();
    // One that a crash left behind is of no use a week later.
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

Capturing::Capturing(Session& session, Files& files, Banners& banners)
    : m_session(session), m_files(files), m_banners(banners)
{
    connect(&m_listener, &Listener::connected, this, [this](const QString& game) {
        record([name = game.toStdString()](TraceRecorder& recorder) {
            recorder.begin(name);
            return Recorded();
        });
        showState();
    });
    connect(&m_listener, &Listener::received, this, [this](const QByteArray& bytes) {
        record(
            [bytes](TraceRecorder& recorder) {
                return recorder.receive({bytes.constData(), static_cast<std::size_t>(bytes.size())});
            },
            [this](bool sound) { sound ? m_listener.readOn() : m_listener.hangUp(); });
    });
    connect(&m_listener, &Listener::disconnected, this, [this] {
        record(&TraceRecorder::end);
        showState();
    });
    connect(&session, &Session::opened, this, [this] {
        m_remarksShown = 0;
        m_banners.withdraw(Banners::Topic::Connection);
        if (!m_session.isLive()) stop();
    });
    connect(&session, &Session::figuresChanged, this, &Capturing::showState);
    connect(&session, &Session::figuresChanged, this, &Capturing::showRemarks);
    connect(&session.playback, &Playback::playingChanged, this, &Capturing::showState);
}

void Capturing::addControls(QMenu& menu)
{
    m_switch = addSwitch(menu, tr("&Listen for a game"), {QKeySequence("Ctrl+L")}, false,
                         [this](bool on) { on ? listenOrSayWhy({}) : stop(); });
    explain(*m_switch, tr("Shows a game that runs on this computer, and audits its pairs"));
    addCommand(menu, tr("Listen on &another port or address…"), {}, [this] { askWhereToListen(); });
    menu.addSeparator();
    addCommand(menu, tr("Save as a &trace…"), {}, [this] { saveAsTrace(m_session, m_files, *m_banners.window()); });
    QAction* sandbox = addCommand(menu, tr("Make a &sandbox level…"), {}, [this] { makeLevel(); });
    connect(&m_session, &Session::opened, sandbox,
            [this, sandbox] { sandbox->setEnabled(m_session.trace() != nullptr); });
}

std::optional<Diagnostic> Capturing::listen(const QString& endpoint)
{
    stop();
    if (!m_session.isLive() && !m_files.mayDiscard()) return std::nullopt;
    if (std::optional<Diagnostic> error = m_listener.listen(endpoint)) return error;
    if (!m_session.isLive()) {
        const Result<std::shared_ptr<const TraceSource>> spool = makeSpool();
        if (!spool) {
            stop();
            return spool.error();
        }
        m_files.adoptTrace(*spool, {tr("Live capture")});
        m_session.playback.setPlaying(true);
    }
    showState();
    return std::nullopt;
}

void Capturing::listenOrSayWhy(const QString& endpoint)
{
    if (const auto error = listen(endpoint)) showError(m_banners.window(), tr("Not listening"), qs(error->text()));
}

void Capturing::askWhereToListen()
{
    auto* field = new QLineEdit(QString::number(Listener::usualPort));
    field->setAccessibleName(tr("Port or address"));
    field->selectAll();
    Question question(
        m_banners.window(), tr("Listen for a game"),
        tr("A port takes games on this computer only. For a game on another, give this computer's address too, "
           "as in 192.168.1.20:7447. Anyone who can reach that address can then connect."),
        field, tr("Listen"));
    if (question.exec() == QDialog::Accepted) listenOrSayWhy(field->text());
}

void Capturing::stop()
{
    ++m_listenings;
    m_listener.stop();
    showState();
}

void Capturing::record(std::function<Recorded(TraceRecorder&)> work, std::function<void(bool)> then)
{
    m_session.playback.record(
        std::move(work), this, [this, then = std::move(then), listening = m_listenings](const Recorded& failure) {
            if (listening != m_listenings) return;
            if (failure) {
                const QString text = failure->isFileError
                                         ? tr("Listening has stopped: %1. The frames so far are kept.")
                                         : tr("A connection has ended: %1. The frames before that are kept.");
                m_banners.post(Banners::Topic::Connection, text.arg(qs(failure->why.text())));
                if (failure->isFileError) return stop();
            }
            if (then) then(!failure);
        });
}

void Capturing::showState()
{
    if (m_switch != nullptr) m_switch->setChecked(m_listener.isListening());
    if (!m_listener.isListening()) return m_banners.withdraw(Banners::Topic::Capture);
    const RunView& view = m_session.playback.view();
    const bool behind =
        m_listener.hasGame() && view.frame && !(m_session.playback.isPlaying() && view.trace && view.trace->following);
    QString text =
        behind ? tr("The capture goes on while you look.") : tr("Live from a game, on %1.").arg(m_listener.address());
    if (!m_listener.hasGame()) {
        text = view.frame ? tr("The game has gone. Its next run is taken up on %1.").arg(m_listener.address())
                          : tr("Waiting for a game on %1. Help > Attaching a game has the lines to add to yours.")
                                .arg(m_listener.address());
    }
    if (text == m_banners.textOn(Banners::Topic::Capture)) return;
    std::vector<Banners::Choice> choices{{tr("Stop listening"), [this] { stop(); }}};
    if (behind) choices.insert(choices.begin(), {tr("Go live"), [this] { m_session.goToNewest(); }, false});
    m_banners.post(Banners::Topic::Capture, text, choices);
}

void Capturing::showRemarks()
{
    const std::optional<RunView::Trace>& trace = m_session.playback.view().trace;
    if (!trace || std::exchange(m_remarksShown, trace->remarks.size()) == trace->remarks.size()) return;
    std::vector<Diagnostic> notes;
    for (const std::string& remark : trace->remarks) notes.push_back({.cause = remark});
    m_files.showNotes(notes);
}

void Capturing::makeLevel()
{
    Playback& playback = m_session.playback;
    playback.setPlaying(false);
    if (!playback.frame()) return Q_EMIT m_session.said(tr("There are no frames yet."));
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
    auto level = inBackground(m_banners.window(), tr("Making the level…"),
                              [source = m_session.trace(), range](const Progress& progress) {
                                  return levelFromTrace(source->path, range, progress);
                              });
    if (!level) return;
    if (!*level)
        return showError(m_banners.window(), tr("No level was made"),
                         tr("The trace: %1.").arg(qs(level->error().cause)));
    if (!m_files.openUnsaved(std::move(**level), tr("Frames %1 to %2").arg(range.first).arg(range.last))) return;
    Q_EMIT m_session.said(tr("Frame 0 here is the trace's frame %1. P plays.").arg(range.first));
}

}  // namespace broadscope::ui
