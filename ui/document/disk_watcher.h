#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace broadscope::ui {

/// Reports when another program changes a file. It compares contents, so it ignores our own saves and a changed
/// timestamp.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    DiskWatcher();

    /// Watches a file, and takes its current content as the open version. An empty path watches nothing.
    void watch(const QString& path);

    /// Returns true if the file exists, and differs from the version that was opened or last saved.
    [[nodiscard]] bool differs() const;

Q_SIGNALS:
    void changed();
    void removed();

private:
    void checkFile();

    QFileSystemWatcher m_watcher;
    QTimer m_debounce;
    QString m_path;
    QByteArray m_opened;
    QByteArray m_reported;
};

}  // namespace broadscope::ui
