#pragma once

#include "core/level/edit.h"

namespace broadscope {

/// Removes objects and weapons, and with them the weapons that ride on them and the script steps that name them.
Edit removeItems(const Level& level, std::vector<Key> keys);

/// Removes a type. Its objects and weapons become `replacement`'s, or without one are removed too.
Edit removeType(const Level& level, TypeId type, std::optional<TypeId> replacement);

}  // namespace broadscope
