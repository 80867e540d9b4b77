#include "core/frame/engine_state.h"

#include "core/frame/frame.h"

namespace broadscope {
namespace {

template <typename Item, typename Wanted, typename Project>
std::span<const Item> itemsWith(const std::vector<Item>& sorted, Wanted wanted, Project project)
{
    return {std::ranges::lower_bound(sorted, wanted, {}, project),
            std::ranges::upper_bound(sorted, wanted, {}, project)};
}

bool holdsAny(const std::vector<KeyPair>& sorted, const Namings& namings)
{
    if (namings.front() == namings.back()) return std::ranges::binary_search(sorted, namings.front());
    return std::ranges::any_of(namings, [&](KeyPair naming) { return std::ranges::binary_search(sorted, naming); });
}

}  // namespace

std::span<const EngineState::Named> EngineState::objectsNamed(Key name) const
{
    return itemsWith(*named, name, &Named::name);
}

std::span<const EngineContact> EngineState::contactsOf(KeyPair pair) const
{
    return itemsWith(contacts, pair, &EngineContact::pair);
}

bool EngineState::lists(const Namings& namings) const
{
    return holdsAny(pairs, namings);
}

std::optional<bool> EngineState::proposes(const Namings& namings) const
{
    return candidates ? std::optional(holdsAny(*candidates, namings)) : std::nullopt;
}

std::size_t EngineState::bytesHeld() const
{
    // A kept frame ends up alone with the keys of every object that ever changes, so all of them are counted.
    constexpr std::size_t withShape = 1000;
    constexpr std::size_t smallList = 48;
    return objects.size() * (sizeof(EngineObject) + sizeof(GameObject) + sizeof(Named)) +
           (pairs.size() + (candidates ? candidates->size() : 0) + 2 * (events.size() + begun.size())) *
               sizeof(KeyPair) +
           contacts.size() * (sizeof(EngineContact) + smallList) + (queries.size() + marks.size()) * withShape;
}

bool isReported(const Frame& frame, Slot a, Slot b)
{
    return frame.engine ? frame.engine->lists(frame.rules->namingsOf(a, b)) : frame.timesReported(a, b) > 0;
}

}  // namespace broadscope
