#include "core/formats/native/record.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace broadscope {

void UnknownKeys::warn(const Field& value, std::string_view key, std::span<const std::string_view> known)
{
    constexpr std::size_t maxWarnings = 20;
    if (m_seen.size() > maxWarnings || !m_seen.emplace(key).second) return;
    if (m_seen.size() > maxWarnings) {
        m_notes.push_back(value.diagnostic("this and further unknown keys are kept, but have no effect"));
        return;
    }
    m_notes.push_back(value.diagnostic(
        fmt::format("the key {} is unknown; it is kept, but has no effect{}", inQuotes(key), suggestion(key, known))));
}

void UnknownKeys::warnOfNewerKeys(const Field& item, std::span<const std::string_view> newer)
{
    for (const std::string_view key : newer) {
        const std::optional<Field> value = item.find(key);
        if (!value || !m_seen.emplace(key).second) continue;
        m_notes.push_back(value->diagnostic(
            fmt::format(R"(the key {} is kept, but has no effect unless the file has "version": 2)", inQuotes(key))));
    }
}

void Record::read(std::string_view key, bool& target)
{
    if (const auto member = find(key)) target = member->flag();
}

void Record::read(std::string_view key, Vec2& target)
{
    if (const auto member = find(key)) target = member->point();
}

void Record::read(std::string_view key, float& target, float least)
{
    if (const auto member = find(key)) target = member->numberFrom(least);
}

void Record::read(std::string_view key, std::uint32_t& target, std::uint32_t least, std::uint32_t most)
{
    if (const auto member = find(key)) target = static_cast<std::uint32_t>(member->integer(least, most));
}

void Record::keepUnknownKeys(Extras& extras, UnknownKeys& unknown, std::string_view within) const
{
    const std::span<const std::string_view> known(m_known.data(), m_knownCount);
    bool anyUnknown = false;
    m_field.forEachMemberWithNulls([&](std::string_view key, const Field& /*value*/) {
        anyUnknown = anyUnknown || std::ranges::find(known, key) == known.end();
    });
    if (!anyUnknown) return;
    for (const auto& [key, value] : m_field.members()) {
        if (std::ranges::find(known, key) != known.end()) continue;
        extras.push_back({std::string(within), std::string(key), value.json()});
        // Text editors use "$schema" to check the file as it is typed, so it gets no warning.
        if (key != "$schema") unknown.warn(value, key, known);
    }
}

}  // namespace broadscope
