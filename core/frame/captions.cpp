#include "core/frame/captions.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

namespace broadscope {

bool needsTypeBeforeId(const GameObject& object, const std::string& id)
{
    return object.name.empty() && id.find(object.type) == std::string::npos;
}

std::string captionOf(const GameObject& object, const std::string& id)
{
    if (needsTypeBeforeId(object, id)) return object.type + ' ' + id;
    return object.name.empty() ? id : object.name;
}

std::string captionOf(const Frame& frame, Slot slot)
{
    const std::string id = frame.nameOf(frame.objects[slot].identity);
    return frame.engine ? captionOf(*frame.engine->objects[slot].sent, id) : id;
}

}  // namespace broadscope
