#pragma once

#include "core/formats/load_level.h"
#include "ui/document/demos.h"
#include "ui/document/disk_watcher.h"
#include "ui/document/recovery.h"
#include "ui/state/state_fwd.h"
#include "ui/widgets/banners.h"

namespace broadscope::ui {

struct TraceSource;

/// Opens and saves the level, and sees to it that no work is lost on the way.
class FileController : public QObject {
    Q_OBJECT

public:
    FileController(Document& document, Playback& playback, SourceLoader& loader, StatusMessages& messages,
                   Banners& banners, QWidget& window);

    /// Each asks before unsaved work is given up, and leaves the open level alone if it fails.
    void startNew();
    void openDemo(const Demo& demo);
    void chooseAndOpen();
    bool open(const QString& path, const LoadOptions& options = {});

    /// One that has been made, and is in no file yet.
    bool openUnsaved(Level level, const QString& name);
    bool openScratch(Level level, const QString& name);
    /// What `open` hands a lesson file to.
    void setLessonOpener(std::function<bool(const QString&)> opener) { m_openLesson = std::move(opener); }
    /// Without asking.
    void adoptTrace(std::shared_ptr<const TraceSource> trace, const Origin& origin);
    /// As `open`, but for a map it first asks how to import it.
    void openAsking(const QString& path);
    [[nodiscard]] std::optional<ImportChoices> askHowToImport(const QString& path, const ImportChoices& choices);

    void setPlayOnOpen(bool on) { m_playOnOpen = on; }

    /// The levels of the open map, if it has several.
    [[nodiscard]] const std::vector<std::string>& levelNames() const { return m_levelNames; }
    void openLevelOfMap(const std::string& name);

    bool save();
    bool saveAs();

    /// Asks where, and saves a level that is not the open one. Returns the path, or nothing if it was not saved.
    QString saveCopy(const Level& level, const QString& title, const QString& ending);

    /// Whether the open level may be closed, after asking and perhaps saving.
    bool mayDiscard();

    void offerRecovery();
    void showNotes(const std::vector<Diagnostic>& notes);

    /// Newest first.
    [[nodiscard]] static QStringList recent();
    static void noteRecent(const QString& path);
    static void forgetRecent();

    /// Where a file dialog should start, with this name filled in.
    [[nodiscard]] QString suggestedPath(const QString& ending) const;

Q_SIGNALS:
    /// `fromMap` is null unless it is a map that was opened. Its level has gone to the document.
    void opened(const broadscope::LoadedLevel* fromMap);

private:
    std::optional<LoadedLevel> load(const QString& path, const LoadOptions& options);
    bool take(std::optional<LoadedLevel> loaded, const QString& path, const LoadOptions& options);
    bool openTrace(const QString& path);
    void adopt(LoadedLevel loaded, const Origin& origin);
    void settleOn(const LoadedLevel& loaded, const Origin& origin);
    [[nodiscard]] QString askWhereToSave(const QString& title, const QString& ending);
    bool saveTo(const QString& path);
    void recover(RecoveryFile& copy);
    void noticeChange();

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
