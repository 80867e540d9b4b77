#pragma once

#include "ui/files/file_controller.h"

#include <QMenu>

#include <deque>

namespace broadscope::ui {

/// Keeps an imported level up to date with its map. It loads the map's tiles, and reloads the map when the file
/// changes.
class MapReloader : public QObject {
    Q_OBJECT

public:
    MapReloader(Document& document, StatusMessages& messages, FileController& files, Banners& banners, QWidget& window);

    void addControls(QMenu& menu);

private:
    void handleOpened(const LoadedLevel* fromMap);
    void watchMap(const LoadedLevel* fromMap);
    [[nodiscard]] std::optional<LoadedLevel> read(const ImportChoices& choices);
    void reload(const ImportChoices& choices);
    void reloadWithSameChoices();
    void changeSettings();

    Document& m_document;
    StatusMessages& m_messages;
    FileController& m_files;
    Banners& m_banners;
    QWidget& m_window;
    std::deque<DiskWatcher> m_watchers;
    QTimer m_reloadTimer;
};

}  // namespace broadscope::ui
