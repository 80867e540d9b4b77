#include "core/level/edits/reshape.h"

#include "core/base/text.h"
#include "core/level/edits/arrange.h"
#include "core/level/edits/corners.h"
#include "core/level/edits/remove.h"

namespace broadscope {

namespace {

/// Returns the corners of a rect, or of a polygon that follows a circle or a capsule. Other kinds give their points.
std::vector<Vec2> cornersRound(const ShapePart& part)
{
    using Kind = ShapePart::Kind;
    if (part.kind != Kind::Circle && part.kind != Kind::Capsule) return cornersOf(part);
    const Vec2 from = part.kind == Kind::Circle ? part.centre : part.points.front();
    const Vec2 to = part.kind == Kind::Circle ? part.centre : part.points.back();
    const Vec2 side = from == to ? Vec2{part.radius, 0} : withLength({from.y - to.y, to.x - from.x}, part.radius);
    std::vector<Vec2> corners;
    for (const float end : {1.0F, -1.0F}) {
        for (int step = 0; step < (from == to ? 6 : 7); ++step)
            corners.push_back(tidied((end > 0 ? from : to) + turned(side * end, 30 * static_cast<float>(step))));
    }
    return corners;
}

ShapePart stretchedPart(const ShapePart& part, Vec2 factors)
{
    const Box core = coreOf(part);
    const Box bounds = core.grownBy(part.radius);
    const Box wanted{bounds.x * factors.x, bounds.y * factors.y, bounds.width * factors.x, bounds.height * factors.y};
    // Where the radius is all of a piece's thickness, it must grow for the piece to grow.
    const bool isAllRadius = core.width == 0 || core.height == 0;
    const float room = std::min(wanted.width, wanted.height) / 2;
    float radius = isAllRadius ? room : std::min(part.radius, room);
    if (!isAllRadius && part.kind == ShapePart::Kind::Capsule) radius = part.radius * std::min(factors.x, factors.y);
    // A circle follows a stretch along one axis too, or the handles on its sides could only shrink it.
    if (part.kind == ShapePart::Kind::Circle && (factors.x == 1 || factors.y == 1))
        radius = part.radius * factors.x * factors.y;
    const Vec2 size{std::max(0.0F, wanted.width - 2 * radius), std::max(0.0F, wanted.height - 2 * radius)};
    ShapePart result = withCore(part, Box::around(wanted.centre(), size));
    result.radius = tidied(radius);
    return result;
}

/// Returns the piece in other coordinates, in which its own are at `place`.
ShapePart carriedTo(ShapePart part, const shapes::Transform& place)
{
    const auto carried = [&](Vec2 point) { return tidied(place.toWorld(shapes::Point::of(point)).rounded()); };
    constexpr double negligible = 1e-9;
    if (part.kind == ShapePart::Kind::Rect && std::abs(place.axis.x) < negligible) {
        std::swap(part.size.x, part.size.y);
    } else if (part.kind == ShapePart::Kind::Rect && std::abs(place.axis.y) > negligible) {
        part = converted(part, ShapePart::Kind::Polygon);
    }
    if (part.points.empty()) part.centre = carried(part.centre);
    for (Vec2& point : part.points) point = carried(point);
    return part;
}

}  // namespace

float tidied(float value)
{
    // Adding zero turns -0 into 0.
    return static_cast<float>(std::round(double{value} * 1000) / 1000) + 0.0F;
}

Vec2 tidied(Vec2 vector)
{
    return {tidied(vector.x), tidied(vector.y)};
}

Result<TrueShape> checkedShape(std::vector<ShapePart> parts)
{
    using Kind = ShapePart::Kind;
    using shapes::Collider;
    if (parts.empty() || parts.size() > Collider::mostParts)
        return Diagnostic{.cause = "A shape can have from 1 to " + counted(Collider::mostParts, "piece") + '.'};
    for (ShapePart& part : parts) {
        part.centre = withinLimits(part.centre);
        part.size = withinLimits(part.size);
        part.radius = std::clamp(part.radius, 0.0F, limits::coordinate);
        for (Vec2& point : part.points) point = withinLimits(point);
        const std::size_t count = part.points.size();
        if (part.kind == Kind::Capsule && count != 2) return Diagnostic{.cause = "A capsule has two ends."};
        if (part.kind == Kind::Polygon && count < 3)
            return Diagnostic{.cause = "A polygon needs at least three corners."};
        if (part.kind == Kind::Chain && count < 2) return Diagnostic{.cause = "A chain needs at least two points."};
        if (count > Collider::mostPoints)
            return Diagnostic{.cause = "A piece can have " + counted(Collider::mostPoints, "point") + " at most."};
        if (part.crossing()) return Diagnostic{.cause = "A polygon cannot cross itself."};
    }
    return TrueShape(std::move(parts));
}

Result<TrueShape> withPart(const TrueShape& shape, std::size_t index, ShapePart part)
{
    std::vector<ShapePart> parts(shape.parts().begin(), shape.parts().end());
    parts.at(index) = std::move(part);
    return checkedShape(std::move(parts));
}

Box coreOf(const ShapePart& part)
{
    if (part.points.empty()) return Box::around(part.centre, part.size);
    Vec2 low = part.points.front();
    Vec2 high = low;
    for (const Vec2 point : part.points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return Box::between(low, high);
}

ShapePart withCore(ShapePart part, const Box& core)
{
    const Box old = coreOf(part);
    const auto share = [](float offset, float length) { return length > 0 ? offset / length : 0.5F; };
    for (Vec2& point : part.points)
        point = tidied(Shape::within(core, {share(point.x - old.x, old.width), share(point.y - old.y, old.height)}));
    if (part.points.empty()) part.centre = tidied(core.centre());
    if (part.kind == ShapePart::Kind::Rect) part.size = tidied(core.size());
    return part;
}

TrueShape stretched(const TrueShape& shape, Vec2 factors)
{
    if (factors == Vec2{1, 1}) return shape;
    // The limit keeps the products finite when a speck is stretched across the world.
    factors = withinLimits(factors);
    std::vector<ShapePart> parts;
    for (const ShapePart& part : shape.parts()) parts.push_back(stretchedPart(part, factors));
    const Result<TrueShape> result = checkedShape(std::move(parts));
    return result ? *result : shape;
}

ShapePart converted(const ShapePart& part, ShapePart::Kind kind)
{
    using Kind = ShapePart::Kind;
    if (kind == part.kind) return part;
    const bool isRound = part.kind == Kind::Circle || part.kind == Kind::Capsule;
    const Box bounds = coreOf(part).grownBy(part.radius);
    const float half = std::min(bounds.width, bounds.height) / 2;
    ShapePart result{.kind = kind, .radius = isRound ? 0 : part.radius, .extras = part.extras};
    switch (kind) {
    case Kind::Circle:
        result.centre = tidied(bounds.centre());
        result.radius = tidied(half > 0 ? half : std::max(bounds.width, bounds.height) / 2);
        break;
    case Kind::Rect: return withCore(result, isRound ? bounds : coreOf(part));
    case Kind::Capsule: {
        const Vec2 reach = bounds.size() / 2 - Vec2{half, half};
        result.points = {tidied(bounds.centre() - reach), tidied(bounds.centre() + reach)};
        result.radius = tidied(half);
        break;
    }
    case Kind::Chain: result.loop = true; [[fallthrough]];
    case Kind::Polygon: result.points = cornersRound(part); break;
    }
    return result;
}

void giveTrueShape(LevelObject& object)
{
    using Kind = ShapePart::Kind;
    if (object.trueShape) return;
    const ShapePart rect{.kind = Kind::Rect, .size = object.box.size()};
    ShapePart outline{.kind = object.shape.closed ? Kind::Polygon : Kind::Chain};
    for (const Vec2 point : object.shape.points)
        outline.points.push_back(tidied(Shape::within(Box::around({}, object.box.size()), point)));
    // A plain box's outline may cross itself, and can then only be a loop.
    if (outline.points.size() >= 3 && outline.crossing()) outline = converted(outline, Kind::Chain);
    const Result<TrueShape> shape = checkedShape({outline});
    object.setShape(shape ? *shape : TrueShape(rect), {withinLimits(object.box.centre())});
}

Vec2 pivotOf(std::span<const LevelObject> objects)
{
    if (objects.empty()) return {};
    const LevelObject& first = objects.front();
    if (objects.size() == 1 && first.trueShape && first.box.grownBy(1).contains(first.pose.at)) return first.pose.at;
    Box bounds = first.box;
    for (const LevelObject& object : objects) bounds = united(bounds, object.box);
    return bounds.centre();
}

void turnAbout(LevelObject& object, Vec2 pivot, float degrees)
{
    giveTrueShape(object);
    const shapes::Transform turn = shapes::Pose{pivot, degrees}.transform();
    const Vec2 at = turn.toWorld(shapes::Point::of(object.pose.at) - turn.origin).rounded();
    const float angle = tidied(std::remainder(object.pose.angle + degrees, 360.0F));
    object.setShape(object.trueShape, {at == object.pose.at ? at : withinLimits(tidied(at)), angle});
}

void moveOrigin(LevelObject& object, Vec2 to)
{
    to = withinLimits(to);
    const shapes::Transform shift{-object.pose.transform().toLocal(shapes::Point::of(to))};
    std::vector<ShapePart> parts;
    for (const ShapePart& part : object.trueShape.parts()) parts.push_back(carriedTo(part, shift));
    if (const Result<TrueShape> shape = checkedShape(std::move(parts)))
        object.setShape(*shape, {to, object.pose.angle});
}

Result<Edit> joinShapes(const Level& level, std::span<const LevelObject> objects)
{
    if (objects.size() < 2) return Diagnostic{.cause = "Select two or more objects to join."};
    LevelObject first = objects.front();
    giveTrueShape(first);
    std::vector<ShapePart> parts(first.trueShape.parts().begin(), first.trueShape.parts().end());
    std::vector<Key> others;
    for (LevelObject other : objects.subspan(1)) {
        if (parts.size() > shapes::Collider::mostParts) break;
        giveTrueShape(other);
        const shapes::Transform place = first.pose.transform().toLocal(other.pose.transform());
        for (const ShapePart& part : other.trueShape.parts()) parts.push_back(carriedTo(part, place));
        others.push_back(other.key);
    }
    const Result<TrueShape> shape = checkedShape(std::move(parts));
    if (!shape) return shape.error();
    first.setShape(*shape, first.pose);
    if (std::ranges::count(others, first.behaviour.target) > 0) first.behaviour.target.reset();
    Edit edit = removeItems(level, others);
    edit.put(first);
    return edit;
}

}  // namespace broadscope
