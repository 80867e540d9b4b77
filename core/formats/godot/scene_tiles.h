#pragma once

#include "core/formats/godot/scene_art.h"
#include "core/formats/godot/tile_layer.h"

namespace broadscope {

/// Adds a layer of a tile map to a map, as cells and as art. `place` is the node's transform to the world. Throws
/// `InputError`.
void addTileLayer(GodotTileLayer layer, const Affine& place, SceneArt::Look look, SceneArt& art, Map& map);

/// Returns how a kind's name tells its layer and mask, or an empty string for the defaults.
std::string markOfFilter(LayerAndMask filter);

}  // namespace broadscope
