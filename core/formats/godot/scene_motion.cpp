#include "core/formats/godot/scene_motion.h"

#include <fmt/format.h>

namespace broadscope {

namespace {

std::optional<GodotResource> autoplayedBy(const SceneNode& player, GodotProject& project)
{
    const std::string name = player.type == "AnimationPlayer" ? player.properties.text("autoplay") : "";
    if (name.empty()) return std::nullopt;
    if (player.isVersion3) return project.resource(player.properties.find("anims/" + name));
    // Godot 4 saves the libraries as a dictionary, and from 4.6 as one property each.
    const GodotValue* libraries = player.properties.find("libraries");
    const std::optional<GodotResource> library =
        project.resource(libraries != nullptr ? (*libraries)[""] : player.properties.find("libraries/"));
    const GodotValue* animations = library ? library->properties.find("_data") : nullptr;
    return animations != nullptr ? project.resource((*animations)[name]) : std::nullopt;
}

std::optional<AnimatedWay> wayIn(const GodotProperties& animation, const std::string& nodePath)
{
    for (int track = 0; const GodotValue* path = animation.find(fmt::format("tracks/{}/path", track)); ++track) {
        const GodotValue* keys = animation.find(fmt::format("tracks/{}/keys", track));
        if (keys == nullptr || path->items.empty() || path->items.front().text != nodePath + ":position") continue;
        const GodotValue* times = (*keys)["times"];
        const GodotValue* values = (*keys)["values"];
        if (times == nullptr || values == nullptr || times->numbers.empty()) continue;
        AnimatedWay way{.seconds = times->numbers.back() - times->numbers.front()};
        for (const GodotValue& value : values->items) {
            if (value.numbers.size() == 2) way.points.push_back({value.numbers[0], value.numbers[1]});
        }
        if (way.points.size() > 1 && way.seconds > 0) return way;
    }
    return std::nullopt;
}

}  // namespace

std::optional<AnimatedWay> animatedWayOf(const SceneNode& node, std::span<const SceneNode* const> playersBeside,
                                         GodotProject& project)
{
    const auto wayBy = [&project](const SceneNode& player, const std::string& nodePath) {
        const std::optional<GodotResource> animation = autoplayedBy(player, project);
        return animation ? wayIn(animation->properties, nodePath) : std::nullopt;
    };
    for (const SceneNode& child : node.children) {
        if (std::optional<AnimatedWay> way = wayBy(child, ".")) return way;
    }
    for (const SceneNode* player : playersBeside) {
        if (std::optional<AnimatedWay> way = wayBy(*player, node.name)) return way;
    }
    return std::nullopt;
}

}  // namespace broadscope
