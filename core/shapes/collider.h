#pragma once

#include "core/geometry/box.h"
#include "core/shapes/convex.h"
#include "core/shapes/outline.h"

#include <memory>

namespace broadscope::shapes {

/// Where a shape is.
struct Pose {
    Vec2 at;          ///< The shape's origin.
    float angle = 0;  ///< The turn about `at`, in degrees. It takes +x toward +y.

    [[nodiscard]] Transform transform() const { return {Point::of(at), Transform::axisAt(angle)}; }

    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// An object's true shape, about its own origin. It is immutable, and copies share their data.
///
/// `radius` rounds a shape outward. The functions that make one throw `std::invalid_argument` for a number that is not
/// finite, a negative size or radius, too few or too many points, or a polygon that crosses itself.
class Collider {
public:
    static constexpr std::size_t mostPoints = 10'000;
    static constexpr std::size_t mostParts = 256;

    static Collider circle(float radius, Vec2 centre = {});
    static Collider rect(Vec2 size, Vec2 centre = {}, float radius = 0);
    static Collider capsule(Vec2 from, Vec2 to, float radius);
    /// The corners may be in either winding, and the polygon may be concave. It has an inside.
    static Collider polygon(std::span<const Vec2> corners, float radius = 0);
    /// A chain has no inside, even if it is a loop.
    static Collider chain(std::span<const Vec2> points, bool loop = false, float radius = 0);
    static Collider compound(std::span<const Collider> parts);

    /// Returns true if both are made of the same pieces.
    friend bool operator==(const Collider& a, const Collider& b)
    {
        return a.m_data == b.m_data || (a.m_data->points == b.m_data->points && a.m_data->pieces == b.m_data->pieces);
    }

    [[nodiscard]] std::size_t pieceCount() const { return m_data->pieces.size(); }

    /// Returns one of the convex pieces that it is made of.
    [[nodiscard]] Convex piece(std::size_t index) const
    {
        const Piece& piece = m_data->pieces[index];
        return {std::span(m_data->points).subspan(piece.first, piece.count), piece.radius};
    }

    /// Returns the smallest box round the shape when it is placed there.
    [[nodiscard]] Box boundsAt(const Transform& place) const;

    /// Returns the greatest distance of any part of it from its origin.
    [[nodiscard]] double reach() const { return m_data->reach; }

    /// Returns the radius of the largest circle round its origin that lies inside it. It is 0 for several pieces.
    [[nodiscard]] double innerRadius() const { return m_data->innerRadius; }

    /// Returns how far a point is inside one of its concave polygons, or 0 if it is in none.
    [[nodiscard]] double depthInConcaveParts(Point point) const;

    /// Calls `visit(piece)` for each piece whose bounds come within `distance` of a point, until it returns false.
    /// Returns false if it was stopped.
    template <typename Visit>
    bool forEachPieceNear(Point point, double distance, Visit visit) const
    {
        const std::vector<TreeNode>& tree = m_data->tree;
        for (std::size_t index = 0; index < tree.size();) {
            const TreeNode& node = tree[index];
            const Point gap = point - Point{std::clamp(point.x, node.low.x, node.high.x),
                                            std::clamp(point.y, node.low.y, node.high.y)};
            const bool isNear = dot(gap, gap) <= distance * distance;
            if (isNear && node.end == index + 1 && !visit(piece(node.piece))) return false;
            index = isNear ? index + 1 : node.end;
        }
        return true;
    }

private:
    struct Piece {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        double radius = 0;

        friend bool operator==(const Piece&, const Piece&) = default;
    };

    /// A node of the tree of bounds. Its descendants follow it, up to `end`.
    struct TreeNode {
        Point low;
        Point high;
        std::uint32_t end = 0;
        std::uint32_t piece = 0;  ///< Meaningful only for a leaf.
    };

    struct Data {
        std::vector<Point> points;
        std::vector<Piece> pieces;
        std::vector<TreeNode> tree;
        std::vector<Outline> concaveOutlines;
        double reach = 0;
        double innerRadius = 0;

        void add(const Convex& piece);
        void addToTree(std::span<TreeNode> leaves);
    };

    explicit Collider(Data data);

    std::shared_ptr<const Data> m_data;
};

}  // namespace broadscope::shapes
