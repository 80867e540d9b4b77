#pragma once

#include "core/history/run_summary.h"

namespace broadscope::ui {

/// Converts between frame numbers and pixel columns, with zoom.
class TimeAxis {
public:
    /// Sets the range of frames that exist, and the columns from `left` to `right` that show them.
    void fit(FrameRange held, double left, double right);

    [[nodiscard]] FrameRange shown() const { return m_shown; }
    [[nodiscard]] double left() const { return m_left; }
    [[nodiscard]] double right() const { return m_right; }
    [[nodiscard]] double pixelsPerFrame() const
    {
        return (m_right - m_left) / static_cast<double>(m_shown.last - m_shown.first + 1);
    }

    /// Returns the x coordinate at which a frame begins.
    [[nodiscard]] double startOf(FrameNumber number) const
    {
        return m_left + static_cast<double>(number - m_shown.first) * pixelsPerFrame();
    }
    [[nodiscard]] double middleOf(FrameNumber number) const { return startOf(number) + pixelsPerFrame() / 2; }
    [[nodiscard]] FrameNumber frameAt(double x) const;

    void zoomAbout(double x, double factor);
    void panBy(double pixels);
    void keepInView(FrameNumber number);

    /// Returns the largest value in each column, so that a one-frame spike shows at any zoom.
    template <typename ValueOf>
    [[nodiscard]] std::vector<float> peaks(ValueOf valueOf, FrameNumber stride = 1) const
    {
        std::vector<float> columns;
        for (int column = 0; column < m_right - m_left && frameAt(m_left + column) <= m_held.last; ++column) {
            const FrameNumber first = frameAt(m_left + column);
            const FrameNumber last =
                column + 1 >= m_right - m_left ? m_shown.last : std::max(first, frameAt(m_left + column + 1) - 1);
            float peak = valueOf(std::min(last, m_held.last));
            for (FrameNumber number = first; number < std::min(last, m_held.last); number += stride)
                peak = std::max(peak, valueOf(number));
            columns.push_back(peak);
        }
        return columns;
    }

private:
    void show(FrameNumber first, FrameNumber count);

    FrameRange m_held;
    FrameRange m_shown;
    bool m_zoomed = false;
    double m_left = 0;
    double m_right = 1;
};

}  // namespace broadscope::ui
