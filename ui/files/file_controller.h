#pragma once

#include "core/formats/load_level.h"
#include "ui/document/demos.h"
#include "ui/document/disk_watcher.h"
#include "ui/document/recovery.h"
#include "ui/state/state_fwd.h"
#include "ui/widgets/banners.h"

namespace broadscope::ui {

struct TraceSource;

/// Opens and saves levels and traces, and makes sure that no work is lost.
class FileController : public QObject {
    Q_OBJECT

public:
    FileController(Document& document, Playback& playback, SourceLoader& loader, StatusMessages& messages,
                   Banners& banners, QWidget& window);

    /// Opens a new level. Like every function here that opens something, it asks before discarding unsaved work, and
    /// keeps the open level if it fails.
    void startNew();
    void openDemo(const Demo& demo);
    void chooseAndOpen();
    bool open(const QString& path, const LoadOptions& options = {});

    /// Opens a level that has been generated, and is not in any file yet.
    bool openUnsaved(Level level, const QString& name);
    bool openScratch(Level level, const QString& name);
    /// Sets the function that `open` calls for a lesson file.
    void setLessonOpener(std::function<bool(const QString&)> opener) { m_openLesson = std::move(opener); }
    /// Opens a trace without asking about unsaved work.
    void adoptTrace(std::shared_ptr<const TraceSource> trace, const Origin& origin);
    /// Opens a file like `open`, but first shows the import dialog if the file is a map.
    void openAsking(const QString& path);
    [[nodiscard]] std::optional<ImportChoices> askHowToImport(const QString& path, const ImportChoices& choices);

    void setPlayOnOpen(bool on) { m_playOnOpen = on; }

    /// Returns the names of the levels in the open map, if it has several.
    [[nodiscard]] const std::vector<std::string>& levelNames() const { return m_levelNames; }

    /// Opens another level of the open map's project, or another map by its path from the open one, with the same
    /// choices.
    bool openLevelOfMap(const std::string& name);

    bool save();
    bool saveAs();

    /// Asks for a path, and saves a level other than the open one. Returns the path, or an empty string if nothing was
    /// saved.
    QString saveCopy(const Level& level, const QString& title, const QString& ending);

    /// Offers to save any unsaved work. Returns true if what is open may now be closed.
    bool mayDiscard();

    void offerRecovery();
    void showNotes(const std::vector<Diagnostic>& notes);

    /// Returns the recently opened files, newest first.
    [[nodiscard]] static QStringList recent();
    static void noteRecent(const QString& path);
    static void forgetRecent();

    /// Returns the path with which a file dialog should start: the level's name followed by `ending`.
    [[nodiscard]] QString suggestedPath(const QString& ending) const;

Q_SIGNALS:
    /// Emitted when something has been opened. `fromMap` is null unless that was a map. Its level has already been
    /// moved into the document.
    void opened(const broadscope::LoadedLevel* fromMap);

private:
    std::optional<LoadedLevel> load(const QString& path, const LoadOptions& options);
    bool openLoaded(std::optional<LoadedLevel> loaded, const QString& path, const LoadOptions& options);
    bool openTrace(const QString& path);
    void adopt(LoadedLevel loaded, const Origin& origin);
    void finishOpening(const LoadedLevel& loaded, const Origin& origin);
    [[nodiscard]] QString askWhereToSave(const QString& title, const QString& ending);
    bool saveTo(const QString& path);
    void recover(RecoveryFile& copy);
    void handleDiskChange();

    Document& m_document;
    Playback& m_playback;
    SourceLoader& m_loader;
    StatusMessages& m_messages;
    Banners& m_banners;
    QWidget& m_window;
    Recovery m_recovery;
    DiskWatcher m_watcher;
    std::function<bool(const QString&)> m_openLesson;
    LoadOptions m_options;
    std::vector<std::string> m_levelNames;
    bool m_playOnOpen = true;
};

}  // namespace broadscope::ui
