#pragma once

#include "ui/playback/session.h"
#include "ui/theme/share_bar.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>

namespace broadscope::ui {

/// The funnel: how many overlap tests each filter leaves, with the filters' switches beside their stages.
class WorkPanel : public QWidget {
    Q_OBJECT

public:
    explicit WorkPanel(Session& session);

    /// While a lesson waits for a prediction that the counts would give away.
    void setCountsHidden(bool hidden);

private:
    struct Stage {
        Count Funnel::*count = nullptr;
        QWidget* name = nullptr;
        ShareBar* bar = nullptr;
        QLabel* figure = nullptr;
    };

    struct Switch {
        bool Filters::*filter = nullptr;
        QCheckBox* box = nullptr;
    };

    QCheckBox* makeSwitch(const QString& name, bool Filters::*filter);
    void addStage(QWidget* name, Count Funnel::*count, const QString& tip);
    void showSwitches();
    void showNoFigures();
    void showFigures();

    Session& m_session;
    QGridLayout* m_grid;
    std::vector<Stage> m_stages;
    std::vector<Switch> m_switches;
    QLabel* m_tested;
    QLabel* m_visited;
    QLabel* m_nodes;
    QLabel* m_pcls;
    bool m_countsHidden = false;
};

}  // namespace broadscope::ui
