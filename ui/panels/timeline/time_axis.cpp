#include "ui/panels/timeline/time_axis.h"

namespace broadscope::ui {
namespace {

/// The axis covers at least this many frames, so that a short run is not stretched across it.
constexpr FrameNumber minimumSpan = 300;

}  // namespace

void TimeAxis::fit(FrameRange held, double left, double right)
{
    m_held = held;
    m_left = left;
    m_right = std::max(left + 1, right);
    show(m_shown.first, m_zoomed ? m_shown.last - m_shown.first + 1 : std::numeric_limits<FrameNumber>::max());
}

FrameNumber TimeAxis::frameAt(double x) const
{
    return std::clamp<FrameNumber>(m_shown.first + std::llround(std::floor((x - m_left) / pixelsPerFrame())),
                                   m_shown.first, m_shown.last);
}

void TimeAxis::zoomAbout(double x, double factor)
{
    constexpr FrameNumber fewest = 20;
    const FrameNumber count =
        std::max<FrameNumber>(fewest, std::llround(static_cast<double>(m_shown.last - m_shown.first + 1) / factor));
    show(frameAt(x) - std::llround(static_cast<double>(count) * (x - m_left) / (m_right - m_left)), count);
}

void TimeAxis::panBy(double pixels)
{
    show(m_shown.first - std::llround(pixels / pixelsPerFrame()), m_shown.last - m_shown.first + 1);
}

void TimeAxis::keepInView(FrameNumber number)
{
    const FrameNumber count = m_shown.last - m_shown.first + 1;
    if (!m_shown.contains(number)) show(number > m_shown.last ? number - count + 1 : number, count);
}

void TimeAxis::show(FrameNumber first, FrameNumber count)
{
    const FrameNumber whole = std::max(minimumSpan, m_held.last - m_held.first + 1);
    m_zoomed = count < whole;
    count = std::min(count, whole);
    m_shown.first = std::clamp(first, m_held.first, m_held.first + whole - count);
    m_shown.last = m_shown.first + count - 1;
}

}  // namespace broadscope::ui
