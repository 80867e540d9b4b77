#pragma once

#include "core/formats/json/json_text.h"
#include "core/formats/tiled/tiled_file.h"

#include <map>

namespace broadscope {

/// Custom properties by name, each as JSON.
class Properties {
public:
    Properties() = default;
    explicit Properties(const TiledNode& owner) : Properties(owner, 0) {}

    /// As JSON had them before Tiled 1.2.
    static Properties ofMembers(const Field& object);

    /// Takes those that it lacks.
    void inherit(const Properties& from) { m_values.insert(from.m_values.begin(), from.m_values.end()); }

    /// What a property such as "solid" or "collides" says, if there is one.
    [[nodiscard]] std::optional<bool> saysSolid() const;

    /// Empty if there are none.
    [[nodiscard]] std::string asJson() const;

    /// The value of a property that is text. Empty if there is none.
    static std::string textOf(const TiledNode& owner, std::string_view name);

private:
    Properties(const TiledNode& owner, std::size_t depth);
    static json::Text valueOf(const TiledNode& property, std::size_t depth);

    std::map<std::string, json::Text> m_values;
};

}  // namespace broadscope
