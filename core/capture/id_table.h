#pragma once

#include "core/frame/frame_fwd.h"
#include "core/frame/identity.h"
#include "core/level/name_index.h"

namespace broadscope {

/// Maps a game's ids to keys. A long trace can introduce new ids without end, so the table is emptied when it gets too
/// large.
class IdTable {
public:
    explicit IdTable(std::size_t maxIds = 500'000) : m_maxIds(maxIds) {}

    Key keyOf(const std::string& id)
    {
        if (const std::optional<Key> known = m_keys.find(id, [&](Key key) { return is(key, id); })) return *known;
        m_shared.reset();
        const Key key = m_names.add(id);
        m_keys.add(id, key);
        return key;
    }

    /// Returns the current identity of an object from an earlier frame. It differs if the table has been emptied since.
    Identity renewed(Identity identity, const Frame& earlier);

    /// Empties the table if it has grown too large. Call it only between frames.
    void forgetIfFull(std::size_t idsInUse)
    {
        if (m_keys.size() <= m_maxIds + 2 * idsInUse) return;
        // New keys continue from the old ones, so that an old key never names a different object.
        constexpr std::size_t lap = std::size_t{1} << 31U;
        m_names = Names(keyAt((indexOf(m_names.first()) + m_keys.size()) % lap));
        m_keys = {};
        m_shared.reset();
    }

    [[nodiscard]] std::string nameOf(Key key) const { return m_names.of({key}); }
    [[nodiscard]] bool is(Key key, const std::string& id) const { return m_names.has(key, id); }
    /// Returns a dense index for a key, counting from 0.
    [[nodiscard]] std::size_t rankOf(Key key) const { return indexOf(key) - indexOf(m_names.first()); }
    [[nodiscard]] std::size_t size() const { return m_keys.size(); }

    [[nodiscard]] std::shared_ptr<const Names> names()
    {
        if (!m_shared) m_shared = std::make_shared<const Names>(m_names);
        return m_shared;
    }

private:
    std::size_t m_maxIds;
    NameIndex m_keys;
    Names m_names;
    std::shared_ptr<const Names> m_shared;
};

}  // namespace broadscope
