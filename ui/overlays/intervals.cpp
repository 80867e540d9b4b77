
#include "core/frame/frame.h"
#include "core/inspectors/sweep_snapshot.h"
#include "ui/canvas/picking.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

#include <numeric>

namespace broadscope::ui {
namespace {

/// The strip along one side of the canvas on which the sweep's axis is drawn.
class AxisStrip {
public:
    static constexpr double thickness = 46;

    AxisStrip(const Painting& painting, Direction direction)
        : m_painting(painting), m_across(direction == Direction::Across)
    {}

    [[nodiscard]] double length() const
    {
        return m_across ? m_painting.camera.viewport().width() : m_painting.camera.viewport().height();
    }
    [[nodiscard]] double breadth() const
    {
        return m_across ? m_painting.camera.viewport().height() : m_painting.camera.viewport().width();
    }

    /// Returns a part of the strip. `inward` counts from the canvas's top or left side.
    [[nodiscard]] QRectF rect(const Span& along, double inward, double depth) const
    {
        const double low = std::max(along.low, -2.0);
        const double size = std::max(1.0, std::min(along.high, length() + 2) - low);
        return m_across ? QRectF(low, inward, size, depth) : QRectF(inward, low, depth, size);
    }

    /// Calls `visit(span)` with an object's interval on the screen, and in a wrapping world again with the part past
    /// the seam.
    template <typename Visit>
    void forEachPiece(Slot slot, Visit visit) const
    {
        const Space& space = m_painting.setup().space;
        const Direction direction = m_across ? Direction::Across : Direction::Down;
        const Span span = spanOf(m_painting.frame.reachOf(slot), direction, space);
        const QPointF origin = m_painting.camera.toScreen(Vec2{});
        const auto show = [&](const Span& piece) {
            const double zoom = m_painting.camera.zoom();
            const Span shown = Span{piece.low * zoom, piece.high * zoom}.shiftedBy(m_across ? origin.x() : origin.y());
            if (shown.touches({0, length()})) visit(shown);
        };
        show(span);
        if (space.wraps() && span.high > (m_across ? space.bounds.right() : space.bounds.bottom()))
            show(span.shiftedBy(-lapOf(space, direction)));
    }

private:
    const Painting& m_painting;
    bool m_across;
};

using Intervals = std::vector<std::pair<Span, Slot>>;

/// Paints each interval in the first lane that is free, so the stack is as high as the sweep's work is there.
void paintStacked(const Painting& painting, const AxisStrip& strip, Intervals& intervals)
{
    std::ranges::sort(intervals, {}, [](const auto& interval) { return interval.first.low; });
    std::vector<double> laneEnds;
    std::vector<std::size_t> lanes;
    for (const auto& [span, slot] : intervals) {
        lanes.push_back(static_cast<std::size_t>(
            std::ranges::find_if(laneEnds, [low = span.low](double end) { return end < low; }) - laneEnds.begin()));
        laneEnds.resize(std::max(laneEnds.size(), lanes.back() + 1));
        laneEnds[lanes.back()] = span.high;
    }
    const double pitch = std::min(7.0, (AxisStrip::thickness - 4) / static_cast<double>(laneEnds.size() + 1));
    for (std::size_t i = 0; i < intervals.size(); ++i) {
        const FrameObject& object = painting.frame.objects[intervals[i].second];
        painting.painter.fillRect(
            strip.rect(intervals[i].first, 3 + pitch * static_cast<double>(lanes[i]), std::max(1.0, pitch - 1)),
            faded(painting.colourOf(object.type), object.curious ? 1 : 0.5));
    }
}

/// Paints how many intervals lie over each pixel, for when there are too many to tell apart.
void paintDepth(const Painting& painting, const AxisStrip& strip, const Intervals& intervals)
{
    std::vector<int> depths(static_cast<std::size_t>(strip.length()) + 2);
    for (const auto& [span, slot] : intervals) {
        ++depths[static_cast<std::size_t>(std::max(0.0, span.low))];
        --depths[static_cast<std::size_t>(std::min(strip.length(), span.high)) + 1];
    }
    std::partial_sum(depths.begin(), depths.end(), depths.begin());
    const double deepest = std::max(1, std::ranges::max(depths));
    for (std::size_t x = 0; x < depths.size(); ++x) {
        const auto at = static_cast<double>(x);
        painting.painter.fillRect(strip.rect({at, at + 1}, 0, (AxisStrip::thickness - 4) * depths[x] / deepest),
                                  painting.theme.pcl);
    }
}

}  // namespace

void paintIntervals(const Painting& painting)
{
    const Frame& frame = painting.frame;
    const auto* sweep = frame.snapshot.as<SweepSnapshot>();
    if (sweep == nullptr) return;
    const AxisStrip strip(painting, sweep->direction);
    painting.painter.setRenderHint(QPainter::Antialiasing, false);
    painting.painter.fillRect(strip.rect({0, strip.length()}, 0, AxisStrip::thickness),
                              faded(painting.theme.panel, 0.85));
    Intervals intervals;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        if (isShown(frame, frame.objects[slot]) && frame.objects[slot].active)
            strip.forEachPiece(slot, [&](const Span& span) { intervals.emplace_back(span, slot); });
    }
    constexpr std::size_t mostStacked = 600;
    intervals.size() <= mostStacked ? paintStacked(painting, strip, intervals) : paintDepth(painting, strip, intervals);

    const std::optional<Slot> subject = subjectOf(painting);
    if (!subject) return;
    std::vector<Span> bands;
    strip.forEachPiece(*subject, [&](const Span& span) { bands.push_back(span); });
    std::size_t met = 0;
    for (const Span& band : bands) {
        painting.painter.fillRect(strip.rect(band, 0, strip.breadth()), faded(painting.theme.pcl, 0.18));
        for (const auto& [span, slot] : intervals) {
            if (slot == *subject || !span.touches(band) || ++met > mostStacked) continue;
            outlineObject(painting, slot, QPen(painting.theme.pcl, 1), 4);
        }
    }
    const QRectF rect = painting.rectOf(frame.objects[*subject].box);
    if (!rect.isNull())
        painting.label(rect.topRight() + QPointF(6, -2), QObject::tr("Its interval meets %1 others").arg(figure(met)),
                       painting.theme.pcl);
}

}  // namespace broadscope::ui
