#include "core/frame/frame.h"
#include "core/inspectors/packed_snapshot.h"
#include "ui/canvas/blocks.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {
namespace {

/// Returns the top of the row at a height. Rows are centred on the multiples of their height.
double rowTopAt(double y, double height)
{
    return (std::round(y / height) - 0.5) * height;
}

/// Paints the lines between rows. With a `dash`, they are broken into pieces of that length.
void paintRowLines(const Painting& painting, double height, const QColor& colour, std::optional<int> dash = {})
{
    const double pitch = height * painting.camera.zoom();
    if (pitch < 6) return;
    Blocks blocks(painting);
    const double origin = painting.camera.toScreen(Vec2{}).y();
    const QRect area = painting.camera.viewport().toRect();
    const QRgb shade = faded(colour, std::min(0.6, pitch / 60)).rgba();
    const double first = origin + rowTopAt(-origin, pitch);
    const int length = dash.value_or(area.width());
    for (int row = 0; first + row * pitch < area.bottom(); ++row) {
        for (int x = 0; x < area.width(); x += 3 * length)
            blocks.fillOnScreen(QRectF(x, std::round(first + row * pitch), length, 1), shade);
    }
}

QString groupText(PackedGroup group, float height)
{
    switch (group) {
    case PackedGroup::None: return QObject::tr("Not filed: it can be in no pair");
    case PackedGroup::Moving: return QObject::tr("Sorted every frame · %1 px rows").arg(height);
    case PackedGroup::InFatBox: return QObject::tr("In a fat box, so its candidates are kept");
    case PackedGroup::QueryOnly: return QObject::tr("Not filed: it only queries the other objects");
    case PackedGroup::Still: return QObject::tr("Still, so sorted once · %1 px rows").arg(height);
    default: return QObject::tr("Still and wide, so sorted once · %1 px rows").arg(height);
    }
}

}  // namespace

void paintRows(const Painting& painting)
{
    const auto* packed = painting.frame.snapshot.as<PackedSnapshot>();
    if (packed == nullptr) return;
    painting.painter.setRenderHint(QPainter::Antialiasing, false);
    if (packed->stillRowHeight > 0) paintRowLines(painting, packed->stillRowHeight, painting.theme.muted, 2);
    if (packed->movingRowHeight > 0) paintRowLines(painting, packed->movingRowHeight, painting.theme.pcl);
}

void paintRowOfSubject(const Painting& painting)
{
    const Frame& frame = painting.frame;
    const auto* packed = frame.snapshot.as<PackedSnapshot>();
    const std::optional<Slot> subject = packed != nullptr ? subjectOf(painting) : std::nullopt;
    if (!subject) return;
    const FrameObject& object = frame.objects[*subject];
    const PackedGroup group = packed->groups[*subject];
    const float height = packed->rowHeightOf(group);
    const QColor violet = painting.theme.pcl;
    if (group != PackedGroup::None && group != PackedGroup::InFatBox && height > 0) {
        const auto top = static_cast<float>(rowTopAt(object.box.y, height));
        const auto tall = static_cast<float>(rowTopAt(object.box.bottom(), height)) + height - top;
        const Box visible = painting.camera.visible();
        painting.painter.fillRect(painting.rectOf({visible.x, top, visible.width, tall}), faded(violet, 0.1));
        painting.outline(painting.rectOf({object.box.x, top, object.box.width, tall}), QPen(violet, 1));
    }
    const QRectF rect = painting.rectOf(object.box);
    if (!rect.isNull()) painting.label(rect.topRight() + QPointF(6, -2), groupText(group, height), violet);
}

}  // namespace broadscope::ui
