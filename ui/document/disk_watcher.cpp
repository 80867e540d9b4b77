#include "ui/document/disk_watcher.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFile>
#include <QFileInfo>

#include <chrono>

namespace broadscope::ui {
namespace {

/// Returns a value that changes when the file does, or an empty one if there is no such file.
QByteArray fingerprintOf(const QString& path)
{
    // A trace can be too large to hash, so large files are compared by size and time.
    constexpr qint64 mostRead = qint64{64} << 20U;
    if (const QFileInfo info(path); info.size() > mostRead)
        return QByteArray::number(info.size()) + ' ' + QByteArray::number(info.lastModified().toMSecsSinceEpoch());
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Md5);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result()
                                                                                             : QByteArray();
}

}  // namespace

DiskWatcher::DiskWatcher()
{
    // Editors write in several steps, so wait for them to finish.
    m_debounce.setSingleShot(true);
    m_debounce.setInterval(std::chrono::milliseconds(200));
    connect(&m_debounce, &QTimer::timeout, this, &DiskWatcher::checkFile);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_debounce, qOverload<>(&QTimer::start));
    // QFileSystemWatcher forgets a file that is removed or replaced, so the folder is watched for its return.
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (m_watcher.files().isEmpty()) m_debounce.start();
    });
}

void DiskWatcher::watch(const QString& path)
{
    const QStringList watched = m_watcher.files() + m_watcher.directories();
    if (!watched.isEmpty()) m_watcher.removePaths(watched);
    m_debounce.stop();
    m_path = path;
    m_opened = m_reported = fingerprintOf(path);
    if (!m_opened.isEmpty()) m_watcher.addPaths({path, QFileInfo(path).absolutePath()});
}

bool DiskWatcher::differs() const
{
    const QByteArray now = fingerprintOf(m_path);
    return !now.isEmpty() && now != m_opened;
}

void DiskWatcher::checkFile()
{
    const QByteArray now = fingerprintOf(m_path);
    if (!now.isEmpty() && m_watcher.files().isEmpty()) m_watcher.addPath(m_path);
    if (now == m_reported) return;
    m_reported = now;
    if (now.isEmpty()) {
        Q_EMIT removed();
    } else if (now != m_opened) {
        Q_EMIT changed();
    }
}

}  // namespace broadscope::ui
