#pragma once

#include "core/formats/godot/scene_tree.h"

namespace broadscope {

/// The way along which an animation moves a node.
struct AnimatedWay {
    std::vector<Point> points;  ///< In the coordinates of the node's parent. There are at least two.
    double seconds = 0;
};

/// Returns the way that the node is given by an animation that plays by itself, from a child of it or of its parent.
std::optional<AnimatedWay> animatedWayOf(const SceneNode& node, std::span<const SceneNode* const> playersBeside,
                                         GodotProject& project);

}  // namespace broadscope
