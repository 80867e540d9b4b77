#pragma once

#include "core/level/key.h"

#include <compare>
#include <string>
#include <vector>

namespace broadscope {

/// Names one thing across all the frames of a run: an object, a weapon, or one of a weapon's bullets.
struct Identity {
    Key key{};
    std::uint32_t shot = 0;  ///< A bullet's number among those its weapon fired. 0 for anything else.

    [[nodiscard]] constexpr bool isBullet() const { return shot > 0; }

    friend constexpr auto operator<=>(const Identity&, const Identity&) = default;
};

/// The ids that users see. It remembers those of deleted objects, whose pairs still have to end.
class Names {
public:
    void set(Key key, const std::string& id)
    {
        if (indexOf(key) >= m_ids.size()) m_ids.resize(indexOf(key) + 1);
        m_ids[indexOf(key)] = id;
    }

    [[nodiscard]] bool has(Key key, const std::string& id) const
    {
        return indexOf(key) < m_ids.size() && m_ids[indexOf(key)] == id;
    }

    [[nodiscard]] bool knows(Key key) const { return indexOf(key) < m_ids.size() && !m_ids[indexOf(key)].empty(); }

    [[nodiscard]] std::string of(Identity identity) const
    {
        std::string id;
        spell(identity, id);
        return id;
    }

    /// Reuses the room in `id`.
    void spell(Identity identity, std::string& id) const
    {
        id = m_ids.at(indexOf(identity.key));
        if (!identity.isBullet()) return;
        id += '#';
        id += std::to_string(identity.shot);
    }

private:
    std::vector<std::string> m_ids;
};

}  // namespace broadscope
