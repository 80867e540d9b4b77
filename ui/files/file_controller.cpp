#include "ui/files/file_controller.h"

#include "core/capture/trace_reader.h"
#include "core/course/lesson_file.h"
#include "core/level/edits/create.h"
#include "ui/document/document.h"
#include "ui/files/import/import_dialog.h"
#include "ui/jobs/progress_dialog.h"
#include "ui/playback/playback.h"
#include "ui/state/source_loader.h"
#include "ui/state/status_messages.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"

#include <QFileDialog>
#include <QSettings>
#include <QStandardPaths>

namespace broadscope::ui {
namespace {

constexpr auto recentKey = "files/recent";

/// Calls `load` in the background. Returns nothing if the user cancels, or if it fails, in which case it shows the
/// error.
template <typename Content>
std::optional<Content> loadOrShowError(QWidget& window, const QString& path, const LoadOptions& options,
                                       Result<Content> (*load)(const std::filesystem::path&, const LoadOptions&))
{
    const auto read = [file = stdPath(path), options, load](const Progress& /*progress*/) {
        return load(file, options);
    };
    std::optional<Result<Content>> loaded =
        runWithProgressDialog(&window, FileController::tr("Opening %1").arg(QFileInfo(path).fileName()), read);
    if (!loaded) return std::nullopt;
    if (*loaded) return std::move(**loaded);
    showError(&window, FileController::tr("Cannot open"), qs(loaded->error().text()));
    return std::nullopt;
}

std::optional<ImportChoices> showImportDialog(QWidget& window, Map map, const ImportChoices& choices)
{
    ImportDialog dialog(&window, std::move(map), choices);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.choices()) : std::nullopt;
}

/// The recorded bug is opened from the cache, which is no place to suggest for the user's own files.
bool isInCache(const QString& path)
{
    return path.startsWith(QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + '/');
}

}  // namespace

FileController::FileController(Document& document, Playback& playback, SourceLoader& loader, StatusMessages& messages,
                               Banners& banners, QWidget& window)
    : m_document(document), m_playback(playback), m_loader(loader), m_messages(messages), m_banners(banners),
      m_window(window), m_recovery(document)
{
    connect(&m_recovery, &Recovery::failed, this, [this](const QString& why) {
        m_banners.post(Banners::Topic::Autosave,
                       tr("Autosave is not working, so save your work yourself. %1").arg(why));
    });
    connect(&m_watcher, &DiskWatcher::changed, this, &FileController::handleDiskChange);
    connect(&m_watcher, &DiskWatcher::removed, this, [this] {
        if (!m_playback.source().can.edit) return;
        m_document.markModified();
        m_banners.post(Banners::Topic::Disk,
                       tr("%1 is no longer on disk. Save to keep this level.").arg(m_document.origin().name));
    });
}

void FileController::startNew()
{
    if (!mayDiscard()) return;
    adopt({starterLevel()}, {tr("Untitled")});
    m_document.setCurrentType(m_document.setup().findType("platform").value());
    m_messages.show(
        tr("Draw platforms with the Place tool. Then choose the type “player” and click to add one. Press P to play."));
}

void FileController::openDemo(const Demo& demo)
{
    if (!mayDiscard()) return;
    adopt({bundledLevel(demo.name)}, {demo.title});
    m_playback.setPlaying(true);
    m_messages.show(demo.hint);
}

void FileController::chooseAndOpen()
{
    const QString path =
        QFileDialog::getOpenFileName(&m_window, tr("Open"), QFileInfo(suggestedPath({})).path(),
                                     tr("Levels, maps, traces and lessons (*.json *.tmx *.tmj *.world *.ldtk *.tscn "
                                        "*.asset *.godot *.jsonl *.bstrace);;All files (*)"));
    if (!path.isEmpty()) openAsking(path);
}

bool FileController::open(const QString& path, const LoadOptions& options)
{
    if (m_openLesson && isLesson(stdPath(path))) return m_openLesson(path);
    return isTrace(stdPath(path)) ? openTrace(path) : openLoaded(load(path, options), path, options);
}

bool FileController::openUnsaved(Level level, const QString& name)
{
    if (!mayDiscard()) return false;
    adopt({std::move(level)}, {name});
    m_document.markModified();
    return true;
}

bool FileController::openScratch(Level level, const QString& name)
{
    if (!mayDiscard()) return false;
    adopt({std::move(level)}, {.name = name, .scratch = true});
    m_messages.show({});
    return true;
}

bool FileController::openTrace(const QString& path)
{
    // The first frame is read now, so that an unreadable trace does not replace the open level. The rest is read later.
    const auto first = runWithProgressDialog(
        &m_window, tr("Opening %1").arg(QFileInfo(path).fileName()),
        [file = stdPath(path)](const Progress& /*progress*/) { return TraceReader(file).next(); });
    if (first && !*first) showError(&m_window, tr("Cannot open"), qs(first->error().text()));
    if (!first || !*first || !mayDiscard()) return false;
    const QFileInfo file(path);
    adoptTrace(std::make_shared<const TraceSource>(TraceSource{stdPath(file.absoluteFilePath())}),
               {file.fileName(), file.absoluteFilePath()});
    noteRecent(file.absoluteFilePath());
    m_messages.show(tr("Press P to play. Click a red mark under the canvas to go to a finding."));
    return true;
}

void FileController::adoptTrace(std::shared_ptr<const TraceSource> trace, const Origin& origin)
{
    m_options = {};
    m_playback.setPlaying(false);
    m_loader.openTrace(std::move(trace), origin);
    finishOpening({}, origin);
    m_messages.show({});
}

void FileController::openAsking(const QString& path)
{
    if (isTrace(stdPath(path)) || isLesson(stdPath(path))) return void(open(path));
    std::optional<MapOrLevel> content = loadOrShowError(m_window, path, {}, loadMapOrLevel);
    if (!content) return;
    if (auto* level = std::get_if<LoadedLevel>(&*content)) return void(openLoaded(std::move(*level), path, {}));
    // The map is read again, because it may have been saved while the dialog was open.
    if (const auto choices = showImportDialog(m_window, std::get<Map>(std::move(*content)), {})) open(path, {*choices});
}

std::optional<ImportChoices> FileController::askHowToImport(const QString& path, const ImportChoices& choices)
{
    std::optional<Map> map = loadOrShowError(m_window, path, {choices}, loadMap);
    return map ? showImportDialog(m_window, std::move(*map), choices) : std::nullopt;
}

bool FileController::openLoaded(std::optional<LoadedLevel> loaded, const QString& path, const LoadOptions& options)
{
    const bool wasModified = m_document.isModified();
    if (!loaded || !mayDiscard()) return false;
    // The file is read again, because the user may just have saved over it.
    if (wasModified && !m_document.isModified()) loaded = load(path, options);
    if (!loaded) return false;
    const QFileInfo file(path);
    m_options = options;
    const bool isRun = !loaded->level.recording.empty();
    if (isRun)
        loaded->notes.push_back({.cause = "this is a saved run. It plays itself to frame " +
                                          std::to_string(loaded->level.recording.back().after) +
                                          ", unless you edit it"});
    const Origin origin{file.fileName(), file.absoluteFilePath(), loaded->imported() || isRun};
    // Opening a map may change the workspace, and with it this setting.
    const bool plays = m_playOnOpen;
    adopt(std::move(*loaded), origin);
    noteRecent(file.absoluteFilePath());
    m_playback.setPlaying(plays);
    const QString keys = m_document.setup().weapons.empty()
                             ? tr("Arrows or WASD move the player, P plays and pauses, and H plays from the pointer.")
                             : tr("Arrows or WASD move the player, Space fires, P plays and pauses.");
    m_messages.show(m_document.level().firstPlayer() != nullptr ? keys : QString());
    return true;
}

bool FileController::openLevelOfMap(const std::string& name)
{
    const std::optional<MapLink> link = m_document.setup().link;
    if (!link) return false;
    ImportChoices choices = link->choices;
    const bool isInSameFile = std::ranges::count(m_levelNames, name) > 0 || link->path().extension() == ".ldtk";
    choices.level = isInSameFile ? name : "";
    choices.start.reset();
    // The named solid layers are dropped, because another level of the map may have nothing on them.
    std::erase_if(choices.solid, [](const std::string& layer) { return layer != "*"; });
    // A game is seen the same way in all its levels, and a level with no start gives little to guess from.
    if (const LevelObject* player = m_document.level().firstPlayer())
        choices.view = player->behaviour.kind == BehaviourKind::PlatformPlayer ? MapView::Side : MapView::Top;
    return open(qPath(isInSameFile ? link->path() : resolveBeside(link->path(), name)), {choices});
}

QStringList FileController::recent()
{
    return QSettings().value(recentKey).toStringList();
}

void FileController::noteRecent(const QString& path)
{
    constexpr qsizetype most = 10;
    if (isInCache(path)) return;
    QStringList paths = recent();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentKey, paths.mid(0, most));
}

void FileController::forgetRecent()
{
    QSettings().remove(recentKey);
}

QString FileController::suggestedPath(const QString& ending) const
{
    const Origin& origin = m_document.origin();
    const QString beside = origin.path.isEmpty() || isInCache(origin.path) ? recent().value(0) : origin.path;
    const QDir folder = beside.isEmpty() ? QDir::current() : QFileInfo(beside).dir();
    return folder.filePath(QFileInfo(origin.name).completeBaseName() +
                           (origin.imported && ending == ".json" ? "-level" : "") + ending);
}

std::optional<LoadedLevel> FileController::load(const QString& path, const LoadOptions& options)
{
    return loadOrShowError(m_window, path, options, loadLevel);
}

void FileController::adopt(LoadedLevel loaded, const Origin& origin)
{
    m_playback.setPlaying(false);
    m_loader.open(std::move(loaded.level), origin);
    finishOpening(loaded, origin);
}

void FileController::finishOpening(const LoadedLevel& loaded, const Origin& origin)
{
    m_levelNames = loaded.levelNames;
    m_watcher.watch(origin.path);
    m_banners.withdraw(Banners::Topic::Disk);
    m_banners.withdraw(Banners::Topic::Simulation);
    showNotes(loaded.notes);
    Q_EMIT opened(loaded.isMap() ? &loaded : nullptr);
}

void FileController::showNotes(const std::vector<Diagnostic>& notes)
{
    m_banners.withdraw(Banners::Topic::Notes);
    if (notes.empty()) return;
    QStringList lines;
    for (const Diagnostic& note : notes) lines << qs(Diagnostic{{}, note.place, note.cause}.text());
    const QString name = m_document.origin().name;
    const auto showAll = [this, lines, name] {
        PlainMessage(&m_window, QMessageBox::Information, name, "• " + lines.join("\n\n• ")).exec();
    };
    if (notes.size() == 1) return m_banners.post(Banners::Topic::Notes, name + ": " + lines.front());
    m_banners.post(Banners::Topic::Notes,
                   tr("%1 opened with %2 notes about what was guessed or skipped.").arg(name).arg(notes.size()),
                   {{tr("Read them"), showAll}});
}

void FileController::handleDiskChange()
{
    // `MapReloader` handles changes to an imported map, and keeps what the user has added to the level.
    const std::optional<MapLink>& link = m_document.setup().link;
    if (link && QFileInfo(qPath(link->path())) == QFileInfo(m_document.origin().path)) return;
    const auto reload = [this] { open(QString(m_document.origin().path), LoadOptions(m_options)); };
    m_banners.post(Banners::Topic::Disk, tr("%1 has changed on disk.").arg(m_document.origin().name),
                   {{tr("Reload"), reload, false}});
}

}  // namespace broadscope::ui
