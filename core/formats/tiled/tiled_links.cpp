#include "core/formats/tiled/tiled_links.h"

#include "core/formats/map/vocabulary.h"

namespace broadscope {

std::string TiledLinks::destinationOf(const TiledObject& object) const
{
    std::vector<std::string> names =
        object.properties.valuesAbout({"to", "map", "level", "scene", "destination", "dest", "next", "target", "room"});
    const Meaning meaning = meaningOf(object.name);
    if (meaning == Meaning::Door || meaning == Meaning::Goal) names.push_back(object.className);
    for (const std::string& name : names) {
        // A game may name a map by a path of its own, or by the name of the file that it is exported to.
        const std::filesystem::path stem = resolveBeside(m_file, name).stem();
        const std::filesystem::path beside = m_file.parent_path() / (stem.string() + m_file.extension().string());
        std::error_code unknown;
        if (!name.empty() && stem != m_file.stem() && std::filesystem::is_regular_file(beside, unknown))
            return beside.lexically_proximate(m_map.path.parent_path()).generic_string();
    }
    return {};
}

void TiledLinks::noteObject(const TiledObject& object, std::int64_t id, const Affine& placement)
{
    if (!object.points.empty()) {
        std::vector<Vec2>& line = m_lines[id];
        for (const Point point : object.points) {
            const Point placed = placement(point);
            const double most = limits::coordinate / 2;
            line.push_back(Point{std::clamp(placed.x, -most, most), std::clamp(placed.y, -most, most)}.rounded());
        }
        if (object.form == TiledObject::Form::Polygon) line.push_back(line.front());
        return;
    }
    for (const std::string& value : object.properties.valuesAbout({"patrol", "path", "route"})) {
        if (const std::optional<double> line = numberIn(value); line && std::abs(*line) < 1e12)
            m_patrols.emplace_back(m_map.entities.size() - 1, static_cast<std::int64_t>(*line));
    }
}

void TiledLinks::linkPatrols()
{
    for (const auto& [index, id] : m_patrols) {
        const auto line = m_lines.find(id);
        if (line == m_lines.end() || line->second.size() < 2) continue;
        // The object keeps its own offset from the line's first point.
        Map::Entity& entity = m_map.entities[index];
        entity.patrolVia.clear();
        for (const Vec2 point : std::span(line->second).subspan(1))
            entity.patrolVia.push_back(point - line->second.front());
        entity.patrol = entity.patrolVia.back();
        entity.patrolVia.pop_back();
    }
}

}  // namespace broadscope
