#include "core/level/unique_ids.h"

#include "core/base/text.h"

namespace broadscope {
namespace {

/// Returns the text before a final `separator` and number, or nothing if the text does not end that way.
std::optional<std::string_view> beforeNumber(std::string_view text, char separator)
{
    const std::size_t last = text.find_last_not_of("0123456789");
    if (last == std::string_view::npos || last + 1 == text.size() || text[last] != separator) return std::nullopt;
    return text.substr(0, last);
}

}  // namespace

UniqueIds::UniqueIds(const Level& level)
{
    m_taken.reserve(level.objects.size());
    for (const LevelObject& object : level.objects) m_taken.insert(object.id);
    for (const Weapon& weapon : level.setup.weapons) m_taken.insert(weapon.id);
}

std::string UniqueIds::take(const std::string& wanted)
{
    const bool looksLikeBullet = beforeNumber(wanted, '#').has_value();
    return !looksLikeBullet && m_taken.insert(wanted).second ? wanted : takeNumbered(wanted);
}

std::string UniqueIds::takeForWeapon(const std::string& wanted)
{
    for (std::string id = take(wanted);; id = takeNumbered(wanted)) {
        if (std::ranges::none_of(m_taken, [&](const std::string& taken) { return beforeNumber(taken, '#') == id; }))
            return id;
    }
}

std::string UniqueIds::takeNumbered(std::string_view stem)
{
    const std::string prefix = std::string(beforeNumber(stem, '-').value_or(stem)) + '-';
    std::size_t& number = m_lastNumbers[prefix];
    for (;;) {
        std::string id = prefix + std::to_string(++number);
        if (m_taken.insert(id).second) return id;
    }
}

std::optional<std::string> idError(const Level& level, Key item, const std::string& id)
{
    if (id.empty()) return "An id cannot be empty.";
    const auto clashes = [&](const auto& other) { return other.key != item && other.id == id; };
    if (std::ranges::any_of(level.objects, clashes) || std::ranges::any_of(level.setup.weapons, clashes)) {
        return inQuotes(id) + " is already the id of another object or weapon.";
    }
    const auto isItsBullet = [&](const LevelObject& object) { return beforeNumber(object.id, '#') == id; };
    const bool isWeapon = level.find(item) == nullptr;
    if (isWeapon ? std::ranges::any_of(level.objects, isItsBullet) : weaponOfBulletId(id, level.setup) != nullptr) {
        return "With " + inQuotes(id) + ", a bullet and an object could have the same id.";
    }
    return std::nullopt;
}

const Weapon* weaponOfBulletId(std::string_view id, const Setup& setup)
{
    const auto stem = beforeNumber(id, '#');
    if (!stem) return nullptr;
    const auto found = std::ranges::find(setup.weapons, *stem, &Weapon::id);
    return found == setup.weapons.end() ? nullptr : &*found;
}

}  // namespace broadscope
