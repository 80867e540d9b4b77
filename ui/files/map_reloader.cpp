#include "ui/files/map_reloader.h"

#include "core/base/text.h"
#include "core/formats/map/level_from_map.h"
#include "core/level/edits/reimport.h"
#include "ui/document/document.h"
#include "ui/jobs/progress_dialog.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QApplication>

namespace broadscope::ui {

MapReloader::MapReloader(Document& document, StatusMessages& messages, FileController& files, Banners& banners,
                         QWidget& window)
    : m_document(document), m_messages(messages), m_files(files), m_banners(banners), m_window(window)
{
    connect(&files, &FileController::opened, this, &MapReloader::handleOpened);
    m_reloadTimer.setSingleShot(true);
    m_reloadTimer.setInterval(std::chrono::milliseconds(100));
    connect(&m_reloadTimer, &QTimer::timeout, this, [this] {
        // The reload waits until any drag has ended and any dialog has closed.
        const bool busy = QApplication::activeModalWidget() != nullptr || QApplication::mouseButtons() != Qt::NoButton;
        busy ? m_reloadTimer.start() : reloadWithSameChoices();
    });
}

void MapReloader::addControls(QMenu& menu)
{
    QAction* settings =
        addCommand(menu, tr("&Import settings…"), {QKeySequence("Ctrl+I")}, [this] { changeSettings(); });
    QAction* again = addCommand(menu, tr("&Reload the map"), {}, [this] { reloadWithSameChoices(); });
    connect(&m_document, &Document::setupChanged, this, [this, settings, again] {
        settings->setEnabled(m_document.setup().link.has_value());
        again->setEnabled(m_document.setup().link.has_value());
    });
}

void MapReloader::handleOpened(const LoadedLevel* fromMap)
{
    m_banners.withdraw(Banners::Topic::Map);
    watchMap(fromMap);
    const std::optional<MapLink> link = m_document.setup().link;
    if (fromMap != nullptr || !link) return;
    const std::optional<LoadedLevel> fresh = read(link->choices);
    if (!fresh) return;
    watchMap(&*fresh);
    if (fresh->level.setup.link.value().fingerprint == link->fingerprint) return;
    m_banners.post(Banners::Topic::Map, tr("%1 has changed since it was imported.").arg(qs(link->file)),
                   {{tr("Reload the map"), [this] { reloadWithSameChoices(); }}});
}

void MapReloader::watchMap(const LoadedLevel* fromMap)
{
    // The system limits how many files may be watched. The map itself is first in the list, so it is always watched.
    constexpr std::size_t mostWatched = 24;
    m_reloadTimer.stop();
    m_watchers.clear();
    m_document.setArt(fromMap != nullptr ? fromMap->art : nullptr);
    for (std::size_t i = 0; fromMap != nullptr && i < std::min(mostWatched, fromMap->mapFiles.size()); ++i) {
        DiskWatcher& watcher = m_watchers.emplace_back();
        watcher.watch(qPath(fromMap->mapFiles[i]));
        connect(&watcher, &DiskWatcher::changed, &m_reloadTimer, qOverload<>(&QTimer::start));
    }
}

std::optional<LoadedLevel> MapReloader::read(const ImportChoices& choices)
{
    const std::filesystem::path path = m_document.setup().link.value().path();
    auto loaded = runWithProgressDialog(&m_window, tr("Reading %1").arg(qPath(path.filename())),
                                        [path, choices](const Progress& /*progress*/) -> Result<LoadedLevel> {
                                            std::error_code unknown;
                                            if (std::filesystem::is_other(path, unknown))
                                                return Diagnostic{path.string(), {}, "is not an ordinary file"};
                                            const Result<Map> map = loadMap(path, {choices});
                                            return map ? levelFromMap(*map, choices) : map.error();
                                        });
    if (loaded && *loaded) return std::move(**loaded);
    if (loaded)
        m_banners.post(
            Banners::Topic::Map,
            tr("The level was not updated, because its map cannot be read. %1").arg(qs(loaded->error().text())));
    return std::nullopt;
}

void MapReloader::reload(const ImportChoices& choices)
{
    const std::optional<LoadedLevel> fresh = read(choices);
    if (!fresh) return;
    Result<Edit> edit = reimport(m_document.level(), fresh->level);
    if (!edit)
        return m_banners.post(Banners::Topic::Map, tr("The map was not reloaded: %1.").arg(qs(edit.error().cause)));
    Document& document = m_document;
    const bool holdsOnlyTheMap = document.origin().imported && !document.isModified();
    const std::size_t changed = edit->objects.size();
    document.edit(tr("Reload the map"), std::move(*edit));
    if (holdsOnlyTheMap) document.undoStack().setClean();
    m_banners.withdraw(Banners::Topic::Map);
    watchMap(&*fresh);
    m_messages.show(tr("Reloaded %1: %2 changed. Undo reverts this.")
                        .arg(qPath(fresh->mapFiles.front().filename()), qs(counted(changed, "object"))));
}

void MapReloader::reloadWithSameChoices()
{
    if (m_document.setup().link) reload(ImportChoices(m_document.setup().link->choices));
}

void MapReloader::changeSettings()
{
    const MapLink link = m_document.setup().link.value();
    if (const auto choices = m_files.askHowToImport(qPath(link.path()), link.choices)) reload(*choices);
}

}  // namespace broadscope::ui
