#include "core/history/captions.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

namespace broadscope {

std::string captionOf(const GameObject& object, const std::string& id)
{
    if (!object.name.empty()) return object.name;
    return id.find(object.type) != std::string::npos ? id : object.type + ' ' + id;
}

std::string captionOf(const Frame& frame, Slot slot)
{
    const std::string id = frame.nameOf(frame.objects[slot].identity);
    return frame.engine ? captionOf(*frame.engine->objects[slot].sent, id) : id;
}

}  // namespace broadscope
