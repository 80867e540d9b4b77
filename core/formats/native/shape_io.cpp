#include "core/formats/native/shape_io.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

std::vector<Vec2> readShapePoints(const Field& field, std::size_t least)
{
    const std::size_t count = field.itemCount();
    if (count < least) field.fail(fmt::format("has {}; it needs {} or more", counted(count, "point"), least));
    if (count > shapes::Collider::mostPoints)
        field.fail(
            fmt::format("has {} points; the limit is {}", grouped(count), grouped(shapes::Collider::mostPoints)));
    std::vector<Vec2> points;
    points.reserve(count);
    field.forEachItem([&](const Field& item) { points.push_back(item.point()); });
    return points;
}

void refuseCrossing(const Field& field, const ShapePart& part)
{
    const auto crossing = part.crossing();
    if (!crossing) return;
    const auto edge = [&](std::size_t from) {
        const std::size_t to = (from + 1) % part.points.size();
        return fmt::format("edge {} (from {} to {})", from, json::of(part.points[from]).text,
                           json::of(part.points[to]).text);
    };
    field.fail(fmt::format("crosses itself: {} meets {}. List the corners in their order round the outline",
                           edge(crossing->first), edge(crossing->second)));
}

ShapePart::Kind readShapeKind(Record& record)
{
    constexpr auto names = namesOf(ShapePart::Kind{});
    std::optional<std::size_t> found;
    for (std::size_t kind = 0; kind < names.size(); ++kind) {
        if (!record.find(names.at(kind))) continue;
        if (found) {
            record.field().fail(fmt::format("has both {} and {}; for several pieces, write a list of shapes",
                                            inQuotes(names.at(*found)), inQuotes(names.at(kind))));
        }
        found = kind;
    }
    if (found) return static_cast<ShapePart::Kind>(*found);
    std::string hint;
    for (const auto& member : record.field().members()) hint = hint.empty() ? suggestion(member.first, names) : hint;
    record.field().fail(R"(must have one of "circle", "rect", "capsule", "polygon" and "chain")" + hint);
}

ShapePart readShapePart(const Field& field, UnknownKeys& unknown, Crossing crossing)
{
    using Kind = ShapePart::Kind;
    Record record(field);
    ShapePart part{.kind = readShapeKind(record)};
    const Field value = field[nameOf(part.kind)];
    switch (part.kind) {
    case Kind::Circle: part.radius = value.numberFrom(0); break;
    case Kind::Rect: part.size = value.size(); break;
    case Kind::Capsule:
        value.requireItems(2, 2, "its two ends, [[x, y], [x, y]]");
        part.points = readShapePoints(value, 2);
        break;
    case Kind::Polygon: part.points = readShapePoints(value, 3); break;
    case Kind::Chain:
        part.points = readShapePoints(value, 2);
        record.read("loop", part.loop);
        break;
    }
    if (crossing == Crossing::Refused) refuseCrossing(value, part);
    if (part.points.empty()) record.read("centre", part.centre);
    if (part.kind != Kind::Circle) record.read("radius", part.radius, 0);
    record.keepUnknownKeys(part.extras, unknown);
    return part;
}

json::Text writeShapePart(const ShapePart& part)
{
    using Kind = ShapePart::Kind;
    std::vector<json::Text> points;
    points.reserve(part.points.size());
    for (const Vec2 point : part.points) points.push_back(json::of(point));
    json::Text value = json::list(points);
    if (part.kind == Kind::Circle) value = json::of(part.radius);
    if (part.kind == Kind::Rect) value = json::of(part.size);

    json::Record record;
    record.add(nameOf(part.kind), value);
    if (part.kind == Kind::Circle || part.kind == Kind::Rect) record.addUnless(Vec2{}, "centre", part.centre);
    if (part.kind != Kind::Circle) record.addUnless(0.0F, "radius", part.radius);
    if (part.kind == Kind::Chain) record.addUnless(false, "loop", part.loop);
    for (const Extra& extra : part.extras) record.add(extra.key, json::Text{extra.json});
    return record.line();
}

}  // namespace

TrueShape readTrueShape(const Field& field, UnknownKeys& unknown)
{
    return TrueShape(readShapeParts(field, unknown, Crossing::Refused));
}

std::vector<ShapePart> readShapeParts(const Field& field, UnknownKeys& unknown, Crossing crossing)
{
    if (!field.isList() && !field.isObject())
        field.failExpecting(R"(a shape such as {"circle": 8}, or a list of shapes)");
    if (field.isObject()) return {readShapePart(field, unknown, crossing)};
    const std::size_t count = field.itemCount();
    if (count == 0) field.fail("is an empty list; it needs one piece or more");
    if (count > shapes::Collider::mostParts)
        field.fail(fmt::format("has {} pieces; the limit is {}", grouped(count), shapes::Collider::mostParts));
    std::vector<ShapePart> parts;
    field.forEachItem([&](const Field& item) { parts.push_back(readShapePart(item, unknown, crossing)); });
    return parts;
}

shapes::Pose readPose(Record& record)
{
    shapes::Pose pose;
    record.read("at", pose.at);
    const std::optional<Field> degrees = record.find("angle");
    const std::optional<Field> radians = record.find("radians");
    if (degrees && radians) radians->fail(R"(an object has an "angle" or "radians", not both)");
    if (degrees) pose.angle = degrees->number();
    if (radians) {
        // The number is checked as a float but used as a double, so that a quarter turn comes out as exactly 90.
        static_cast<void>(radians->number());
        pose.angle = static_cast<float>(std::fmod(radians->anyNumber() * (180 / std::numbers::pi), 360));
    }
    return pose;
}

json::Text writeTrueShape(const TrueShape& shape)
{
    return writeShapeParts(shape.parts());
}

json::Text writeShapeParts(std::span<const ShapePart> parts)
{
    std::vector<json::Text> texts;
    for (const ShapePart& part : parts) texts.push_back(writeShapePart(part));
    return texts.size() == 1 ? texts.front() : json::list(texts);
}

}  // namespace broadscope
