#include "ui/document/disk_watcher.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFile>
#include <QFileInfo>

#include <chrono>

namespace broadscope::ui {
namespace {

/// Empty if there is no such file.
QByteArray fingerprintOf(const QString& path)
{
    // A trace can be far too long to read for this.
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
    m_settling.setSingleShot(true);
    m_settling.setInterval(std::chrono::milliseconds(200));
    connect(&m_settling, &QTimer::timeout, this, &DiskWatcher::look);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    // A file that is removed or replaced drops out of the watch, so its folder tells when it is back.
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (m_watcher.files().isEmpty()) m_settling.start();
    });
}

void DiskWatcher::watch(const QString& path)
{
    const QStringList watched = m_watcher.files() + m_watcher.directories();
    if (!watched.isEmpty()) m_watcher.removePaths(watched);
    m_settling.stop();
    m_path = path;
    m_opened = m_reported = fingerprintOf(path);
    if (!m_opened.isEmpty()) m_watcher.addPaths({path, QFileInfo(path).absolutePath()});
}

bool DiskWatcher::differs() const
{
    const QByteArray now = fingerprintOf(m_path);
    return !now.isEmpty() && now != m_opened;
}

void DiskWatcher::look()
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
