#include "core/analysis/expectations.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

namespace broadscope {

bool answersTo(const Frame& frame, Slot slot, const std::string& word)
{
    const FrameObject& object = frame.objects[slot];
    if ((*frame.setup)[object.type].name == word || frame.names->has(object.identity.key, word)) return true;
    if (!frame.engine) return object.identity.isBullet() && frame.nameOf(object.identity) == word;
    const GameObject& sent = *frame.engine->objects[slot].sent;
    return !word.empty() && (sent.name == word || sent.partOf == word);
}

bool isExpected(const Frame& frame, Slot a, Slot b, const Expectations& more)
{
    const auto fits = [&](const NamePair& words) {
        return (answersTo(frame, a, words.first) && answersTo(frame, b, words.second)) ||
               (answersTo(frame, b, words.first) && answersTo(frame, a, words.second));
    };
    return std::ranges::any_of(more, fits) || (frame.engine && std::ranges::any_of(frame.engine->rules->expect, fits));
}

}  // namespace broadscope
