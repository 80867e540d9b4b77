#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace broadscope::ui {

/// Notices when another program changes one file. It goes by the content, so our own saves and a mere touch are silent.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    DiskWatcher();

    /// Takes the file as it is now to be the one that is open. An empty path watches nothing.
    void watch(const QString& path);

    /// Whether the file is there, and is not what was opened or last saved.
    [[nodiscard]] bool differs() const;

Q_SIGNALS:
    void changed();
    void removed();

private:
    void look();

    QFileSystemWatcher m_watcher;
    QTimer m_settling;
    QString m_path;
    QByteArray m_opened;
    QByteArray m_reported;
};

}  // namespace broadscope::ui
