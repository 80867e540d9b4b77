#include "ui/tools/tile_tool.h"

#include "core/level/edits/remove.h"
#include "core/level/unique_ids.h"
#include "ui/document/document.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {
namespace {

Box tileAt(Vec2 point, float size)
{
    return withinLimits(Box{std::floor(point.x / size) * size, std::floor(point.y / size) * size, size, size});
}

class TileStroke {
public:
    TileStroke(Document& document, StatusMessages& messages, TypeId type, float size, const Pointer& start)
        : m_document(document), m_messages(messages), m_type(type), m_size(size),
          m_erasing(start.button == Qt::RightButton), m_last(start.world()), m_ids(document.level())
    {
        for (const LevelObject& object : document.level().objects) {
            if (object.type == type && object.box == tileAt(object.box.centre(), size))
                m_tiles[{object.box.x, object.box.y}] = object.key;
        }
    }

    /// Paints or erases every tile since the last event, because a quick stroke would otherwise leave gaps.
    void operator()(const Pointer& pointer)
    {
        const Vec2 way = pointer.world() - m_last;
        constexpr float mostSteps = 20'000;
        const int steps = static_cast<int>(std::min(mostSteps, 2 * length(way) / m_size)) + 1;
        Edit added;
        std::vector<Key> removed;
        for (int step = 1; step <= steps; ++step) {
            const Box tile = tileAt(m_last + way * (static_cast<float>(step) / static_cast<float>(steps)), m_size);
            if (m_erasing) {
                if (auto known = m_tiles.extract({tile.x, tile.y})) removed.push_back(known.mapped());
            } else if (!m_tiles.contains({tile.x, tile.y})) {
                paint(tile, added);
            }
        }
        m_last = pointer.world();
        m_document.continueGesture(removed.empty() ? std::move(added) : removeItems(m_document.level(), removed));
    }

private:
    void paint(const Box& tile, Edit& edit)
    {
        if (const auto refusal = objectLimitError(m_document.level(), edit.objects.size() + 1)) {
            m_messages.show(qs(refusal->text()));
            return;
        }
        const Key key = keyAt(m_document.level().keysUsed + edit.objects.size());
        edit.put({.key = key,
                  .id = m_ids.takeNumbered(m_document.setup()[m_type].name),
                  .type = m_type,
                  .box = tile,
                  .body = BodyKind::Static});
        m_tiles[{tile.x, tile.y}] = key;
    }

    Document& m_document;
    StatusMessages& m_messages;
    TypeId m_type;
    float m_size;
    bool m_erasing;
    Vec2 m_last;
    UniqueIds m_ids;
    std::map<std::pair<float, float>, Key> m_tiles;
};

}  // namespace

std::unique_ptr<Gesture> TileTool::press(const Pointer& pointer)
{
    const std::optional<TypeId> type = typeToMake();
    if (!type) return nullptr;
    auto gesture = std::make_unique<EditGesture>(
        document(), playback(),
        pointer.button == Qt::RightButton ? QObject::tr("Erase tiles") : QObject::tr("Paint tiles"),
        TileStroke(document(), messages(), *type, settings().tileSize, pointer));
    gesture->drag(pointer);
    return gesture;
}

void TileTool::paint(const Painting& painting) const
{
    const std::optional<TypeId> type = document().currentType();
    if (!type || !painting.focus.pointer) return;
    const QRectF tile = painting.rectOf(tileAt(painting.camera.toWorld(*painting.focus.pointer), settings().tileSize));
    painting.outline(tile, QPen(painting.theme.shown(document().setup().colourOf(*type)), 1.5));
}

}  // namespace broadscope::ui
