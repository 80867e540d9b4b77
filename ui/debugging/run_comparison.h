#pragma once

#include "ui/state/run_copy.h"
#include "ui/state/state_fwd.h"
#include "ui/widgets/banners.h"

#include <QMenu>

namespace broadscope::ui {

class FileController;

/// Has a second trace or level drawn as a ghost, and finds the first frame on which it differs from the open one.
class RunComparison : public QObject {
    Q_OBJECT

public:
    RunComparison(const Document& document, Playback& playback, Navigator& navigator, const SourceLoader& loader,
                  const FileController& files, Banners& banners);

    void addControls(QMenu& menu);

private:
    void chooseSecondRun();
    void goToFirstDifference();
    void stop();
    void showBanner(const QString& outcome);

    Playback& m_playback;
    Navigator& m_navigator;
    const SourceLoader& m_loader;
    const FileController& m_files;
    Banners& m_banners;
    std::optional<RunCopy> m_second;
    QString m_name;
    QList<QAction*> m_whileComparing;
};

}  // namespace broadscope::ui
