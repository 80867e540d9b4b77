#pragma once

#include "core/level/key.h"

#include <algorithm>
#include <compare>
#include <memory>
#include <string>
#include <utility>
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
    Names() = default;

    /// Makes a table whose first `add` returns this key.
    explicit Names(Key first) : m_first(indexOf(first)) {}

    void reserve(std::size_t keys) { m_ids.reserve(keys); }

    /// Names a key. A table is filled either by `set` or by `add`, and never by both.
    void set(Key key, const std::string& id)
    {
        if (indexOf(key) >= m_ids.size()) m_ids.resize(indexOf(key) + 1);
        m_ids[indexOf(key)] = id;
    }

    /// Gives the id the next key, and returns that. A game brings new ids on most frames, so copies of the table share
    /// all but the last few.
    Key add(const std::string& id)
    {
        if (m_ids.size() == pageSize) m_pages.push_back(std::make_shared<const Page>(std::exchange(m_ids, {})));
        m_ids.push_back(id);
        return keyAt(m_first + m_pages.size() * pageSize + m_ids.size() - 1);
    }

    [[nodiscard]] Key first() const { return keyAt(m_first); }
    [[nodiscard]] bool has(Key key, const std::string& id) const { return find(key) != nullptr && *find(key) == id; }
    /// Returns true if any key has this id. It searches them all.
    [[nodiscard]] bool contains(const std::string& id) const
    {
        const auto holds = [&](const Page& page) { return std::ranges::find(page, id) != page.end(); };
        return holds(m_ids) || std::ranges::any_of(m_pages, [&](const auto& page) { return holds(*page); });
    }

    [[nodiscard]] bool knows(Key key) const { return find(key) != nullptr && !find(key)->empty(); }

    [[nodiscard]] std::string of(Identity identity) const
    {
        std::string id;
        spell(identity, id);
        return id;
    }

    /// Writes the identity's id into `id`, whose memory is reused.
    void spell(Identity identity, std::string& id) const
    {
        const std::string* known = find(identity.key);
        id = known != nullptr ? std::string_view(*known) : "?";
        if (!identity.isBullet()) return;
        id += '#';
        id += std::to_string(identity.shot);
    }

private:
    using Page = std::vector<std::string>;

    static constexpr std::size_t pageSize = 256;

    [[nodiscard]] const std::string* find(Key key) const
    {
        const std::size_t index = indexOf(key) - m_first;
        const std::size_t paged = m_pages.size() * pageSize;
        if (index < paged) return &(*m_pages[index / pageSize])[index % pageSize];
        return index - paged < m_ids.size() ? &m_ids[index - paged] : nullptr;
    }

    std::size_t m_first = 0;
    std::vector<std::shared_ptr<const Page>> m_pages;
    Page m_ids;
};

}  // namespace broadscope
