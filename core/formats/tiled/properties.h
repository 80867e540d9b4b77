#pragma once

#include "core/formats/json/json_text.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/level/type_def.h"

#include <map>

namespace broadscope {

/// Tiled's custom properties by name. Each value is held as JSON text.
class Properties {
public:
    Properties() = default;
    explicit Properties(const TiledNode& owner) : Properties(owner, 0) {}

    /// Reads properties that are the members of a JSON object, as they were before Tiled 1.2.
    static Properties ofMembers(const Field& object);

    /// Adds the properties of `from` that are not set here.
    void inherit(const Properties& from) { m_values.insert(from.m_values.begin(), from.m_values.end()); }

    /// Returns the value of a property such as "solid" or "collides", or nothing if there is none.
    [[nodiscard]] std::optional<bool> saysSolid() const;

    /// Returns the role that a property gives, such as "role", or "oneWay" or "deadly" if that is true.
    [[nodiscard]] std::optional<TypeRole> statedRole() const;

    /// Returns true if a property makes it a dynamic body.
    [[nodiscard]] bool saysLoose() const;

    /// Returns the values of the properties whose names have one of these words. Text comes without its quotes.
    [[nodiscard]] std::vector<std::string> valuesAbout(std::initializer_list<std::string_view> words) const;

    /// Returns the properties as a JSON object, or an empty string if there are none.
    [[nodiscard]] std::string asJson() const;

    /// Returns the value of a text property, or an empty string if there is none.
    static std::string textOf(const TiledNode& owner, std::string_view name);

private:
    Properties(const TiledNode& owner, std::size_t depth);
    static json::Text valueOf(const TiledNode& property, std::size_t depth);

    std::map<std::string, json::Text> m_values;
};

}  // namespace broadscope
