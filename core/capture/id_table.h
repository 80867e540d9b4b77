#pragma once

#include "core/frame/frame.h"

#include <unordered_map>

namespace broadscope {

/// Gives a game's ids their keys. A long trace may bring new ids without end, so now and then it starts afresh.
class IdTable {
public:
    explicit IdTable(std::size_t maxIds = 500'000) : m_maxIds(maxIds) {}

    Key keyOf(const std::string& id)
    {
        const auto [entry, isNew] = m_keys.try_emplace(id);
        if (!isNew) return entry->second;
        m_shared.reset();
        return entry->second = m_names.add(id);
    }

    /// What an identity in an earlier frame is now.
    Identity renewed(Identity identity, const Frame& earlier)
    {
        if (earlier.names->first() == m_names.first()) return identity;
        return {keyOf(earlier.nameOf({identity.key})), identity.shot};
    }

    /// Between frames.
    void forgetIfFull(std::size_t idsInUse)
    {
        if (m_keys.size() <= m_maxIds + 2 * idsInUse) return;
        // Keys go on counting, so that an old one names nothing rather than something else.
        constexpr std::size_t lap = std::size_t{1} << 31U;
        m_names = Names(keyAt((indexOf(m_names.first()) + m_keys.size()) % lap));
        m_keys.clear();
        m_shared.reset();
    }

    [[nodiscard]] bool is(Key key, const std::string& id) const { return m_names.has(key, id); }
    /// From 0 up, with no holes.
    [[nodiscard]] std::size_t rankOf(Key key) const { return indexOf(key) - indexOf(m_names.first()); }
    [[nodiscard]] std::size_t size() const { return m_keys.size(); }

    [[nodiscard]] std::shared_ptr<const Names> names()
    {
        if (!m_shared) m_shared = std::make_shared<const Names>(m_names);
        return m_shared;
    }

private:
    std::size_t m_maxIds;
    std::unordered_map<std::string, Key> m_keys;
    Names m_names;
    std::shared_ptr<const Names> m_shared;
};

}  // namespace broadscope
