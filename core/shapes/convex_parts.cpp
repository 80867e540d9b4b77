#include "core/shapes/outline.h"

#include <algorithm>
#include <map>

namespace broadscope::shapes {
namespace {

/// A polygon as indices into an outline.
using Ring = std::vector<std::size_t>;

/// Cuts a polygon into triangles by ear clipping. An ear is a convex corner whose triangle holds no other corner.
class EarClipper {
public:
    explicit EarClipper(const Outline& outline) : m_outline(outline), m_corners(outline.size())
    {
        for (std::size_t index = 0; index < outline.size(); ++index)
            m_corners[index] = {(index + outline.size() - 1) % outline.size(), (index + 1) % outline.size()};
        for (std::size_t index = 0; index < outline.size(); ++index) {
            if (turnAt(index) <= 0) m_reflex.push_back(index);
        }
    }

    [[nodiscard]] bool isConvex() const { return m_reflex.empty(); }

    std::vector<Ring> triangles()
    {
        for (std::size_t index = 0; index < m_corners.size(); ++index) m_corners[index].isEar = isEar(index);
        std::vector<Ring> found;
        std::size_t corner = 0;
        for (std::size_t left = m_corners.size(); left >= 3; --left) {
            // Only rounding can leave a polygon with no ear, and then any corner is as good as another.
            for (std::size_t tried = 0; tried < left && !m_corners[corner].isEar; ++tried)
                corner = m_corners[corner].after;
            const Corner ear = m_corners[corner];
            if (turnAt(corner) > 0) found.push_back({ear.before, corner, ear.after});
            m_corners[ear.before].after = ear.after;
            m_corners[ear.after].before = ear.before;
            for (const std::size_t neighbour : {ear.before, ear.after, corner}) {
                if (neighbour == corner || turnAt(neighbour) > 0) std::erase(m_reflex, neighbour);
            }
            for (const std::size_t neighbour : {ear.before, ear.after}) m_corners[neighbour].isEar = isEar(neighbour);
            // Skipping a corner spreads the cuts round the outline, instead of fanning slivers out from one corner.
            corner = m_corners[ear.after].after;
        }
        return found;
    }

private:
    struct Corner {
        std::size_t before = 0;
        std::size_t after = 0;
        bool isEar = false;
    };

    [[nodiscard]] double turnAt(std::size_t corner) const
    {
        const Point point = m_outline[corner];
        return cross(point - m_outline[m_corners[corner].before], m_outline[m_corners[corner].after] - point);
    }

    [[nodiscard]] bool isEar(std::size_t corner) const
    {
        const Point a = m_outline[m_corners[corner].before];
        const Point b = m_outline[corner];
        const Point c = m_outline[m_corners[corner].after];
        // If any corner is in the triangle, then a reflex one is.
        return turnAt(corner) > 0 && std::ranges::none_of(m_reflex, [&](std::size_t other) {
                   const Point point = m_outline[other];
                   return cross(c - a, point - a) <= 0 && cross(b - a, point - a) >= 0 &&
                          cross(c - b, point - b) >= 0 && point != a && point != c;
               });
    }

    const Outline& m_outline;
    std::vector<Corner> m_corners;
    Ring m_reflex;
};

/// Removes each cut whose two sides together are still convex, as Hertel and Mehlhorn do.
std::vector<Ring> joinedWhereConvex(const Outline& outline, const std::vector<Ring>& triangles)
{
    using Edge = std::pair<std::size_t, std::size_t>;
    struct Neighbours {
        std::size_t before = 0;  ///< The corner before the edge's start.
        std::size_t after = 0;   ///< The corner after the edge's end.
    };
    std::map<Edge, Neighbours> edges;
    for (const Ring& ring : triangles) {
        for (std::size_t place = 0; place < 3; ++place) {
            const std::size_t opposite = ring[(place + 2) % 3];
            edges[{ring[place], ring[(place + 1) % 3]}] = {opposite, opposite};
        }
    }
    const auto turnsOutward = [&](std::size_t a, std::size_t b, std::size_t c) {
        return cross(outline[b] - outline[a], outline[c] - outline[b]) >= 0;
    };
    const auto link = [&](std::size_t a, std::size_t b, std::size_t c) {
        edges.at({a, b}).after = c;
        edges.at({b, c}).before = a;
    };
    for (const Ring& ring : triangles) {
        const std::size_t from = ring[2];
        const std::size_t to = ring[0];
        if (!edges.contains({from, to}) || !edges.contains({to, from})) continue;
        const Neighbours here = edges.at({from, to});
        const Neighbours there = edges.at({to, from});
        if (!turnsOutward(here.before, from, there.after) || !turnsOutward(there.before, to, here.after)) continue;
        link(here.before, from, there.after);
        link(there.before, to, here.after);
        edges.erase({from, to});
        edges.erase({to, from});
    }

    std::vector<Ring> rings;
    while (!edges.empty()) {
        Ring& ring = rings.emplace_back();
        for (auto edge = edges.begin(); edge != edges.end();) {
            const Edge next{edge->first.second, edge->second.after};
            ring.push_back(edge->first.first);
            edges.erase(edge);
            edge = edges.find(next);
        }
    }
    return rings;
}

}  // namespace

std::vector<Outline> convexPartsOf(const Outline& outline)
{
    EarClipper clipper(outline);
    if (clipper.isConvex()) return {outline};
    std::vector<Outline> parts;
    for (const Ring& ring : joinedWhereConvex(outline, clipper.triangles())) {
        Outline corners;
        for (const std::size_t index : ring) corners.push_back(outline[index]);
        parts.push_back(simplified(corners));
    }
    return parts;
}

}  // namespace broadscope::shapes
