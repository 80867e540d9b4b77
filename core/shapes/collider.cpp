#include "core/shapes/collider.h"

#include "core/base/text.h"
#include "core/geometry/validation.h"

#include <limits>
#include <stdexcept>

namespace broadscope::shapes {
namespace {

[[noreturn]] void refuseShape(const std::string& cause)
{
    throw std::invalid_argument("broadscope: " + cause);
}

double checkedRadius(float radius)
{
    if (!std::isfinite(radius) || radius < 0) refuseShape("the radius is " + toText(radius) + "; it must be 0 or more");
    return radius;
}

std::vector<Point> checkedPoints(std::span<const Vec2> given, std::size_t least, const std::string& what)
{
    if (given.size() < least || given.size() > Collider::mostPoints) {
        refuseShape(what + " has " + counted(given.size(), "point") + "; it must have from " + grouped(least) + " to " +
                    grouped(Collider::mostPoints));
    }
    std::vector<Point> points;
    for (const Vec2 point : given) {
        requireFinite("a point of the shape", point);
        points.push_back(Point::of(point));
    }
    return points;
}

/// Returns the two ends of points that lie on one line. They are the same if the points are.
std::array<Point, 2> endsOf(std::span<const Point> points)
{
    const auto [first, last] = std::ranges::minmax(points, {}, [](Point point) { return std::pair(point.x, point.y); });
    return {first, last};
}

std::span<const Point> withoutRepeat(const std::array<Point, 2>& ends)
{
    return std::span(ends).first(ends[0] == ends[1] ? 1 : 2);
}

}  // namespace

Collider Collider::circle(float radius, Vec2 centre)
{
    return capsule(centre, centre, radius);
}

Collider Collider::capsule(Vec2 from, Vec2 to, float radius)
{
    return chain(std::array{from, to}, false, radius);
}

Collider Collider::rect(Vec2 size, Vec2 centre, float radius)
{
    requireValid("the rect", Box::at(centre, size));
    const Point low = Point::of(centre) - Point::of(size) * 0.5;
    const Point high = Point::of(centre) + Point::of(size) * 0.5;
    const std::array corners{low, Point{high.x, low.y}, high, Point{low.x, high.y}};
    const std::array ends{low, high};
    Data data;
    data.add({low.x < high.x && low.y < high.y ? std::span<const Point>(corners) : withoutRepeat(ends),
              checkedRadius(radius)});
    return Collider(std::move(data));
}

Collider Collider::polygon(std::span<const Vec2> corners, float radius)
{
    const std::vector<Point> points = checkedPoints(corners, 3, "the polygon");
    const std::array<Point, 2> ends = endsOf(points);
    if (isFlat(points)) return capsule(ends[0].rounded(), ends[1].rounded(), radius);
    if (const auto crossing = findCrossing(points)) {
        refuseShape("the polygon crosses itself: the edge from corner " + std::to_string(crossing->first) +
                    " meets the edge from corner " + std::to_string(crossing->second));
    }
    Data data;
    Outline outline = simplified(points);
    for (const Outline& part : convexPartsOf(outline)) data.add({part, checkedRadius(radius)});
    if (data.pieces.size() > 1) data.concaveOutlines.push_back(std::move(outline));
    return Collider(std::move(data));
}

Collider Collider::chain(std::span<const Vec2> points, bool loop, float radius)
{
    std::vector<Point> path = checkedPoints(points, 2, "the chain");
    if (loop) path.push_back(path.front());
    path.erase(std::unique(path.begin(), path.end()), path.end());
    Data data;
    if (path.size() == 1) data.add({path, checkedRadius(radius)});
    for (std::size_t link = 0; link + 1 < path.size(); ++link)
        data.add({std::span(path).subspan(link, 2), checkedRadius(radius)});
    return Collider(std::move(data));
}

Collider Collider::compound(std::span<const Collider> parts)
{
    if (parts.empty() || parts.size() > mostParts)
        refuseShape("the shape has " + counted(parts.size(), "part") + "; it must have from 1 to " +
                    grouped(mostParts));
    Data data;
    for (const Collider& part : parts) {
        for (std::size_t index = 0; index < part.pieceCount(); ++index) data.add(part.piece(index));
        const std::vector<Outline>& outlines = part.m_data->concaveOutlines;
        data.concaveOutlines.insert(data.concaveOutlines.end(), outlines.begin(), outlines.end());
    }
    return Collider(std::move(data));
}

Collider::Collider(Data data)
{
    std::vector<TreeNode> leaves;
    for (const Piece& piece : data.pieces) {
        TreeNode leaf{data.points[piece.first], data.points[piece.first], 0, static_cast<std::uint32_t>(leaves.size())};
        for (const Point point : std::span(data.points).subspan(piece.first, piece.count)) {
            leaf.low = {std::min(leaf.low.x, point.x - piece.radius), std::min(leaf.low.y, point.y - piece.radius)};
            leaf.high = {std::max(leaf.high.x, point.x + piece.radius), std::max(leaf.high.y, point.y + piece.radius)};
            data.reach = std::max(data.reach, length(point) + piece.radius);
        }
        leaves.push_back(leaf);
    }
    data.addToTree(leaves);
    if (data.pieces.size() == 1) {
        const Point origin;
        const double distance =
            separationOf({data.points, data.pieces[0].radius}, {std::span(&origin, 1)}, {}).distance;
        data.innerRadius = std::max(0.0, -distance);
    }
    m_data = std::make_shared<const Data>(std::move(data));
}

void Collider::Data::add(const Convex& piece)
{
    pieces.push_back(
        {static_cast<std::uint32_t>(points.size()), static_cast<std::uint32_t>(piece.points.size()), piece.radius});
    points.insert(points.end(), piece.points.begin(), piece.points.end());
}

/// Adds a node round the leaves, and below it the halves that they fall into along its longer side.
void Collider::Data::addToTree(std::span<TreeNode> leaves)
{
    TreeNode node = leaves.front();
    for (const TreeNode& leaf : leaves) {
        node.low = {std::min(node.low.x, leaf.low.x), std::min(node.low.y, leaf.low.y)};
        node.high = {std::max(node.high.x, leaf.high.x), std::max(node.high.y, leaf.high.y)};
    }
    node.end = static_cast<std::uint32_t>(tree.size() + 2 * leaves.size() - 1);
    tree.push_back(node);
    if (leaves.size() == 1) return;
    const Point axis = node.high.x - node.low.x >= node.high.y - node.low.y ? Point{1, 0} : Point{0, 1};
    std::ranges::stable_sort(leaves, {}, [axis](const TreeNode& leaf) { return dot(leaf.low + leaf.high, axis); });
    addToTree(leaves.first(leaves.size() / 2));
    addToTree(leaves.subspan(leaves.size() / 2));
}

Box Collider::boundsAt(const Transform& place) const
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    Point low{infinity, infinity};
    Point high = -low;
    for (const Piece& piece : m_data->pieces) {
        for (const Point local : std::span(m_data->points).subspan(piece.first, piece.count)) {
            const Point point = place.turn(local);
            low = {std::min(low.x, point.x - piece.radius), std::min(low.y, point.y - piece.radius)};
            high = {std::max(high.x, point.x + piece.radius), std::max(high.y, point.y + piece.radius)};
        }
    }
    return Box::at((place.origin + low).rounded(), (high - low).rounded());
}

double Collider::depthInConcaveParts(Point point) const
{
    double depth = 0;
    for (const Outline& outline : m_data->concaveOutlines) depth = std::max(depth, depthInside(outline, point));
    return depth;
}

}  // namespace broadscope::shapes
