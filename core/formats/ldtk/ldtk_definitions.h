#pragma once

#include "core/formats/json/field.h"

#include <map>

namespace broadscope {

/// Returns a number that LDtk writes as a whole one from 0 up, such as a uid.
inline std::int64_t ldtkInteger(const Field& field)
{
    return field.integer(0, 2'000'000'000);
}

/// A project's definitions of layers, entities and tilesets, by their uids.
class LdtkDefinitions {
public:
    explicit LdtkDefinitions(const Field& definitions)
    {
        for (const std::string_view list : {"layers", "entities", "tilesets"}) {
            for (const Field& definition : definitions.itemsOf(list))
                m_byUid.try_emplace({list, ldtkInteger(definition["uid"])}, definition);
        }
    }

    /// Returns the definition in `list` that a uid refers to, or nothing if there is no uid or no such definition.
    [[nodiscard]] std::optional<Field> find(std::string_view list, const std::optional<Field>& uid) const
    {
        const auto found = uid ? m_byUid.find({list, ldtkInteger(*uid)}) : m_byUid.end();
        return found != m_byUid.end() ? std::optional(found->second) : std::nullopt;
    }

private:
    std::map<std::pair<std::string_view, std::int64_t>, Field> m_byUid;
};

}  // namespace broadscope
