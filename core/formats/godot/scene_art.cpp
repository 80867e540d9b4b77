#include "core/formats/godot/scene_art.h"

#include "core/formats/godot/godot_shapes.h"

namespace broadscope {

SceneArt::Look SceneArt::Look::enter(const SceneNode& node) const
{
    Look inner = *this;
    inner.visible = visible && node.properties.flag("visible", true);
    inner.depth = node.properties.number("z_index") + (node.properties.flag("z_as_relative", true) ? depth : 0);
    if (const GodotValue* tint = node.properties.find("modulate"); tint != nullptr && tint->numbers.size() == 4)
        inner.opacity *= static_cast<float>(std::clamp(tint->numbers[3], 0.0, 1.0));
    return inner;
}

std::size_t SceneArt::indexOf(const Art::Sprite& sprite)
{
    const Box& part = sprite.part;
    const auto [known, isNew] = m_sprites.try_emplace({sprite.image,
                                                       {part.x, part.y, part.width, part.height},
                                                       {sprite.columns, sprite.rows, sprite.frame},
                                                       sprite.centred});
    if (isNew) known->second = m_art.addSprite(sprite);
    return known->second;
}

void SceneArt::draw(std::size_t sprite, const Affine& place, const Look& look)
{
    if (!look.visible || m_drawn.size() >= limits::objects) return;
    const auto [layer, isNew] = m_layers.try_emplace(look.layer);
    if (isNew) layer->second = m_art.addLayer({look.layer});
    m_drawn.push_back({look.depth, {sprite, place, layer->second, look.owner, look.opacity}});
}

void SceneArt::drawNode(const SceneNode& node, const Affine& place, const Look& look)
{
    const GodotProperties& its = node.properties;
    const bool isAnimated = node.type.starts_with("AnimatedSprite");
    if (!isAnimated && node.type != "Sprite" && node.type != "Sprite2D") return;
    // A material may blend the sprite in any way, as a glow's does. Drawn plainly, it would hide the level.
    const std::optional<GodotResource> material = m_project.resource(its.find("material"));
    if (material && material->properties.count("blend_mode") != 0) return;
    std::optional<Art::Sprite> sprite = m_project.textureOf(isAnimated ? firstFrameOf(node) : its.find("texture"));
    if (!sprite) return;
    if (its.flag("region_enabled", false)) sprite->part = its.rect("region_rect").movedBy(sprite->part.position());
    if (!isAnimated) {
        sprite->columns = std::max(1U, its.count("hframes", 1));
        sprite->rows = std::max(1U, its.count("vframes", 1));
        sprite->frame = its.count("frame");
    }
    sprite->centred = its.flag("centered", true);
    const Affine flips =
        sprite->centred ? tileFlips(its.flag("flip_h", false), its.flag("flip_v", false), false) : Affine();
    draw(indexOf(*sprite), place * Affine::translation(its.point("offset")) * flips, look);
}

const GodotValue* SceneArt::firstFrameOf(const SceneNode& node) const
{
    const std::optional<GodotResource> frames =
        m_project.resource(node.properties.find(node.isVersion3 ? "frames" : "sprite_frames"));
    const GodotValue* animations = frames ? frames->properties.find("animations") : nullptr;
    if (animations == nullptr || animations->items.empty()) return nullptr;
    const auto named = std::ranges::find_if(animations->items, [&](const GodotValue& animation) {
        return animation["name"] != nullptr && animation["name"]->text == node.properties.text("animation");
    });
    const GodotValue* list = (named != animations->items.end() ? *named : animations->items.front())["frames"];
    if (list == nullptr || list->items.empty()) return nullptr;
    const GodotValue& first = list->items.front();
    return first.type.empty() ? first["texture"] : &first;
}

void SceneArt::finish()
{
    std::ranges::stable_sort(m_drawn, {}, &std::pair<double, Art::Tile>::first);
    for (const auto& each : m_drawn) m_art.tiles.push_back(each.second);
}

}  // namespace broadscope
