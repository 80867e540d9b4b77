#pragma once

#include "ui/panels/timeline/time_view.h"

namespace broadscope::ui {

class Dock;

/// The run's figures over time.
class Timeline : public TimeView {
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
};

/// A strip of the timeline that is always under the canvas.
class Scrubber : public TimeView {
public:
    Scrubber(Playback& playback, Navigator& navigator, StatusMessages& messages);

protected:
    [[nodiscard]] int gutter() const override { return 8; }
    void paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme) override;
};

}  // namespace broadscope::ui
