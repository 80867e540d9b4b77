#pragma once

#include "core/formats/json/field.h"
#include "core/level/extras.h"

#include <set>

namespace broadscope {

/// Collects the warnings about unknown keys: one for each spelling, however many objects have it.
class UnknownKeys {
public:
    explicit UnknownKeys(std::vector<Diagnostic>& notes) : m_notes(notes) {}

    void warn(const Field& value, std::string_view key, std::span<const std::string_view> known);

    /// Warns of those of an item's keys that mean something only from version 2 on. Call it before `warn`.
    void warnOfNewerKeys(const Field& item, std::span<const std::string_view> newer);

private:
    std::vector<Diagnostic>& m_notes;
    std::set<std::string, std::less<>> m_seen;
};

/// Reads a JSON object and remembers which keys were asked for, so that the unknown ones can be kept.
class Record {
public:
    explicit Record(const Field& field) : m_field(field) {}

    [[nodiscard]] const Field& field() const { return m_field; }

    [[nodiscard]] Field operator[](std::string_view key) { return m_field[markKnown(key)]; }
    [[nodiscard]] std::optional<Field> find(std::string_view key) { return m_field.find(markKnown(key)); }
    [[nodiscard]] std::vector<Field> itemsOf(std::string_view key) { return m_field.itemsOf(markKnown(key)); }

    /// Reads an optional member into `target`. Like the overloads below, it leaves `target` alone if the key is absent.
    void read(std::string_view key, bool& target);
    void read(std::string_view key, Vec2& target);
    void read(std::string_view key, float& target, float least);
    void read(std::string_view key, std::uint32_t& target, std::uint32_t least, std::uint32_t most = 2'000'000'000);

    template <typename Enum>
    void readChoice(std::string_view key, Enum& target)
    {
        if (const auto member = find(key)) target = member->choice<Enum>();
    }

    /// Adds every member that was not asked for to `extras`, with a warning. Call it after reading all known keys.
    void keepUnknownKeys(Extras& extras, UnknownKeys& unknown, std::string_view within = {}) const;

private:
    std::string_view markKnown(std::string_view key) { return m_known.at(m_knownCount++) = key; }

    Field m_field;
    std::array<std::string_view, 24> m_known;
    std::size_t m_knownCount = 0;
};

}  // namespace broadscope
