#include "core/formats/godot/godot_reader.h"

#include "core/base/text.h"
#include "core/formats/godot/player_script.h"
#include "core/formats/godot/scene_motion.h"
#include "core/formats/godot/scene_tiles.h"
#include "core/formats/input_error.h"
#include "core/formats/json/json_text.h"
#include "core/formats/map/shape_maker.h"
#include "core/formats/map/vocabulary.h"

#include <fmt/format.h>

#include <utility>

namespace broadscope {
namespace {

using BodyPhysics = KindFacts::Physics;

BodyPhysics physicsOf(const std::string& type)
{
    if (type == "StaticBody2D" || type == "AnimatableBody2D") return BodyPhysics::Static;
    if (type == "CharacterBody2D" || type == "KinematicBody2D") return BodyPhysics::Character;
    if (type == "RigidBody2D") return BodyPhysics::Rigid;
    return type == "Area2D" ? BodyPhysics::Area : BodyPhysics::None;
}

/// Returns a node's plain properties, which include those that its script exports, as a JSON object.
std::string plainPropertiesOf(const SceneNode& node)
{
    json::Record record;
    bool any = false;
    for (const auto& [name, value] : node.properties.all()) {
        if (!value->type.empty() || !value->items.empty() || name == "rotation" || name.starts_with('_')) continue;
        const bool isFlag = value->text == "true" || value->text == "false";
        const json::Text text = isFlag ? json::Text{value->text} : json::of(value->text);
        record.add(name, value->numbers.empty() ? text : json::Text{fmt::format("{}", value->numbers.front())});
        any = true;
    }
    return any ? record.line().text : "";
}

class SceneReader {
public:
    SceneReader(const LoadOptions& options, Map& map)
        : m_map(map), m_project(map, options.read), m_art(m_project, *map.art)
    {}

    void read(const GodotFile& scene)
    {
        const SceneNode root = m_trees.build(scene);
        visit(root, {.look = {.layer = root.name}});
        m_art.finish();
        measure();
        closeBoundaries();
        if (m_map.entities.empty() && m_map.cellLayers.empty())
            throw InputError({m_map.path.string(), {}, "has no 2D body, area or tile map"});
        if (m_attached > 0) m_map.note("areas that are attached to the player are left out: " + grouped(m_attached));
        if (m_animated)
            m_map.note("scripts are not run, so a platform that one moves stands still until you give it a patrol");
    }

private:
    /// What a node inherits from those above it.
    struct Context {
        Affine place;
        std::string path;
        std::string title;  ///< The name of the nearest instanced scene.
        SceneArt::Look look;
        bool inPlayer = false;
        std::size_t depth = 0;
        std::span<const SceneNode* const> animationPlayers;  ///< Those among the children of the same parent.
    };

    /// A shape with no end, which is cut to the scene's size once that is known.
    struct Boundary {
        std::size_t entity = 0;
        Affine place;  ///< Its x axis is the boundary, and its y axis points into what it fills.
    };

    void visit(const SceneNode& node, const Context& outer)
    {
        // These are drawn on the screen, and are not in the world.
        if (node.type == "CanvasLayer" || node.type.starts_with("Parallax")) return;
        if (outer.depth > limits::nesting)
            throw InputError({m_map.path.string(),
                              {},
                              "nodes are nested deeper than the limit of " + std::to_string(limits::nesting)});
        Context own = outer;
        // A plain node has no transform, and does not pass on its parent's.
        const bool startsAfresh = node.type == "Node" || node.properties.flag("top_level", false);
        own.place = (startsAfresh ? Affine() : outer.place) * node.transform();
        own.path = outer.depth == 0 ? "." : (outer.depth == 1 ? "" : outer.path + '/') + node.name;
        own.look = outer.look.enter(node);
        if (!node.scene.empty()) own.title = node.scene;
        ++own.depth;

        const bool isTiles = node.type == "TileMap" || node.type == "TileMapLayer";
        const bool isStart =
            (node.type == "Marker2D" || node.type == "Position2D") && meaningOf(node.name) == Meaning::Start;
        if (isTiles) addTiles(node, own);
        if (isStart)
            addEntity(node, own, {MapShape::through({}, false).placedBy(own.place)},
                      {.className = node.name, .isPoint = true});
        const std::size_t firstEntity = m_map.entities.size();
        if (physicsOf(node.type) != BodyPhysics::None) addBody(node, own);
        if (!own.inPlayer) animate(node, outer, std::span(m_map.entities).subspan(firstEntity));
        m_art.drawNode(node, own.place, own.look);
        // A plain node of the level that holds others is their layer.
        if (physicsOf(node.type) == BodyPhysics::None && !own.look.owner && node.children.size() > 1 &&
            node.scene.empty() && !isTiles)
            own.look.layer = node.name;
        visitChildren(node, std::move(own));
    }

    void visitChildren(const SceneNode& node, Context context)
    {
        std::vector<const SceneNode*> players;
        for (const SceneNode& child : node.children) {
            if (child.type == "AnimationPlayer") players.push_back(&child);
        }
        context.animationPlayers = players;
        for (const SceneNode& child : node.children) visit(child, context);
    }

    /// Makes a body's entities patrol the way along which an animation moves it.
    void animate(const SceneNode& node, const Context& parent, std::span<Map::Entity> entities)
    {
        if (entities.empty()) return;
        const std::optional<AnimatedWay> way = animatedWayOf(node, parent.animationPlayers, m_project);
        m_animated = m_animated || (!way && node.type == "AnimatableBody2D");
        if (!way) return;
        const Point start = parent.place(node.properties.point("position"));
        std::vector<Vec2> points;
        float distance = 0;
        for (const Point point : way->points) {
            const Vec2 offset = (parent.place(point) - start).rounded();
            if (!isWithinCoordinateLimit(Box::at(offset, {}))) return;
            const float leg = length(offset - (points.empty() ? Vec2{} : points.back()));
            if (leg > 0) points.push_back(offset);
            distance += leg;
        }
        if (points.empty()) return;
        for (Map::Entity& entity : entities) {
            entity.patrol = points.back();
            entity.patrolVia.assign(points.begin(), points.end() - 1);
            entity.patrolSpeed = static_cast<float>(std::min<double>(distance / way->seconds, fastestBody));
        }
    }

    void addTiles(const SceneNode& node, const Context& context)
    {
        for (GodotTileLayer& layer :
             node.isVersion3 ? tileLayersOfGodot3(node, m_project) : tileLayersOfGodot4(node, m_project)) {
            for (const GodotTileLayer::Cell& cell : layer.cells) {
                const GodotFile* scene = m_project.open(layer.stamps[cell.stamp].scene);
                if (scene == nullptr) continue;
                SceneNode placed = m_trees.build(*scene);
                placed.scene = scene->path.stem().string();
                placed.name += fmt::format(" {},{}", cell.column, cell.row);
                Context inCell = context;
                inCell.place = context.place * Affine::translation(layer.anchorOf(cell.column, cell.row));
                visit(placed, inCell);
            }
            addTileLayer(std::move(layer), context.place, context.look, m_art, m_map);
        }
    }

    void addBody(const SceneNode& node, Context& context)
    {
        const BodyPhysics physics = physicsOf(node.type);
        if (context.inPlayer) return void(++m_attached);
        KindFacts facts{
            .className = classOf(node, context), .objectName = withoutNumber(node.name), .physics = physics};
        if (meaningOf(facts.objectName) == Meaning::None) facts.objectName = node.groups;
        facts.isLoose = physics == BodyPhysics::Rigid && !node.properties.flag("freeze", false) &&
                        node.properties.count("mode") != 1;
        facts.filter = {node.properties.count("collision_layer", 1), node.properties.count("collision_mask", 1)};
        context.inPlayer = !m_hasPlayer && takeAsPlayer(node, facts);
        if (context.inPlayer) facts.statedRole = TypeRole::Player;

        std::array<std::vector<MapPiece>, 2> pieces;  // Those that are one-way come second.
        for (const SceneNode& child : node.children) {
            const Affine place = context.place * child.transform();
            const bool isOneWay =
                child.properties.flag("one_way_collision", false) && physics != BodyPhysics::Area && !context.inPlayer;
            for (const GodotShape& shape : shapesOf(child))
                pieces.at(isOneWay ? 1 : 0).push_back(shape.shape.placedBy(place * shape.place));
            if (const std::optional<Affine> edge = boundaryOf(child)) {
                m_boundaries.push_back({m_map.entities.size(), place * *edge});
                addEntity(node, context, {MapShape::through({}, false).placedBy(place * *edge)}, facts);
            }
        }
        if (pieces[0].empty() && pieces[1].empty()) return;
        context.look.owner = m_map.art->addOwner();
        for (const bool isOneWay : {false, true}) {
            if (pieces.at(isOneWay ? 1 : 0).empty()) continue;
            if (isOneWay) facts.statedRole = TypeRole::OneWay;
            addEntity(node, context, std::move(pieces.at(isOneWay ? 1 : 0)), facts).artOwner = context.look.owner;
        }
    }

    /// Returns what a body is called: after its own scene, or else by its name, unless that is only its type's.
    static std::string classOf(const SceneNode& node, const Context& context)
    {
        std::string name = withoutNumber(node.scene.empty() ? node.name : node.scene);
        const bool isPlain = name.empty() || node.type.starts_with(name) || node.name.starts_with(node.type);
        if (!node.scene.empty() || !isPlain) return name.empty() ? node.type : name;
        return context.title.empty() ? node.type : context.title;
    }

    bool takeAsPlayer(const SceneNode& node, const KindFacts& facts)
    {
        if (facts.physics == BodyPhysics::Static) return false;
        const bool isNamed =
            meaningOf(facts.className) == Meaning::Player || meaningOf(facts.objectName) == Meaning::Player;
        if (!isNamed && facts.physics != BodyPhysics::Character) return false;
        const std::string script = m_project.scriptOf(node.properties.find("script"));
        m_hasPlayer = isNamed || readsInput(script);
        if (m_hasPlayer) readPlayerScript(node.properties, script, m_project, m_map);
        return m_hasPlayer;
    }

    std::vector<GodotShape> shapesOf(const SceneNode& node)
    {
        if (node.properties.flag("disabled", false)) return {};
        if (node.type == "CollisionShape2D") {
            const std::optional<GodotResource> shape = m_project.resource(node.properties.find("shape"));
            return shape ? shapesOfResource(*shape) : std::vector<GodotShape>();
        }
        std::vector<Point> corners =
            node.type == "CollisionPolygon2D" ? node.properties.points("polygon") : std::vector<Point>();
        if (node.properties.count("build_mode") == 0 || corners.size() < 2) return polygonShape(std::move(corners));
        corners.push_back(corners.front());
        return {{MapShape::through(std::move(corners), false)}};
    }

    std::optional<Affine> boundaryOf(const SceneNode& node)
    {
        const bool isShape = node.type == "CollisionShape2D" && !node.properties.flag("disabled", false);
        const std::optional<GodotResource> shape =
            isShape ? m_project.resource(node.properties.find("shape")) : std::nullopt;
        if (!shape || (shape->type != "WorldBoundaryShape2D" && shape->type != "LineShape2D")) return std::nullopt;
        const Point normal = shape->properties.point("normal", {0, -1});
        const double distance = shape->properties.number("distance", shape->properties.number("d"));
        return Affine{{-normal.y, normal.x}, normal * -1, normal * distance};
    }

    Map::Entity& addEntity(const SceneNode& node, const Context& context, std::vector<MapPiece> pieces,
                           const KindFacts& facts)
    {
        const std::string& layer = context.look.layer;
        const std::string name = facts.className + (facts.statedRole == TypeRole::OneWay ? ", one-way" : "") +
                                 (facts.statedRole == TypeRole::Player ? ", the player" : "") +
                                 markOfFilter(facts.filter.value_or(LayerAndMask()));
        Map::Entity entity{
            .kind = m_map.kindOf({.usual = {.layer = layer, .name = name, .type = facts.className}, .facts = facts}),
            .piece = pieces.front(),
            .source = {layer, context.path, plainPropertiesOf(node), destinationOf(node)},
            .name = node.name.starts_with(node.type) ? "" : node.name};
        for (const MapPiece& piece : pieces) entity.piece.box = united(entity.piece.box, piece.box);
        if (pieces.size() > 1) entity.piece.pose = {entity.piece.box.centre()};
        if (pieces.size() > 1) entity.pieces = std::move(pieces);
        ++m_map.kinds[entity.kind].count;
        return m_map.entities.emplace_back(std::move(entity));
    }

    [[nodiscard]] std::string destinationOf(const SceneNode& node) const
    {
        for (const auto& entry : node.properties.all()) {
            const std::filesystem::path scene = m_project.pathOf(entry.second.get());
            std::error_code ignored;
            if (scene.extension() == ".tscn")
                return std::filesystem::proximate(scene, std::filesystem::absolute(m_map.path, ignored).parent_path(),
                                                  ignored)
                    .generic_string();
        }
        return {};
    }

    /// A scene has no bounds, so the map's are those of its contents, with room to jump above them.
    void measure()
    {
        std::optional<Box> all;
        const auto cover = [&](const Box& box) { all = all ? united(*all, box) : box; };
        std::size_t most = 0;
        for (const Map::Entity& entity : m_map.entities) {
            cover(entity.piece.box);
            if (m_map.kinds[entity.kind].facts.statedRole == TypeRole::Player) m_map.tileSize = entity.piece.box.height;
        }
        for (const Map::CellLayer& layer : m_map.cellLayers) {
            for (const Map::Cell& cell : layer.cells) cover(layer.boxOf(cell));
            if (layer.cells.size() > std::exchange(most, std::max(most, layer.cells.size())))
                m_map.tileSize = std::min(layer.cellSize.x, layer.cellSize.y);
        }
        const float tile = m_map.tileSize = std::clamp(m_map.tileSize, 1.0F, 4096.0F);
        const Box content = all.value_or(Box());
        m_map.bounds = {content.x - 2 * tile, content.y - 6 * tile, content.width + 4 * tile,
                        content.height + 8 * tile};
    }

    void closeBoundaries()
    {
        const double span = double{m_map.bounds.width} + m_map.bounds.height;
        for (const auto& [entity, place] : m_boundaries) {
            MapPiece piece =
                MapShape::rectangle({2 * span, m_map.tileSize}).placedBy(place * Affine::translation({-span, 0}));
            if (piece.fillsBox && overlaps(piece.box, m_map.bounds)) piece = {intersection(piece.box, m_map.bounds)};
            m_map.entities[entity].piece = piece;
        }
    }

    Map& m_map;
    GodotProject m_project;
    SceneTrees m_trees{m_project};
    SceneArt m_art;
    std::vector<Boundary> m_boundaries;
    std::size_t m_attached = 0;
    bool m_hasPlayer = false;
    bool m_animated = false;
};

}  // namespace

bool isGodotScene(std::string_view bytes)
{
    const std::string_view text = bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n\xef\xbb\xbf"), bytes.size()));
    return text.starts_with("[gd_scene") || text.starts_with("[gd_resource") || bytes.starts_with("RSRC") ||
           bytes.starts_with("RSCC");
}

void readGodotScene(std::string_view bytes, const LoadOptions& options, Map& map)
{
    const auto refuse = [&](const char* cause) { throw InputError({map.path.string(), {}, cause}); };
    if (bytes.starts_with("RS")) refuse("is in Godot's binary format. In Godot, save the scene with the ending .tscn");
    if (!options.choices.level.empty()) refuse("is a single scene, so there is no level to choose by name");
    const GodotFile scene(bytes, map.path);
    if (scene.find("gd_scene") == nullptr) refuse("is a Godot resource; open a scene that uses it");
    SceneReader(options, map).read(scene);
}

}  // namespace broadscope
