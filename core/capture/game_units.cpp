#include "core/capture/game_units.h"

#include "core/base/limits.h"
#include "core/base/text.h"

namespace broadscope {
namespace {

bool isWithinTheLimit(double pixels)
{
    return std::abs(pixels) <= limits::coordinate;
}

}  // namespace

std::optional<Vec2> inPixels(Vec2 point, const GameRules& rules)
{
    const shapes::Point scaled = shapes::Point{point.x, rules.yUp ? -point.y : point.y} * rules.pixelsPerUnit;
    return isWithinTheLimit(scaled.x) && isWithinTheLimit(scaled.y) ? std::optional(scaled.rounded()) : std::nullopt;
}

std::optional<Box> inPixels(const Box& box, const GameRules& rules)
{
    const double scale = rules.pixelsPerUnit;
    const std::array<double, 4> parts{scale * box.x, scale * (rules.yUp ? -(double{box.y} + box.height) : box.y),
                                      scale * box.width, scale * box.height};
    if (!std::ranges::all_of(parts, isWithinTheLimit) || box.width < 0 || box.height < 0) return std::nullopt;
    return Box{static_cast<float>(parts[0]), static_cast<float>(parts[1]), static_cast<float>(parts[2]),
               static_cast<float>(parts[3])};
}

std::optional<shapes::Pose> poseInPixels(Vec2 at, std::optional<float> degrees, std::optional<Radians> radians,
                                         const GameRules& rules)
{
    const double angle = radians ? radians->value * (180 / std::numbers::pi) : double{degrees.value_or(0)};
    const std::optional<Vec2> origin = inPixels(at, rules);
    if (!origin || !std::isfinite(angle)) return std::nullopt;
    return shapes::Pose{*origin, static_cast<float>(std::remainder(rules.yUp ? -angle : angle, 360))};
}

ShapeInPixels shapeInPixels(std::span<const ShapePart> parts, const GameRules& rules)
{
    ShapeInPixels result;
    bool valid = true;
    const auto convert = [&](Vec2& point) {
        const std::optional<Vec2> converted = inPixels(point, rules);
        valid = valid && converted;
        point = converted.value_or(Vec2{});
    };
    std::vector<ShapePart> converted(parts.begin(), parts.end());
    for (ShapePart& part : converted) {
        convert(part.centre);
        std::ranges::for_each(part.points, convert);
        part.size = part.size * rules.pixelsPerUnit;
        part.radius *= rules.pixelsPerUnit;
        for (const float length : {part.size.x, part.size.y, part.radius})
            valid = valid && length >= 0 && isWithinTheLimit(length);
        if (!valid) return result;
        if (!part.crossing()) continue;
        part.kind = ShapePart::Kind::Chain;
        part.loop = result.crosses = true;
    }
    result.shape = TrueShape(std::move(converted));
    return result;
}

std::string faultOfBox(const std::string& id, const Box& box)
{
    const bool finite =
        std::isfinite(box.x) && std::isfinite(box.y) && std::isfinite(box.width) && std::isfinite(box.height);
    const std::string fault = !finite                               ? "has NaN or infinity in it"
                              : std::min(box.width, box.height) < 0 ? "has a negative size"
                                                                    : "lies past the limit of 10,000,000 pixels";
    return "The box of " + inQuotes(id) + ' ' + fault + ": [" + toText(box.x) + ", " + toText(box.y) + ", " +
           toText(box.width) + ", " + toText(box.height) + "].";
}

}  // namespace broadscope
