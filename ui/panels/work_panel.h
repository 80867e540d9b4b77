#pragma once

#include "core/broadphase/funnel.h"
#include "core/frame/frame_fwd.h"
#include "ui/state/state_fwd.h"
#include "ui/theme/share_bar.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>

#include <functional>

namespace broadscope::ui {

class Dock;

/// Shows how many overlap tests remain after each filter, with a checkbox for each filter.
class WorkPanel : public QWidget {
    Q_OBJECT

public:
    WorkPanel(Dock& dock, Document& document, Playback& playback, Spoilers& spoilers);

private:
    struct Stage {
        std::function<Count(const Frame&)> count;
        QWidget* name = nullptr;
        ShareBar* bar = nullptr;
        QLabel* figure = nullptr;
    };

    struct Switch {
        bool Filters::*filter = nullptr;
        QCheckBox* box = nullptr;
    };

    QCheckBox* makeSwitch(const QString& name, const QString& fullName, bool Filters::*filter);
    void addStage(QWidget* name, Count Funnel::*count, const QString& tip);
    void addStage(QWidget* name, std::function<Count(const Frame&)> count, const QString& tip);
    void showLastStages(bool hasShapes);
    void showSwitches();
    void hideCounts();
    void showCounts();

    Document& m_document;
    Playback& m_playback;
    Spoilers& m_spoilers;
    QGridLayout* m_grid;
    std::vector<Stage> m_stages;
    std::vector<Switch> m_switches;
    QLabel* m_tested;
    QLabel* m_visited;
    QLabel* m_nodes;
    QLabel* m_pcls;
};

}  // namespace broadscope::ui
