#include "core/formats/tiled/tiled_object.h"

#include "core/base/text.h"

#include <sstream>

namespace broadscope {
namespace {

std::vector<Point> pointsOf(const TiledNode& object, const char* form)
{
    std::vector<Point> points;
    if (object.json()) {
        for (const TiledNode& point : object.children("", form))
            points.push_back({point.number("x"), point.number("y")});
        return points;
    }
    const TiledNode list = object.child(form).value();
    std::istringstream words(list.text("points"));
    for (std::string word; words >> word;) {
        const std::size_t comma = std::min(word.find(','), word.size() - 1);
        const std::optional<double> x = numberIn(std::string_view(word).substr(0, comma));
        const std::optional<double> y = numberIn(std::string_view(word).substr(comma + 1));
        constexpr double most = 1e12;
        if (!x || !y || word[comma] != ',' || std::abs(*x) > most || std::abs(*y) > most)
            list.fail(inQuotes(word) + " is not a point; it must be x,y");
        points.push_back({*x, *y});
    }
    return points;
}

}  // namespace

std::string classOf(const TiledNode& node)
{
    const std::string name = node.text("class");
    return name.empty() ? node.text("type") : name;
}

void TiledObject::overrideWith(const TiledNode& node)
{
    if (std::string own = node.text("name"); !own.empty()) name = std::move(own);
    if (std::string own = classOf(node); !own.empty()) className = std::move(own);
    position = {node.number("x"), node.number("y")};
    const Point ownSize{node.number("width"), node.number("height")};
    if (!node.has("template") || (ownSize.x > 0 && ownSize.y > 0)) size = ownSize;
    rotation = node.number("rotation", rotation);
    visible = node.flag("visible", visible);
    Properties own(node);
    own.inherit(properties);
    properties = std::move(own);

    const auto says = [&](const char* key) {
        return node.json() ? node.flag(key, false) : node.child(key).has_value();
    };
    if (says("ellipse")) form = Form::Ellipse;
    if (says("capsule")) form = Form::Capsule;
    if (says("point")) form = Form::Point;
    if (node.child("text")) form = Form::Text;
    for (const auto& [key, listed] : {std::pair("polygon", Form::Polygon), {"polyline", Form::Polyline}}) {
        if (!node.child(key)) continue;
        form = listed;
        points = pointsOf(node, key);
    }
}

MapShape TiledObject::shape() const
{
    switch (form) {
    case Form::Ellipse: return MapShape::ellipse(size);
    case Form::Capsule: return MapShape::capsule(size);
    case Form::Point: return MapShape::through({}, false);
    case Form::Polygon: return MapShape::through(points, true);
    case Form::Polyline: return MapShape::through(points, false);
    default: return MapShape::rectangle(size);
    }
}

Affine TiledObject::placement(const Affine& projection) const
{
    return Affine::translation(projection(position)) * Affine::rotation(rotation) *
           Affine{projection.across, projection.down, {}};
}

}  // namespace broadscope
