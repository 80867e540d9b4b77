#pragma once

#include "core/level/edit.h"

namespace broadscope {

/// Returns an edit that removes objects and weapons, along with the weapons that they own and the script steps that
/// name them.
Edit removeItems(const Level& level, std::vector<Key> keys);

/// Returns an edit that removes a type. Its objects and weapons get the type `replacement`, or are removed if there is
/// none.
Edit removeType(const Level& level, TypeId type, std::optional<TypeId> replacement);

}  // namespace broadscope
