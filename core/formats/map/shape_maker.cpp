#include "core/formats/map/shape_maker.h"

#include "core/base/text.h"
#include "core/formats/input_error.h"

#include <fmt/format.h>

namespace broadscope {

namespace {

constexpr std::size_t mostCrossingsNamed = 10;

std::vector<float> numbersOfPart(const ShapePart& part)
{
    std::vector<float> numbers{static_cast<float>(part.kind),
                               part.loop ? 1.0F : 0.0F,
                               part.radius,
                               part.centre.x,
                               part.centre.y,
                               part.size.x,
                               part.size.y};
    for (const Vec2 point : part.points) numbers.insert(numbers.end(), {point.x, point.y});
    return numbers;
}

}  // namespace

void ShapeMaker::give(LevelObject& object, MapGeometry geometry)
{
    checkLimits(object, geometry);
    object.box = geometry.box;
    object.shape = std::move(geometry.outline);
    if (geometry.parts.empty()) return;
    m_curves += geometry.curves;
    if (geometry.parts.size() > 1 || !std::holds_alternative<Source::Cell>(object.source.value().item))
        return object.setShape(make(object, std::move(geometry.parts)), geometry.pose);
    TrueShape& shared = m_ofCells[numbersOfPart(geometry.parts.front())];
    if (!shared) shared = make(object, std::move(geometry.parts));
    object.setShape(shared, geometry.pose);
}

std::vector<Diagnostic> ShapeMaker::notes() const
{
    std::vector<Diagnostic> notes = m_notes;
    const auto add = [&](const std::string& cause, std::size_t count) {
        notes.push_back({m_map.string(), {}, cause + ": " + grouped(count)});
    };
    if (m_crossings > mostCrossingsNamed)
        add("further polygons that cross themselves become loops too", m_crossings - mostCrossingsNamed);
    if (m_curves > 0) add("ellipses that are not circles, and stretched capsules, become close polygons", m_curves);
    return notes;
}

Diagnostic ShapeMaker::about(const LevelObject& object, std::string cause) const
{
    const Source& source = object.source.value();
    std::string place = "layer " + inQuotes(source.layer);
    if (const auto* number = std::get_if<std::int64_t>(&source.item)) place += fmt::format(", object {}", *number);
    if (const auto* id = std::get_if<std::string>(&source.item)) place += ", object " + inQuotes(*id);
    if (const auto* cell = std::get_if<Source::Cell>(&source.item))
        place += fmt::format(", cell [{}, {}]", cell->column, cell->row);
    return {m_map.string(), std::move(place), std::move(cause)};
}

void ShapeMaker::checkLimits(const LevelObject& object, const MapGeometry& geometry) const
{
    const auto check = [&](Vec2 one, Vec2 other) {
        if (!isWithinCoordinateLimit(Box::at(one, other)))
            throw InputError(about(object, pastCoordinateLimit(inQuotes(object.id))));
    };
    const auto checkCount = [&](std::size_t count, std::size_t most, const char* what) {
        if (count <= most) return;
        throw InputError(about(object, fmt::format("{} has {}; the limit is {}", inQuotes(object.id),
                                                   counted(count, what), grouped(most))));
    };
    check(geometry.box.position(), geometry.box.size());
    checkCount(geometry.parts.size(), shapes::Collider::mostParts, "collision shape");
    for (const ShapePart& part : geometry.parts) {
        checkCount(part.points.size(), shapes::Collider::mostPoints, "point");
        check(geometry.pose.at, {geometry.pose.angle, part.radius});
        check(part.centre, part.size);
        for (const Vec2 point : part.points) check(point, {});
    }
}

TrueShape ShapeMaker::make(const LevelObject& object, std::vector<ShapePart> parts)
{
    for (ShapePart& part : parts) {
        const auto crossing = part.crossing();
        if (!crossing) continue;
        part.kind = ShapePart::Kind::Chain;
        part.loop = true;
        if (++m_crossings > mostCrossingsNamed) continue;
        m_notes.push_back(about(
            object, fmt::format("the polygon of {} crosses itself, where edge {} meets edge {}, so it becomes a loop "
                                "with no inside",
                                inQuotes(object.id), crossing->first, crossing->second)));
    }
    return TrueShape(std::move(parts));
}

bool isWithinCoordinateLimit(const Box& box)
{
    return std::ranges::all_of(std::array{box.x, box.y, box.width, box.height},
                               [](float value) { return std::abs(value) <= limits::coordinate; });
}

std::string pastCoordinateLimit(const std::string& what)
{
    return what + " lies past the coordinate limit of " + grouped(static_cast<std::size_t>(limits::coordinate));
}

}  // namespace broadscope
