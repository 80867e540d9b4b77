#include "core/formats/native/level_writer.h"
#include "ui/document/document.h"
#include "ui/document/saving.h"
#include "ui/files/file_controller.h"
#include "ui/files/trace_saving.h"
#include "ui/playback/playback.h"
#include "ui/state/source_loader.h"
#include "ui/state/status_messages.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"

#include <QFileDialog>
#include <QPushButton>

/// This half of `FileController` saves work, asks before discarding it, and recovers it after a crash.

namespace broadscope::ui {
namespace {

std::optional<Diagnostic> saveLevelFile(const Level& level, const QString& path)
{
    return saveFile({.path = stdPath(path), .kind = fileKindOf(level), .confirmed = true},
                    writeLevelFor(level, stdPath(path)));
}

}  // namespace

bool FileController::save()
{
    finishTyping();
    const Origin& origin = m_document.origin();
    if (origin.path.isEmpty() || origin.imported) return saveAs();
    if (m_watcher.differs()) {
        PlainMessage question(
            &m_window, QMessageBox::Warning, tr("Changed on disk"),
            tr("%1 has been changed by another program. Saving will replace those changes.").arg(origin.name),
            QMessageBox::Cancel);
        const QPushButton* replace = question.addButton(tr("Replace"), QMessageBox::DestructiveRole);
        const QPushButton* elsewhere = question.addButton(tr("Save as…"), QMessageBox::AcceptRole);
        question.exec();
        if (question.clickedButton() != replace) return question.clickedButton() == elsewhere && saveAs();
    }
    return saveTo(origin.path);
}

bool FileController::saveAs()
{
    if (!m_playback.source().can.edit) return saveAsTrace(m_playback, m_loader, m_messages, *this, m_window);
    finishTyping();
    const QString path = askWhereToSave(tr("Save as"), ".json");
    return !path.isEmpty() && saveTo(path);
}

QString FileController::saveCopy(const Level& level, const QString& title, const QString& ending)
{
    QString path = askWhereToSave(title, ending);
    const auto error = path.isEmpty() ? std::nullopt : saveLevelFile(level, path);
    if (!error) return path;
    showError(&m_window, tr("Not saved"), qs(error->text()));
    return {};
}

QString FileController::askWhereToSave(const QString& title, const QString& ending)
{
    QFileDialog dialog(&m_window, title, suggestedPath(ending), tr("Levels (*.json);;All files (*)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool FileController::mayDiscard()
{
    finishTyping();
    if (!m_document.isModified() && !m_loader.hasUnsavedCapture()) return true;
    QString text = m_document.origin().imported ? tr("Save your changes as a new level? %1 itself is never written to.")
                                                : tr("Save the changes to %1?");
    if (m_playback.source().can.goLive) text = tr("%1 has frames that are not saved. Save them as a trace?");
    PlainMessage question(&m_window, QMessageBox::Question, tr("Unsaved changes"), text.arg(m_document.origin().name),
                          QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileController::saveTo(const QString& path)
{
    if (const auto error = saveLevelFile(m_document.level(), path)) {
        showError(&m_window, tr("Not saved"),
                  tr("%1\n\nNo existing file was changed, and your changes are still open.").arg(qs(error->text())));
        return false;
    }
    m_options = {};
    m_levelNames.clear();
    m_document.markSaved(path);
    m_watcher.watch(path);
    m_banners.withdraw(Banners::Topic::Disk);
    noteRecent(path);
    m_messages.show(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    return true;
}

void FileController::offerRecovery()
{
    const std::vector<std::shared_ptr<RecoveryFile>> copies = RecoveryFile::findAll();
    if (copies.empty()) return;
    const std::shared_ptr<RecoveryFile>& copy = copies.front();
    const QString when = QLocale().toString(copy->savedAt(), QLocale::ShortFormat);
    const auto discard = [this, copy] {
        copy->discard();
        offerRecovery();
    };
    m_banners.post(Banners::Topic::Recovery,
                   tr("Broadscope did not close properly, but kept your unsaved changes to %1 from %2.")
                       .arg(copy->origin().name, when),
                   {{tr("Recover"), [this, copy] { recover(*copy); }, false}, {tr("Discard"), discard}});
}

void FileController::recover(RecoveryFile& copy)
{
    std::optional<LoadedLevel> loaded = load(copy.levelFile(), {});
    if (!loaded || !mayDiscard()) return;
    adopt({std::move(loaded->level)}, copy.origin());
    m_document.markModified();
    // The old recovery file is deleted only once a new one has been written.
    if (m_recovery.saveNow()) copy.discard();
    m_banners.withdraw(Banners::Topic::Recovery);
    offerRecovery();
}

}  // namespace broadscope::ui
