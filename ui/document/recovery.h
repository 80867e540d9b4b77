#pragma once

#include "core/base/diagnostic.h"
#include "ui/document/document.h"
#include "ui/jobs/background_job.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

#include <memory>

namespace broadscope::ui {

/// Unsaved work left by a Broadscope that did not close properly. Holding one keeps other windows from offering it.
class RecoveryFile {
public:
    /// Newest first.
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

/// Keeps a copy of unsaved work, a few seconds old at most, for as long as there is any.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Document& document);
    /// Closing properly means that the work was saved or given up.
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
