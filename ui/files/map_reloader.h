#pragma once

#include "ui/files/file_controller.h"

#include <QMenu>

#include <deque>

namespace broadscope::ui {

/// Keeps an imported level in step with its map: shows its art, and reads it again when its editor saves it.
class MapReloader : public QObject {
    Q_OBJECT

public:
    MapReloader(Document& document, StatusMessages& messages, FileController& files, Banners& banners, QWidget& window);

    void addControls(QMenu& menu);

private:
    void takeOpened(const LoadedLevel* fromMap);
    void follow(const LoadedLevel* fromMap);
    [[nodiscard]] std::optional<LoadedLevel> read(const ImportChoices& choices);
    void reload(const ImportChoices& choices);
    void reloadAsItWas();
    void changeSettings();

    Document& m_document;
    StatusMessages& m_messages;
    FileController& m_files;
    Banners& m_banners;
    QWidget& m_window;
    std::deque<DiskWatcher> m_watchers;
    QTimer m_due;
};

}  // namespace broadscope::ui
