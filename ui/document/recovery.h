#pragma once

#include "core/base/diagnostic.h"
#include "ui/document/document.h"
#include "ui/jobs/background_job.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

#include <memory>

namespace broadscope::ui {

/// Refers to unsaved work left by a Broadscope that did not close properly. It locks the file, so that no other window
/// offers it.
class RecoveryFile {
public:
    /// Returns every recovery file that no other window holds, newest first.
    static std::vector<std::shared_ptr<RecoveryFile>> findAll();

    explicit RecoveryFile(const QString& stem);

    [[nodiscard]] QString levelFile() const { return m_stem + ".json"; }
    [[nodiscard]] QDateTime savedAt() const;
    [[nodiscard]] Origin origin() const;
    void discard();

private:
    QString m_stem;
    QLockFile m_lock;
};

/// Autosaves unsaved work to a recovery file every few seconds, and deletes that file when there is none.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Document& document);
    /// Deletes the recovery file, because a normal exit means that the work was saved or discarded.
    ~Recovery() override;

    /// Writes the copy and waits for it. Returns false if that failed.
    bool saveNow();

Q_SIGNALS:
    void failed(const QString& why);

private:
    void schedule();
    void save();
    void reportFailure(const QString& why);
    void remove();

    Document& m_document;
    QString m_stem;
    QLockFile m_lock;
    QTimer m_timer;
    BackgroundJob m_job;
    bool m_failing = false;
};

}  // namespace broadscope::ui
