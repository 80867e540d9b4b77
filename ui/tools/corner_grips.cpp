#include "ui/tools/corner_grips.h"

#include <QLineF>

namespace broadscope::ui {
namespace {

/// Returns a point on the rim of a circle or a capsule.
Vec2 rimOf(const ShapePart& part)
{
    if (part.points.empty()) return part.centre + Vec2{part.radius, 0};
    const Vec2 way = part.points.back() - part.points.front();
    const Vec2 across = way == Vec2{} ? Vec2{part.radius, 0} : withLength({way.y, -way.x}, part.radius);
    return part.points.front() + way / 2 + across;
}

/// Returns every grip of an object. The grip of a side is where that side is nearest to `near`.
std::vector<CornerGrip> cornerGripsOf(const LevelObject& object, Vec2 near)
{
    using Kind = CornerGrip::Kind;
    const shapes::Transform place = object.pose.transform();
    const auto inWorld = [&](Vec2 local) { return place.toWorld(shapes::Point::of(local)).rounded(); };
    std::vector<CornerGrip> grips{{Kind::Origin, {}, object.pose.at}};
    for (std::size_t piece = 0; piece < object.trueShape.parts().size(); ++piece) {
        const ShapePart& part = object.trueShape.parts()[piece];
        std::vector<Vec2> corners = cornersOf(part);
        for (Vec2& corner : corners) corner = inWorld(corner);
        for (std::size_t index = 0; index < corners.size(); ++index)
            grips.push_back({Kind::Corner, {piece, index}, corners[index]});
        for (std::size_t side = 0; side < sideCountOf(part); ++side)
            grips.push_back({Kind::Side,
                             {piece, side},
                             nearestOnSegment(corners[side], corners[(side + 1) % corners.size()], near)});
        if (sideCountOf(part) == 0) grips.push_back({Kind::Radius, {piece, 0}, inWorld(rimOf(part))});
    }
    return grips;
}

void paintCornerGrip(const Painting& painting, const CornerGrip& grip, const QColor& colour)
{
    const QPointF at = painting.camera.toScreen(grip.at);
    if (!painting.camera.viewport().contains(at)) return;
    QPainter& painter = painting.painter;
    if (grip.kind == CornerGrip::Kind::Corner) {
        painter.setPen(QPen(painting.theme.world, 1));
        painter.setBrush(colour);
        painter.drawRect(QRectF(at - QPointF(3.5, 3.5), QSizeF(7, 7)));
    } else if (grip.kind == CornerGrip::Kind::Origin) {
        painter.setPen(QPen(colour, 1.4));
        painter.drawLines({QLineF(-5, 0, 5, 0).translated(at), QLineF(0, -5, 0, 5).translated(at)});
    } else {
        painting.dot(at, colour);
    }
}

QString hintFor(CornerGrip::Kind kind)
{
    switch (kind) {
    case CornerGrip::Kind::Radius: return QObject::tr("Radius");
    case CornerGrip::Kind::Origin: return QObject::tr("The origin, which it turns about");
    case CornerGrip::Kind::Side: return QObject::tr("Add a corner");
    case CornerGrip::Kind::Corner: break;
    }
    return {};
}

}  // namespace

std::optional<CornerGrip> cornerGripAt(const LevelObject& object, const Pointer& pointer)
{
    std::vector<CornerGrip> grips = cornerGripsOf(object, pointer.world());
    const auto distance = [&](const CornerGrip& grip) {
        return QLineF(pointer.camera.toScreen(grip.at), pointer.screen).length();
    };
    std::erase_if(grips, [&](const CornerGrip& grip) { return distance(grip) > 7; });
    if (grips.empty()) return std::nullopt;
    // A side is always as near as its own corners, so it comes last.
    return *std::ranges::min_element(grips, {}, [&](const CornerGrip& grip) {
        return std::tuple(grip.kind == CornerGrip::Kind::Side, distance(grip), grip.kind);
    });
}

void paintCornerGrips(const Painting& painting, const LevelObject& object, std::optional<ShapeCorner> chosen)
{
    for (const CornerGrip& grip : cornerGripsOf(object, {})) {
        const bool isChosen = grip.kind == CornerGrip::Kind::Corner && grip.corner == chosen;
        if (grip.kind != CornerGrip::Kind::Side)
            paintCornerGrip(painting, grip, isChosen ? painting.theme.accent : painting.theme.text);
    }
    if (!painting.focus.pointer) return;
    const std::optional<CornerGrip> under = cornerGripAt(object, {painting.camera, *painting.focus.pointer});
    if (!under) return;
    paintCornerGrip(painting, *under, painting.theme.accent);
    if (const QString hint = hintFor(under->kind); !hint.isEmpty())
        painting.label(*painting.focus.pointer + QPointF(12, -8), hint, painting.theme.accent);
}

}  // namespace broadscope::ui
