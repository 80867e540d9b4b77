#pragma once

#include "core/frame/frame_fwd.h"
#include "core/level/level.h"
#include "ui/canvas/camera.h"
#include "ui/canvas/sprite_images.h"

#include <QPainter>

#include <memory>

namespace broadscope::ui {

/// Draws a map's graphics as its editor does. An object's sprites move with it, and vanish with it.
class ArtPainter {
public:
    /// Returns a painter for the art, or null if there is nothing to draw. It adds to `problems` why any image is
    /// missing.
    static std::shared_ptr<ArtPainter> of(const std::shared_ptr<const Art>& art, QStringList* problems = nullptr);

    explicit ArtPainter(std::shared_ptr<const Art> art);

    /// Finds the level's objects that the sprites belong to. Call it again when the level changes.
    void bindTo(const Level& level);

    [[nodiscard]] bool hasSprite(Key key) const
    {
        return indexOf(key) < m_ownerOfKey.size() && m_ownerOfKey[indexOf(key)];
    }

    /// Paints the art of a frame. It keeps what stands still as one image, for as long as the camera does too.
    void paint(QPainter& painter, const Camera& camera, const Frame& frame);

    /// Paints the art as the map has it, and keeps nothing.
    void paintMap(QPainter& painter, const Camera& camera, const Setup& setup);

private:
    struct Placed {
        Box box;
        std::size_t tile = 0;
        std::size_t image = 0;
    };

    /// Says which tiles to paint.
    enum class Tiles : std::uint8_t { All, Owned, Unowned };

    [[nodiscard]] std::size_t imageFor(const Art::Tile& tile,
                                       std::map<std::pair<std::size_t, std::uint32_t>, std::size_t>& tinted);
    void hideLayers(const std::set<std::string>& names);
    void paintTile(QPainter& painter, const Placed& placed, const QTransform& toScreen) const;
    void paintTiles(QPainter& painter, const QTransform& toScreen, const Box& area, Tiles which,
                    const std::vector<bool>& away) const;
    void paintView(QPainter& painter, const QTransform& toScreen, const Box& visible, const Box& world,
                   const std::vector<bool>& away);

    std::shared_ptr<const Art> m_art;
    SpriteImages m_images;
    std::vector<Placed> m_placed;
    std::vector<std::vector<std::size_t>> m_placedOfOwner;
    std::vector<std::optional<std::uint32_t>> m_ownerOfKey;
    std::vector<bool> m_hiddenLayers;
    Box m_extent;
    QImage m_overview;  ///< One image of all the tiles, for when too many are in view to draw one by one.
    QImage m_view;      ///< The last view painted, cached because the camera mostly stays still.
    QTransform m_viewTransform;
    std::vector<bool> m_awayInView;  ///< The owners whose sprites that view leaves out.
};

}  // namespace broadscope::ui
