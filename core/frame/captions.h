#pragma once

#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"

#include <string>

/// What lists and labels call a captured game's objects.
namespace broadscope {

struct GameObject;

/// Returns true if an object is called by its type and its id, because it has no name and the id does not give the
/// type.
bool needsTypeBeforeId(const GameObject& object, const std::string& id);

/// Returns an object's name, or else its id. An id that does not give the type follows it: "coin 7".
std::string captionOf(const GameObject& object, const std::string& id);

/// As above. An object of a level or of a version 1 trace is called by its id.
std::string captionOf(const Frame& frame, Slot slot);

}  // namespace broadscope
