#include "ui/document/recovery.h"

#include "core/formats/native/level_writer.h"
#include "ui/document/saving.h"
#include "ui/theme/wording.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace broadscope::ui {
namespace {

QString recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

void removeCopy(const QString& stem)
{
    QFile::remove(stem + ".json");
    QFile::remove(stem + ".origin");
}

std::optional<Diagnostic> writeCopy(const QString& stem, const Level& level, const Origin& origin)
{
    const QJsonObject note{{"name", origin.name}, {"path", origin.path}, {"imported", origin.imported}};
    if (auto error = saveAtomically(stem + ".origin", QJsonDocument(note).toJson().toStdString())) return error;
    return saveAtomically(stem + ".json", writeLevelFor(level, stdPath(stem + ".json")));
}

}  // namespace

std::vector<std::shared_ptr<Orphan>> Orphan::findAll()
{
    std::vector<std::shared_ptr<Orphan>> orphans;
    for (const QFileInfo& file : QDir(recoveryFolder()).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto orphan = std::make_shared<Orphan>(file.dir().filePath(file.completeBaseName()));
        if (orphan->m_lock.tryLock()) orphans.push_back(std::move(orphan));
    }
    return orphans;
}

Orphan::Orphan(const QString& stem) : m_stem(stem), m_lock(stem + ".lock")
{
    // A lock is stale when its process is gone, and never through age.
    m_lock.setStaleLockTime(0);
}

QDateTime Orphan::savedAt() const
{
    return QFileInfo(levelFile()).lastModified();
}

Origin Orphan::origin() const
{
    QFile file(m_stem + ".origin");
    const QJsonObject note =
        file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    return {note["name"].toString(QObject::tr("Untitled")), note["path"].toString(), note["imported"].toBool()};
}

void Orphan::discard()
{
    removeCopy(m_stem);
    m_lock.unlock();
}

Recovery::Recovery(Document& document)
    : m_document(document), m_stem(recoveryFolder() + '/' + QUuid::createUuid().toString(QUuid::Id128)),
      m_lock(m_stem + ".lock")
{
    m_lock.setStaleLockTime(0);
    m_timer.setSingleShot(true);
    m_timer.setInterval(std::chrono::seconds(2));
    m_collector.setInterval(std::chrono::milliseconds(100));
    connect(&m_timer, &QTimer::timeout, this, &Recovery::save);
    connect(&m_collector, &QTimer::timeout, this, [this] {
        if (m_writing.wait_for(std::chrono::seconds(0)) == std::future_status::ready) awaitWrite();
    });
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &Recovery::schedule);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &Recovery::schedule);
}

Recovery::~Recovery()
{
    blockSignals(true);
    remove();
}

bool Recovery::saveNow()
{
    save();
    return awaitWrite();
}

void Recovery::schedule()
{
    if (!m_document.isModified()) {
        remove();
    } else if (!m_timer.isActive()) {
        m_timer.start();
    }
}

/// On another thread, from a copy, so that a large level does not make editing stutter.
void Recovery::save()
{
    awaitWrite();
    QDir().mkpath(recoveryFolder());
    if (!m_lock.isLocked()) m_lock.tryLock();
    m_writing = std::async(std::launch::async, writeCopy, m_stem, m_document.level(), m_document.origin());
    m_collector.start();
}

bool Recovery::awaitWrite()
{
    m_collector.stop();
    if (!m_writing.valid()) return true;
    const std::optional<Diagnostic> error = m_writing.get();
    if (error && !m_failing) Q_EMIT failed(qs(error->text()));
    m_failing = error.has_value();
    return !m_failing;
}

void Recovery::remove()
{
    m_timer.stop();
    awaitWrite();
    removeCopy(m_stem);
    m_lock.unlock();
}

}  // namespace broadscope::ui
