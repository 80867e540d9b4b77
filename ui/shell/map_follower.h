#pragma once

#include "ui/shell/files.h"

#include <QMenu>

namespace broadscope::ui {

/// Keeps an imported level in step with its map: shows its art, and reads it again when its editor saves it.
class MapFollower : public QObject {
    Q_OBJECT

public:
    MapFollower(Session& session, Files& files, Banners& banners, QWidget& window);

    void addControls(QMenu& menu);

private:
    void takeOpened(const LoadedLevel* fromMap);
    void follow(const LoadedLevel* fromMap);
    [[nodiscard]] std::optional<LoadedLevel> read(const ImportChoices& choices);
    void reload(const ImportChoices& choices);
    void reloadAsItWas();
    void changeSettings();

    Session& m_session;
    Files& m_files;
    Banners& m_banners;
    QWidget& m_window;
    std::deque<DiskWatcher> m_watchers;
    QTimer m_due;
};

}  // namespace broadscope::ui
