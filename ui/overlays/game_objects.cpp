#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/picking.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"

#include <array>

namespace broadscope::ui {
namespace {

/// The ways in which a game's object is drawn, from the bottom up.
enum class BodyStyle : std::uint8_t { Static, Off, Asleep, Kinematic, Dynamic, Sensor };
constexpr std::size_t bodyStyleCount = 6;

struct PlacedBody {
    Slot slot = 0;
    Box box;
};

BodyStyle bodyStyleOf(const Frame& frame, Slot slot)
{
    const GameObject& sent = *frame.engine->objects[slot].sent;
    if (sent.off || !frame.objects[slot].active) return BodyStyle::Off;
    if (sent.sensor) return BodyStyle::Sensor;
    if (!sent.body) return frame.objects[slot].moved ? BodyStyle::Dynamic : BodyStyle::Static;
    if (sent.body == BodyWord::Static) return BodyStyle::Static;
    if (sent.body == BodyWord::Kinematic) return BodyStyle::Kinematic;
    return sent.asleep ? BodyStyle::Asleep : BodyStyle::Dynamic;
}

ShapeLook lookOfBody(BodyStyle style, const QColor& colour, const Theme& theme)
{
    switch (style) {
    case BodyStyle::Static: return {QPen(blended(theme.world, colour, 0.7), 1), faded(colour, 0.25)};
    case BodyStyle::Off: return {QPen(theme.muted, 1.2, Qt::DotLine)};
    case BodyStyle::Asleep: return {QPen(colour, 1), faded(blended(colour, theme.muted, 0.6), 0.45)};
    case BodyStyle::Kinematic: return {QPen(colour, 1.5), QBrush(colour, Qt::BDiagPattern)};
    case BodyStyle::Sensor: return {QPen(colour, 1.5, Qt::DashLine), faded(colour, 0.1)};
    case BodyStyle::Dynamic: break;
    }
    return {.pen = QPen(colour, 1), .brush = faded(colour, 0.88), .spokes = true};
}

void paintBodySmoothly(const Painting& painting, const PlacedBody& body, const ShapeLook& look)
{
    const QRectF rect = painting.rectOf(body.box, 2);
    const TrueShape* shape = painting.frame.trueShapeIn(body.slot);
    if (std::max(rect.width(), rect.height()) < 3) return painting.painter.fillRect(rect, look.pen.color());
    if (shape != nullptr) return drawTrueShape(painting, *shape, poseOfCopy(painting.frame, body.slot, body.box), look);
    painting.painter.fillRect(rect, look.brush);
    painting.outline(rect, look.pen);
}

void paintBodiesQuickly(const Painting& painting, std::span<const PlacedBody> bodies, BodyStyle style,
                        std::span<const ShapeLook> looks)
{
    const bool hollow = style == BodyStyle::Off || style == BodyStyle::Sensor;
    std::vector<QRgb> colours;
    for (const ShapeLook& look : looks) {
        const QColor fill = look.brush.color();
        colours.push_back(
            (hollow ? look.pen.color() : blended(painting.theme.world, fill, 0.3 + 0.7 * fill.alphaF())).rgb());
    }
    Blocks blocks(painting);
    // Any smaller shape looks much the same as its bounds, which are quicker to draw.
    const float leastShape = painting.camera.inWorld(6);
    for (const PlacedBody& body : bodies) {
        const std::size_t type = indexOf(painting.frame.objects[body.slot].type);
        const TrueShape* shape = painting.frame.trueShapeIn(body.slot);
        if (shape == nullptr || std::max(body.box.width, body.box.height) < leastShape) {
            hollow ? blocks.frame(body.box, colours[type]) : blocks.fill(body.box, colours[type]);
        } else if (blocks.writesPixels()) {
            blocks.draw(shape->collider(), poseOfCopy(painting.frame, body.slot, body.box).transform(), colours[type],
                        hollow ? Blocks::Inside::Hollow : Blocks::Inside::Filled);
        } else {
            paintBodySmoothly(painting, body, looks[type]);
        }
    }
}

void markSleeper(const Painting& painting, const Box& box)
{
    const QRectF rect = painting.camera.toScreen(box);
    if (std::min(rect.width(), rect.height()) < 9) return;
    const QPointF middle = rect.center();
    const std::array letter{middle + QPointF(-2.5, -2.5), middle + QPointF(2.5, -2.5), middle + QPointF(-2.5, 2.5),
                            middle + QPointF(2.5, 2.5)};
    painting.painter.setPen(QPen(painting.theme.text, 1.1));
    painting.painter.drawPolyline(letter.data(), static_cast<int>(letter.size()));
}

}  // namespace

/// Draws a captured game's objects by their kinds of body. Only a kind with very many in view loses its detail, so a
/// player among thousands of tiles is drawn as well as ever.
void paintGameObjects(const Painting& painting)
{
    constexpr std::size_t mostSmooth = 1200;
    const Frame& frame = painting.frame;
    const Box visible = painting.camera.visible().grownBy(painting.camera.inWorld(2));
    std::array<std::vector<PlacedBody>, bodyStyleCount> byStyle;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        if (!isShown(frame, frame.objects[slot])) continue;
        forEachCopy(frame.objects[slot].box, frame.setup->space, [&](const Box& box) {
            if (!whollyOutside(box, visible))
                byStyle[static_cast<std::size_t>(bodyStyleOf(frame, slot))].push_back({slot, box});
        });
    }
    for (std::size_t index = 0; index < bodyStyleCount; ++index) {
        const auto style = static_cast<BodyStyle>(index);
        const std::vector<PlacedBody>& bodies = byStyle[index];
        std::vector<ShapeLook> looks;
        for (std::size_t type = 0; type < frame.setup->types.size(); ++type)
            looks.push_back(lookOfBody(style, painting.colourOf(typeAt(type)), painting.theme));
        std::size_t pieces = 0;
        for (auto body = bodies.begin(); body != bodies.end() && pieces <= mostSmooth; ++body) {
            const TrueShape* shape = frame.trueShapeIn(body->slot);
            pieces += shape != nullptr ? shape->parts().size() : 1;
        }
        if (pieces > mostSmooth) {
            paintBodiesQuickly(painting, bodies, style, looks);
            continue;
        }
        for (const PlacedBody& body : bodies) {
            paintBodySmoothly(painting, body, looks[indexOf(frame.objects[body.slot].type)]);
            if (style != BodyStyle::Static && frame.engine->objects[body.slot].sent->asleep)
                markSleeper(painting, body.box);
        }
    }
}

}  // namespace broadscope::ui
