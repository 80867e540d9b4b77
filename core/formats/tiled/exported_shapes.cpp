#include "core/formats/tiled/exported_shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace broadscope {

namespace {

using PartKind = ShapePart::Kind;
using ObjectForm = TiledObject::Form;

Point mapPointOf(Vec2 point)
{
    return {point.x, point.y};
}

/// Returns an object that Tiled describes by a frame, which it turns about the top-left corner.
TiledObject framedObject(ObjectForm form, shapes::Pose pose, Vec2 centre, Vec2 size, double turn = 0)
{
    const shapes::Transform frame{pose.transform().toWorld(shapes::Point::of(centre)),
                                  shapes::Transform::axisAt(pose.angle + turn)};
    return {.position = mapPointOf(frame.toWorld(shapes::Point::of(size) * -0.5).rounded()),
            .size = mapPointOf(size),
            .rotation = pose.angle + turn,
            .form = form};
}

TiledObject tiledObjectOf(const ShapePart& part, shapes::Pose pose)
{
    const Vec2 rounding{2 * part.radius, 2 * part.radius};
    if (part.kind == PartKind::Circle) return framedObject(ObjectForm::Ellipse, pose, part.centre, rounding);
    if (part.kind == PartKind::Rect)
        return framedObject(ObjectForm::Rectangle, pose, part.centre, part.size + rounding);
    if (const auto radii = ellipseRadiiOf(part)) return framedObject(ObjectForm::Ellipse, pose, {}, *radii * 2);
    if (part.kind == PartKind::Capsule && part.radius > 0) {
        const Vec2 axis = part.points[1] - part.points[0];
        const bool isTall = std::abs(axis.y) > std::abs(axis.x);
        const double degrees = std::atan2(double{axis.y}, double{axis.x}) * 180 / std::numbers::pi;
        return framedObject(ObjectForm::Capsule, pose, part.points[0] + axis / 2,
                            rounding + (isTall ? Vec2{0, length(axis)} : Vec2{length(axis), 0}),
                            std::remainder(degrees - (isTall ? 90 : 0), 180));
    }
    TiledObject object{.position = mapPointOf(pose.at),
                       .rotation = pose.angle,
                       .form = part.kind == PartKind::Polygon ? ObjectForm::Polygon : ObjectForm::Polyline};
    for (const Vec2 point : part.points) object.points.push_back(mapPointOf(point));
    if (part.loop) object.points.push_back(mapPointOf(part.points.front()));
    return object;
}

TiledObject tiledObjectOfBox(const Box& box, const Shape& outline)
{
    TiledObject object{.position = mapPointOf(box.position())};
    if (outline.isBox()) object.size = mapPointOf(box.size());
    if (!outline.isBox()) object.form = outline.closed ? ObjectForm::Polygon : ObjectForm::Polyline;
    for (const Vec2 point : outline.points) object.points.push_back(mapPointOf(Shape::within(box.movedTo({}), point)));
    return object;
}

/// Returns true if two points differ by no more than Tiled's rounding, to six digits, of numbers as large as `scale`.
bool isWithinRounding(Vec2 one, Vec2 other, float scale)
{
    return length(one - other) <= 0.01F + scale * 1e-5F;
}

/// A piece as the export wrote it, and as the map has it now.
struct ReturnedPiece {
    std::size_t index = 0;  ///< Among the object's pieces.
    MapPiece written;
    MapPiece found;

    [[nodiscard]] bool hasItsForm() const
    {
        const ShapePart& a = written.part;
        const ShapePart& b = found.part;
        const auto near = [](Vec2 one, Vec2 other) { return isWithinRounding(one, other, length(one)); };
        return a.kind == b.kind && a.loop == b.loop && near(a.size, b.size) && near({a.radius, 0}, {b.radius, 0}) &&
               std::ranges::equal(a.points, b.points, near);
    }

    /// Returns true if the piece lies about `now` as it did about `before`.
    [[nodiscard]] bool hasItsPlace(shapes::Pose before, shapes::Pose now) const
    {
        const shapes::Transform was = before.transform().toLocal(written.pose.transform());
        const shapes::Transform is = now.transform().toLocal(found.pose.transform());
        return length(was.axis - is.axis) <= 2e-5 && isWithinRounding(was.origin.rounded(), is.origin.rounded(),
                                                                      length(found.pose.at) + length(found.box.size()));
    }

    /// Returns a pose, moved and turned as the piece was.
    [[nodiscard]] shapes::Pose carry(shapes::Pose pose) const
    {
        const shapes::Point local = written.pose.transform().toLocal(shapes::Point::of(pose.at));
        return {found.pose.transform().toWorld(local).rounded(),
                pose.angle + std::remainder(found.pose.angle - written.pose.angle, 360.0F)};
    }
};

/// Tiled before 1.12 has no capsule, and saves one as the rectangle round it.
MapPiece capsuleIn(const MapPiece& frame)
{
    const Point size = mapPointOf(frame.part.size);
    return MapShape::capsule(size).placedBy(Affine::translation(mapPointOf(frame.pose.at)) *
                                            Affine::rotation(frame.pose.angle) *
                                            Affine::translation({-size.x / 2, -size.y / 2}));
}

/// Returns a piece that was changed in Tiled, with the rounding and the unknown keys of the original.
ShapePart changedPart(const ShapePart& original, MapPiece found, shapes::Pose origin)
{
    ShapePart& part = found.part;
    if (original.kind == PartKind::Rect && part.kind == PartKind::Rect) {
        part.radius = std::min({original.radius, part.size.x / 2, part.size.y / 2});
        part.size = part.size - Vec2{2 * part.radius, 2 * part.radius};
    }
    const auto isPath = [](PartKind kind) { return kind == PartKind::Polygon || kind == PartKind::Chain; };
    if (isPath(original.kind) && isPath(part.kind)) part.radius = original.radius;
    ShapePart result = found.partAbout(origin);
    if (result.kind == original.kind) result.extras = original.extras;
    return result;
}

MapGeometry restoredShape(const LevelObject& object, std::span<const ReturnedPiece> pieces)
{
    const bool oneStayed =
        std::ranges::any_of(pieces, [](const ReturnedPiece& piece) { return piece.hasItsPlace({}, {}); });
    MapGeometry geometry{.pose = oneStayed ? object.pose : pieces.front().carry(object.pose)};
    for (const ReturnedPiece& piece : pieces) {
        const ShapePart& original = object.trueShape.parts()[piece.index];
        const bool isKept = piece.hasItsForm() && piece.hasItsPlace(object.pose, geometry.pose);
        geometry.parts.push_back(isKept ? original : changedPart(original, piece.found, geometry.pose));
    }
    return geometry;
}

/// An outline stays one while it is only moved. If it is turned or reshaped, it is imported as any other shape is.
std::optional<MapGeometry> restoredOutline(const LevelObject& object, const ReturnedPiece& piece)
{
    if (!piece.hasItsForm() || piece.found.pose.angle != 0) return std::nullopt;
    return MapGeometry{piece.hasItsPlace({}, {}) ? object.box : object.box.movedTo(piece.found.pose.at), object.shape};
}

}  // namespace

std::vector<ExportedPiece> PieceExporter::piecesOf(const LevelObject& object)
{
    ++m_objects;
    if (!object.trueShape) return {{m_objects, tiledObjectOfBox(object.box, object.shape)}};
    std::vector<ExportedPiece> pieces;
    for (const ShapePart& part : object.trueShape.parts())
        pieces.push_back({pieces.empty() ? m_objects : ++m_lastId, tiledObjectOf(part, object.pose)});
    return pieces;
}

void restoreExportedShapes(Map& map)
{
    std::map<std::int64_t, Map::Entity*> byId;
    for (Map::Entity& entity : map.entities) {
        if (const auto* id = std::get_if<std::int64_t>(&entity.source.item)) byId.try_emplace(*id, &entity);
    }
    std::vector<bool> isJoined(map.entities.size());
    PieceExporter exporter(map.exportedFrom.value());
    for (const LevelObject& object : map.exportedFrom->objects) {
        const std::vector<ExportedPiece> written = exporter.piecesOf(object);
        if (!object.trueShape && object.shape.isBox()) continue;
        std::vector<ReturnedPiece> pieces;
        Map::Entity* owner = nullptr;
        for (std::size_t index = 0; index < written.size(); ++index) {
            const auto found = byId.find(written[index].id);
            if (found == byId.end()) continue;
            Map::Entity& entity = *found->second;
            const TiledObject& form = written[index].object;
            const bool lostCapsule = form.form == ObjectForm::Capsule && entity.piece.part.kind == PartKind::Rect;
            pieces.push_back({index, form.shape().placedBy(form.placement({})),
                              lostCapsule ? capsuleIn(entity.piece) : entity.piece});
            if (owner == nullptr) {
                owner = &entity;
            } else {
                isJoined[static_cast<std::size_t>(&entity - map.entities.data())] = true;
                --map.kinds[entity.kind].count;
            }
        }
        if (owner == nullptr) continue;
        owner->source.item = written.front().id;
        owner->restored = object.trueShape ? restoredShape(object, pieces) : restoredOutline(object, pieces.front());
    }
    std::vector<Map::Entity> kept;
    kept.reserve(map.entities.size());
    for (std::size_t index = 0; index < map.entities.size(); ++index) {
        if (!isJoined[index]) kept.push_back(std::move(map.entities[index]));
    }
    map.entities = std::move(kept);
}

}  // namespace broadscope
