#include "ui/document/recovery.h"

#include "core/formats/native/level_writer.h"
#include "ui/document/document.h"
#include "ui/document/saving.h"
#include "ui/theme/file_content.h"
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
    if (auto error = saveFile({.path = stdPath(stem + ".origin"), .confirmed = true},
                              QJsonDocument(note).toJson().toStdString()))
        return error;
    const std::filesystem::path path = stdPath(stem + ".json");
    return saveFile({.path = path, .kind = fileKindOf(level), .confirmed = true}, writeLevelFor(level, path));
}

}  // namespace

std::vector<std::shared_ptr<RecoveryFile>> RecoveryFile::findAll()
{
    std::vector<std::shared_ptr<RecoveryFile>> copies;
    for (const QFileInfo& file : QDir(recoveryFolder()).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto copy = std::make_shared<RecoveryFile>(file.dir().filePath(file.completeBaseName()));
        if (copy->m_lock.tryLock()) copies.push_back(std::move(copy));
    }
    return copies;
}

RecoveryFile::RecoveryFile(const QString& stem) : m_stem(stem), m_lock(stem + ".lock")
{
    // A lock counts as stale only when its process has gone, however old it is.
    m_lock.setStaleLockTime(0);
}

QDateTime RecoveryFile::savedAt() const
{
    return QFileInfo(levelFile()).lastModified();
}

Origin RecoveryFile::origin() const
{
    const QJsonObject note = QJsonDocument::fromJson(contentAt(m_stem + ".origin").value_or(QByteArray())).object();
    return {note["name"].toString(QObject::tr("Untitled")), note["path"].toString(), note["imported"].toBool()};
}

void RecoveryFile::discard()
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
    connect(&m_timer, &QTimer::timeout, this, &Recovery::save);
    connect(&m_job, &BackgroundJob::failed, this, &Recovery::reportFailure);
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
    m_job.wait();
    return !m_failing;
}

void Recovery::schedule()
{
    if (!m_document.isModified()) {
        remove();
    } else if (!m_timer.isActive()) {
        m_timer.start();
    }
}

/// Writes a copy of the level on another thread, so that a large level does not make editing stutter.
void Recovery::save()
{
    m_job.wait();
    QDir().mkpath(recoveryFolder());
    if (!m_lock.isLocked()) m_lock.tryLock();
    m_job.run([stem = m_stem, level = m_document.level(),
               origin = m_document.origin()](const Progress& /*progress*/) { return writeCopy(stem, level, origin); },
              [this](const std::optional<Diagnostic>& error) {
                  if (error) return reportFailure(qs(error->text()));
                  m_failing = false;
              });
}

/// Reports only the first of several failures in a row.
void Recovery::reportFailure(const QString& why)
{
    if (!std::exchange(m_failing, true)) Q_EMIT failed(why);
}

void Recovery::remove()
{
    m_timer.stop();
    m_job.wait();
    removeCopy(m_stem);
    m_lock.unlock();
}

}  // namespace broadscope::ui
