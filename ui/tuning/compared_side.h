#pragma once

#include "ui/canvas/painting.h"
#include "ui/playback/playback.h"
#include "ui/theme/number_field.h"

#include <QComboBox>
#include <QLabel>

namespace broadscope::ui {

/// Holds the camera and the pointer position that both sides of a comparison share.
struct SharedView {
    Camera camera;
    std::optional<QPointF> pointer;
    bool movedByUser = false;
};

/// Shows one half of a comparison: its settings, a frame from its own run of the level, and that frame's work counts.
class ComparedSide : public QWidget {
    Q_OBJECT

public:
    ComparedSide(const QString& name, SharedView& view);

    [[nodiscard]] Playback& playback() { return m_playback; }
    [[nodiscard]] const BroadPhaseSettings& settings() const { return m_settings; }
    [[nodiscard]] const FramePtr& shown() const { return m_shown; }

    void setSettings(const BroadPhaseSettings& settings);
    void display(FramePtr frame);
    void redraw() { m_snapshot->update(); }

Q_SIGNALS:
    void settingsChosen();
    void viewChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintPicture();
    void choose();

    SharedView& m_view;
    BroadPhaseSettings m_settings;
    Playback m_playback;
    FramePtr m_shown;
    std::vector<Overlay> m_overlays;
    OffscreenBuffer m_buffer;
    QComboBox* m_strategy = new QComboBox;
    QComboBox* m_rung = new QComboBox;
    NumberField* m_nodeSize;
    QWidget* m_snapshot = new QWidget;
    QLabel* m_counts;
};

}  // namespace broadscope::ui
