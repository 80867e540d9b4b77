#include "core/analysis/labels.h"

#include "core/frame/captions.h"
#include "core/frame/engine_state.h"
#include "core/inspectors/distances.h"

#include <fmt/format.h>

#include <bit>

namespace broadscope {

std::string labelOf(const Frame& frame, Slot slot)
{
    const std::string id = frame.nameOf(frame.objects[slot].identity);
    if (!frame.engine) return inQuotes(id);
    const GameObject& sent = *frame.engine->objects[slot].sent;
    if (!needsTypeBeforeId(sent, id)) return inQuotes(captionOf(sent, id));
    const std::string type = inQuotes(sent.type);
    return type.substr(1, type.size() - 2) + ' ' + inQuotes(id);
}

std::string lengthText(const Frame& frame, double pixels)
{
    if (!frame.engine || frame.game->rules.pixelsPerUnit == 1) return pixelsText(pixels) + " px";
    const double units = pixels / frame.game->rules.pixelsPerUnit;
    const std::string number = units < 999 ? fmt::format("{:.3g}", units) : fmt::format("{:.0f}", units);
    return number + (number == "1" ? " unit" : " units");
}

std::string bitsText(const Frame& frame, std::uint64_t bits)
{
    constexpr int mostListed = 8;
    if (bits == 0) return "0 (no bits)";
    if (std::popcount(bits) > mostListed) return inHex(bits);
    std::vector<std::string> items;
    for (std::size_t bit = 0; bit < 64; ++bit) {
        if ((bits >> bit & 1U) == 0) continue;
        const bool named =
            frame.engine && bit < frame.engine->rules->layers.size() && !frame.engine->rules->layers[bit].empty();
        items.push_back(std::to_string(bit) + (named ? ' ' + inQuotes(frame.engine->rules->layers[bit]) : ""));
    }
    return fmt::format("{} ({} {})", inHex(bits), items.size() == 1 ? "bit" : "bits", fmt::join(items, ", "));
}

}  // namespace broadscope
