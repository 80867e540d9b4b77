#pragma once

#include "ui/panels/timeline/time_axis.h"
#include "ui/state/state_fwd.h"
#include "ui/theme/theme.h"

#include <QWidget>

namespace broadscope::ui {

/// Anything laid out along the run's frames. A click or a drag goes to a frame, the wheel zooms, and Shift-drag marks a
/// range to loop. It draws the cursor, the loop, the findings and the unaudited frames over what its subclass draws.
class TimeView : public QWidget {
    Q_OBJECT

public:
    TimeView(Playback& playback, Navigator& navigator, StatusMessages& messages);

    [[nodiscard]] const TimeAxis& axis() const { return m_axis; }

protected:
    static constexpr int markHeight = 9;

    [[nodiscard]] Playback& playback() const { return m_playback; }

    /// The room for labels, left of the axis.
    [[nodiscard]] virtual int gutter() const = 0;
    virtual void paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme) = 0;
    /// The top of what a gap in a trace is to cover.
    [[nodiscard]] virtual int contentTop() const { return 0; }
    [[nodiscard]] virtual QString tipAt(QPoint point, const RunSummary& summary) const;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] const Finding* markAt(QPoint point, const RunSummary& summary) const;
    void paintMarks(QPainter& painter, const RunSummary& summary, const Theme& theme) const;
    void paintGameMarks(QPainter& painter, const RunSummary& summary, const Theme& theme) const;
    void takeFrame();

    Playback& m_playback;
    Navigator& m_navigator;
    StatusMessages& m_messages;
    TimeAxis m_axis;
    std::optional<FrameNumber> m_loopFrom;
    std::optional<double> m_panFrom;
    bool m_scrubbing = false;
};

}  // namespace broadscope::ui
