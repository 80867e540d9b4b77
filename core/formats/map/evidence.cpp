#include "core/formats/map/evidence.h"

#include "core/level/roles.h"

#include <limits>
#include <utility>

namespace broadscope {
namespace {

bool isBlocking(const std::optional<TypeRole>& role)
{
    return role && blocksPlayers(*role);
}

/// Returns what the kind's own words mean: its class, or else its name, or else its tags.
Meaning ownMeaning(const Map::Kind& kind)
{
    const Meaning ofClass = meaningOf(kind.facts.className);
    const Meaning ofName = meaningOf(kind.facts.objectName);
    if (ofClass == Meaning::None || (ofClass == Meaning::Marker && ofName != Meaning::None)) return ofName;
    return ofClass;
}

/// Marks a piece. A polygon or a chain is marked side by side, since its bounds may hold the whole map.
void addPiece(SolidMask& mask, const MapPiece& piece)
{
    const std::vector<Vec2>& points = piece.part.points;
    if (piece.fillsBox || points.size() < 3) return mask.add(piece.box);
    const shapes::Transform place = piece.pose.transform();
    const auto corner = [&](std::size_t index) {
        return place.toWorld(Point::of(points[index % points.size()])).rounded();
    };
    const bool closed = piece.part.kind == ShapePart::Kind::Polygon || piece.part.loop;
    for (std::size_t side = 0; side + (closed ? 0 : 1) < points.size(); ++side)
        mask.add(Box::between(corner(side), corner(side + 1)));
}

SolidMask maskOf(const Map& map, KindRoles roles)
{
    SolidMask mask(map.bounds, map.tileSize / 2);
    for (const Map::CellLayer& layer : map.cellLayers) {
        for (const Map::Cell& cell : layer.cells) {
            if (isBlocking(roles[cell.kind])) mask.add(layer.boxOf(cell));
        }
    }
    for (const Map::Entity& entity : map.entities) {
        if (!isBlocking(roles[entity.kind])) continue;
        for (const MapPiece& piece : entity.pieces) addPiece(mask, piece);
        if (entity.pieces.empty()) addPiece(mask, entity.piece);
    }
    mask.finish();
    return mask;
}

/// Returns how many pixels lie between a box and the first solid thing in a direction, which is up or down.
float distanceToSolid(const SolidMask& mask, const Box& box, float direction, float farthest)
{
    const float from = direction > 0 ? box.bottom() : box.y - mask.side();
    const int steps = static_cast<int>(std::min(farthest / mask.side(), static_cast<float>(mask.rows())));
    for (int step = 0; step <= steps; ++step) {
        const float distance = static_cast<float>(step) * mask.side();
        if (mask.touches({box.x + box.width / 4, from + direction * distance, box.width / 2, mask.side()}))
            return distance;
    }
    return std::numeric_limits<float>::infinity();
}

}  // namespace

MapEvidence::MapEvidence(const Map& map) : m_map(map)
{
    std::map<std::pair<std::string_view, bool>, std::size_t> byName;
    for (const Map::Kind& kind : map.kinds) {
        const auto [known, isNew] = byName.try_emplace({kind.usual.layer, kind.usual.cells}, m_layers.size());
        if (isNew) {
            const Meaning own = meaningOf(kind.usual.layer);
            m_layers.push_back({own != Meaning::None ? own : meaningOf(kind.facts.group)});
        }
        m_layerOfKind.push_back(known->second);
        const Meaning meaning = m_meanings.emplace_back(ownMeaning(kind));
        LayerEvidence& layer = m_layers[known->second];
        const bool isSolidLayer = layer.meaning == Meaning::Blocking;
        m_hasCollisionGrid |= isSolidLayer && kind.facts.isIntGrid;
        layer.marksSolid |= kind.facts.saysSolid == true && !kind.facts.isLoose;
        layer.marksNotSolid |= kind.facts.saysSolid == false;
        layer.namesSolid |= meaning == Meaning::Blocking;
        layer.hasPlainSolid |= meaning == Meaning::Blocking || meaning == Meaning::Wall || meaning == Meaning::Ground ||
                               (meaning == Meaning::None && isSolidLayer);
        layer.isMixed |= meaning == Meaning::Enemy || (meaning >= Meaning::Pickup && meaning <= Meaning::Start);
    }
    bool isFirst = true;
    for (const Map::CellLayer& cells : map.cellLayers) {
        if (cells.cells.empty() || map.kinds[cells.cells.front().kind].facts.isIntGrid) continue;
        LayerEvidence& layer = m_layers[m_layerOfKind[cells.cells.front().kind]];
        const float area = static_cast<float>(cells.cells.size()) * cells.cellSize.x * cells.cellSize.y;
        constexpr std::size_t fewestToTell = 36;
        layer.fillsMap |= cells.cells.size() >= fewestToTell && area >= 0.9F * map.bounds.width * map.bounds.height;
        layer.isLowest |= std::exchange(isFirst, false);
    }
}

void MapEvidence::learn(KindRoles roles)
{
    for (std::size_t kind = 0; kind < roles.size(); ++kind) {
        const KindFacts& facts = m_map.kinds[kind].facts;
        if (!isBlocking(roles[kind]) || facts.isLoose) continue;
        m_hasSolid = true;
        const bool isProp = !m_map.kinds[kind].usual.cells && facts.hasSprite && facts.saysSolid != true &&
                            m_meanings[kind] != Meaning::Blocking;
        m_hasCollision = m_hasCollision || (!isProp && roles[kind] == TypeRole::Solid);
    }
    if (m_hasCollision) measureCover(roles);
}

void MapEvidence::measureCover(KindRoles roles)
{
    std::optional<SolidMask> mask;
    for (const Map::CellLayer& cells : m_map.cellLayers) {
        if (cells.cells.empty()) continue;
        LayerEvidence& layer = m_layers[m_layerOfKind[cells.cells.front().kind]];
        if (layer.meaning < Meaning::Wall || layer.meaning > Meaning::Ground) continue;
        if (!mask) mask = maskOf(m_map, roles);
        const auto covered = std::ranges::count_if(
            cells.cells, [&](const Map::Cell& cell) { return mask->touches(Box::at(cells.boxOf(cell).centre(), {})); });
        const auto count = static_cast<float>(cells.cells.size());
        // A few stated walls, such as those at a level's ends, do not overrule a whole layer.
        layer.isOverruled = static_cast<float>(covered) > 0.4F * count ||
                            mask->markedArea() > 0.25F * count * cells.cellSize.x * cells.cellSize.y;
    }
}

LayoutEvidence::LayoutEvidence(const Map& map, KindRoles roles) : hasSolid(std::ranges::any_of(roles, isBlocking))
{
    if (!hasSolid) return;
    const SolidMask mask = maskOf(map, roles);
    measureObjects(map, roles, mask);
    measureTerrain(map, mask);
}

void LayoutEvidence::measureObjects(const Map& map, KindRoles roles, const SolidMask& mask)
{
    for (const Map::Entity& entity : map.entities) {
        const TypeRole role = roles[entity.kind].value_or(TypeRole::Scenery);
        const Box& box = entity.piece.box;
        const bool isThing = role == TypeRole::Marker && std::min(box.width, box.height) > 0;
        const bool stands = role == TypeRole::Player || role == TypeRole::Enemy || role == TypeRole::Goal || isThing;
        if (role == TypeRole::Player && !startHeight)
            startHeight = distanceToSolid(mask, box, 1, map.bounds.height) / map.tileSize;
        const bool isInTheOpen = !mask.touches(Box::at(box.centre(), {}));
        if (role == TypeRole::Door) {
            ++doors;
            standingDoors += isInTheOpen && box.height > box.width && distanceToSolid(mask, box, 1, 0) <= 0 ? 1U : 0U;
        }
        if (!stands || !isInTheOpen) continue;
        const float near = box.height > 0 ? 0 : map.tileSize / 2;
        ++standers;
        standing += distanceToSolid(mask, box, 1, near) <= near ? 1U : 0U;
        hanging += distanceToSolid(mask, box, -1, near) <= near ? 1U : 0U;
    }
}

void LayoutEvidence::measureTerrain(const Map& map, const SolidMask& mask)
{
    const float share = 1 / static_cast<float>(mask.columns());
    float level = 1;
    float upright = 1;
    for (int column = 0; column < mask.columns(); ++column) {
        const Box top = mask.boxOf({column, 0});
        const float depth = std::max(2 * map.tileSize, map.bounds.height / 5);
        topRow += mask.touches({top.x, top.y, top.width, depth}) ? share : 0;
        bottomRows += mask.touches({top.x, map.bounds.bottom() - depth, top.width, depth}) ? share : 0;
        for (int row = 1; row < mask.rows() && column > 0; ++row) {
            const bool marked = mask.isMarked({column, row});
            level += marked != mask.isMarked({column, row - 1}) ? 1.0F : 0.0F;
            upright += marked != mask.isMarked({column - 1, row}) ? 1.0F : 0.0F;
        }
    }
    floorShare = level / (level + upright);
}

}  // namespace broadscope
