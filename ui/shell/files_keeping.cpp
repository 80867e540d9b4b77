#include "core/course/lesson_file.h"
#include "core/formats/native/level_writer.h"
#include "ui/document/saving.h"
#include "ui/shell/files.h"
#include "ui/shell/trace_saving.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"

#include <QFileDialog>
#include <QPushButton>

/// The half of `Files` that keeps work: saving it, asking before it is given up, and recovering it.

namespace broadscope::ui {

bool Files::save()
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

bool Files::saveAs()
{
    if (m_session.trace()) return saveAsTrace(m_session, *this, m_window);
    finishTyping();
    const QString path = askWhereToSave(tr("Save as"), ".json");
    return !path.isEmpty() && saveTo(path);
}

QString Files::saveCopy(const Level& level, const QString& title, const QString& ending)
{
    QString path = askWhereToSave(title, ending);
    const auto error = path.isEmpty() ? std::nullopt : saveAtomically(path, writeLevelFor(level, stdPath(path)));
    if (!error) return path;
    showError(&m_window, tr("Not saved"), qs(error->text()));
    return {};
}

QString Files::askWhereToSave(const QString& title, const QString& ending)
{
    QFileDialog dialog(&m_window, title, suggestedPath(ending), tr("Levels (*.json);;All files (*)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    if (dialog.exec() != QDialog::Accepted) return {};
    QString path = dialog.selectedFiles().value(0);
    const std::filesystem::path file = stdPath(path);
    if (!checkOverwrite({.path = file, .kind = FileKind::Level, .confirmed = true})) return path;
    showError(
        &m_window, tr("Not saved"),
        tr("%1 is a trace, a lesson or another editor's map, and a level is never saved over one. Choose another name.")
            .arg(path));
    return {};
}

bool Files::mayDiscard()
{
    finishTyping();
    if (!m_document.isModified() && !m_session.hasUnsavedCapture()) return true;
    QString text = m_document.origin().imported ? tr("Save your changes as a new level? %1 itself is never written to.")
                                                : tr("Save the changes to %1?");
    if (m_session.isLive()) text = tr("%1 has frames that are not saved. Save them as a trace?");
    PlainMessage question(&m_window, QMessageBox::Question, tr("Unsaved changes"), text.arg(m_document.origin().name),
                          QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool Files::saveTo(const QString& path)
{
    if (const auto error = saveAtomically(path, writeLevelFor(m_session.level(), stdPath(path)))) {
        showError(&m_window, tr("Not saved"),
                  tr("%1\n\nAny earlier file is as it was, and your changes are still open.").arg(qs(error->text())));
        return false;
    }
    m_options = {};
    m_levelNames.clear();
    m_document.markSaved(path);
    m_watcher.watch(path);
    m_banners.withdraw(Banners::Topic::Disk);
    noteRecent(path);
    Q_EMIT m_session.said(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    return true;
}

void Files::offerRecovery()
{
    const std::vector<std::shared_ptr<Orphan>> orphans = Orphan::findAll();
    if (orphans.empty()) return;
    const std::shared_ptr<Orphan>& orphan = orphans.front();
    const QString when = QLocale().toString(orphan->savedAt(), QLocale::ShortFormat);
    const auto discard = [this, orphan] {
        orphan->discard();
        offerRecovery();
    };
    m_banners.post(Banners::Topic::Recovery,
                   tr("Broadscope did not close properly, but kept your unsaved changes to %1 from %2.")
                       .arg(orphan->origin().name, when),
                   {{tr("Recover"), [this, orphan] { recover(*orphan); }, false}, {tr("Discard"), discard}});
}

void Files::recover(Orphan& orphan)
{
    std::optional<LoadedLevel> loaded = load(orphan.levelFile(), {});
    if (!loaded || !mayDiscard()) return;
    adopt({std::move(loaded->level)}, orphan.origin());
    m_document.markModified();
    // The old copy goes only once there is a new one.
    if (m_recovery.saveNow()) orphan.discard();
    m_banners.withdraw(Banners::Topic::Recovery);
    offerRecovery();
}

}  // namespace broadscope::ui
