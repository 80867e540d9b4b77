#pragma once

#include "ui/state/state_fwd.h"
#include "ui/tuning/compared_side.h"

#include <QPushButton>
#include <QSlider>

namespace broadscope::ui {

/// Runs the open level twice, with different settings. Neither side shows a frame until both have reached it.
class Comparison : public QWidget {
    Q_OBJECT

public:
    Comparison(Document& document, SourceLoader& loader);

    /// Sets each side's settings, and plays both from frame 0.
    void compare(const BroadPhaseSettings& left, const BroadPhaseSettings& right);

    [[nodiscard]] const std::array<ComparedSide*, 2>& sides() const { return m_sides; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] bool bothHaveWanted() const;
    void restart();
    void setPlaying(bool playing);
    void advance();
    void seek(FrameNumber number);
    void handleNewFrames();

    Document& m_document;
    SourceLoader& m_loader;
    SharedView m_view;
    std::array<ComparedSide*, 2> m_sides;
    FrameNumber m_wanted = 0;
    bool m_chosen = false;
    QTimer m_clock;
    QPushButton* m_play = new QPushButton;
    QSlider* m_slider = new QSlider(Qt::Horizontal);
    QLabel* m_status;
};

}  // namespace broadscope::ui
