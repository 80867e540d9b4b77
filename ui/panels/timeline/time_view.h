#pragma once

#include "ui/panels/timeline/time_axis.h"
#include "ui/state/state_fwd.h"
#include "ui/theme/theme.h"

#include <QWidget>

namespace broadscope::ui {

/// Serves as the base class of views whose x axis is the run's frames. Clicking or dragging goes to a frame, the wheel
/// zooms, and Shift-drag marks a range to loop. It draws the cursor, the loop, the findings and the unaudited frames on
/// top.
class TimeView : public QWidget {
    Q_OBJECT

public:
    TimeView(Playback& playback, Navigator& navigator, StatusMessages& messages);

    [[nodiscard]] const TimeAxis& axis() const { return m_axis; }

protected:
    static constexpr int markHeight = 9;

    [[nodiscard]] Playback& playback() const { return m_playback; }

    /// Returns the width of the label area to the left of the axis.
    [[nodiscard]] virtual int gutter() const = 0;
    virtual void paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme) = 0;
    /// Returns the y coordinate below which dropped frames are hatched.
    [[nodiscard]] virtual int contentTop() const { return 0; }
    /// Returns false if there is only a message, which the marks and the playhead must not cover.
    [[nodiscard]] virtual bool hasRows(const RunSummary& /*summary*/) const { return true; }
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
    void handleNewFrame();

    Playback& m_playback;
    Navigator& m_navigator;
    StatusMessages& m_messages;
    TimeAxis m_axis;
    std::optional<FrameNumber> m_loopFrom;
    std::optional<double> m_panFrom;
    bool m_scrubbing = false;
};

}  // namespace broadscope::ui
