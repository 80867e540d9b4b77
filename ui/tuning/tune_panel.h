#pragma once

#include "ui/state/state_fwd.h"
#include "ui/theme/number_field.h"
#include "ui/tuning/cost_plot.h"
#include "ui/tuning/tune_job.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeWidget>

namespace broadscope::ui {

/// Reruns the open level over many settings, shows what each cost, and applies the best.
class TunePanel : public QWidget {
    Q_OBJECT

public:
    TunePanel(Document& document, Playback& playback, SourceLoader& loader);

    /// Starts tuning, unless it is already running or its results are up to date.
    void runIfStale();
    void cancel();

Q_SIGNALS:
    void compareRequested(const broadscope::BroadPhaseSettings& one, const broadscope::BroadPhaseSettings& other);
    void exportRequested(const std::string& csv);

private:
    QLayout* makeControls();
    QLayout* makeAdviceColumn();
    QLayout* makeTableColumn();
    void run();
    void showTuning(std::shared_ptr<const Tuning> tuning);
    void fillTable();
    void apply();
    void compare();
    void showState(const QString& note = {});

    Document& m_document;
    Playback& m_playback;
    SourceLoader& m_loader;
    TuneJob m_job;
    std::shared_ptr<const Tuning> m_tuning;
    bool m_stale = false;
    NumberField* m_frames;
    QPushButton* m_run = new QPushButton;
    QProgressBar* m_progress = new QProgressBar;
    QLabel* m_note;
    QLabel* m_advice;
    QPushButton* m_apply = new QPushButton(tr("Apply"));
    QPushButton* m_compare = new QPushButton(tr("Show side by side"));
    QPushButton* m_export = new QPushButton(tr("Export CSV…"));
    CostPlot* m_plot = new CostPlot;
    QTreeWidget* m_table = new QTreeWidget;
};

}  // namespace broadscope::ui
