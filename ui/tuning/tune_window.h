#pragma once

#include "ui/files/file_controller.h"
#include "ui/tuning/comparison.h"
#include "ui/tuning/tune_panel.h"

#include <QDialog>
#include <QMenu>
#include <QTabWidget>
#include <QToolBar>

namespace broadscope::ui {

/// Holds the Tune and Side by side pages. They need more room than a dock has, so they get a window that is not modal.
class TuneWindow : public QDialog {
    Q_OBJECT

public:
    TuneWindow(QWidget& mainWindow, Document& document, Playback& playback, SourceLoader& loader, FileController& files,
               Banners& banners);

    void addControls(QMenu& menu, QToolBar& bar);

private:
    void present(QWidget& page);
    void startTuning();
    void exportCsv(const std::string& csv);
    void offerPacked();

    Document& m_document;
    Playback& m_playback;
    FileController& m_files;
    Banners& m_banners;
    QTabWidget* m_tabs = new QTabWidget;
    TunePanel* m_panel;
    Comparison* m_comparison;
    bool m_offered = false;
};

}  // namespace broadscope::ui
