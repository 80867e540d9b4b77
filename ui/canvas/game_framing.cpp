#include "ui/canvas/game_framing.h"

#include "core/frame/frame.h"

#include <algorithm>

namespace broadscope::ui {
namespace {

float longerSideOf(const Box& box)
{
    return std::max(box.width, box.height);
}

/// Returns the measure that a share of the boxes do not exceed.
template <typename Measure>
float quantileOf(const std::vector<Box>& boxes, double share, Measure measure)
{
    std::vector<float> values(boxes.size());
    std::ranges::transform(boxes, values.begin(), measure);
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

}  // namespace

std::optional<Box> contentOf(const Frame& frame)
{
    std::vector<Box> boxes;
    for (const FrameObject& object : frame.objects) {
        if (object.active) boxes.push_back(object.box);
    }
    if (boxes.empty()) return std::nullopt;
    const float usualSize = std::max(quantileOf(boxes, 0.25, longerSideOf), quantileOf(boxes, 1, longerSideOf) / 1e4F);
    const Vec2 middle{quantileOf(boxes, 0.5, [](const Box& box) { return box.centre().x; }),
                      quantileOf(boxes, 0.5, [](const Box& box) { return box.centre().y; })};
    const auto distance = [middle](const Box& box) { return length(nearestPoint(box, middle) - middle); };
    const float farthest = 6 * quantileOf(boxes, 0.75, distance) + 150 * usualSize;
    std::erase_if(boxes, [&](const Box& box) { return distance(box) > farthest; });

    // Of a huge object, only the point nearest to the others has to be in view.
    Box whole = boxes.front();
    Box needed = Box::at(nearestPoint(whole, middle), {});
    for (const Box& box : boxes) {
        whole = united(whole, box);
        needed = united(needed, longerSideOf(box) > 12 * usualSize ? Box::at(nearestPoint(box, middle), {}) : box);
    }
    const Box shown = intersection(whole, needed.grownBy(std::max(longerSideOf(needed) / 3, 12 * usualSize)));
    return shown.grownBy(std::max(longerSideOf(shown) / 25, usualSize / 2));
}

double magnificationFor(const Frame& frame)
{
    const double size = frame.holds.gameDetails ? frame.game->typicalSize : 0;
    return size > 0 && size < 4 ? std::min(16 / size, 1000.0) : 1;
}

}  // namespace broadscope::ui
