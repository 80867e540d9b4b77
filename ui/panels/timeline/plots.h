#pragma once

#include "ui/panels/timeline/time_view.h"

#include <QCoreApplication>

namespace broadscope::ui {

class Dock;

/// Plots the run's counters and timings against the frame number.
class Timeline : public TimeView {
    Q_DECLARE_TR_FUNCTIONS(Timeline)

public:
    Timeline(Dock& dock, Playback& playback, Navigator& navigator, StatusMessages& messages);

    [[nodiscard]] QSize sizeHint() const override { return {600, 150}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {200, 6 * fontMetrics().height() + markHeight}; }

protected:
    [[nodiscard]] int gutter() const override;
    void paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme) override;
    [[nodiscard]] QString tipAt(QPoint point, const RunSummary& summary) const override;

private:
    [[nodiscard]] QRectF rowRect(int row) const;

    int m_rows = 1;  ///< As last painted.
};

/// Shows a thin timeline under the canvas, for moving through the history.
class Scrubber : public TimeView {
    Q_DECLARE_TR_FUNCTIONS(Scrubber)

public:
    Scrubber(Playback& playback, Navigator& navigator, StatusMessages& messages);

protected:
    [[nodiscard]] int gutter() const override { return 8; }
    void paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme) override;
};

}  // namespace broadscope::ui
