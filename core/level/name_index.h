#pragma once

#include "core/level/key.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace broadscope {

/// Finds the key of a name, among a million. The names are kept elsewhere, and `isNamed(key)` says whether a key has
/// the one that is sought. Unlike `std::unordered_map`, it allocates nothing for each name.
class NameIndex {
public:
    template <typename IsNamed>
    [[nodiscard]] std::optional<Key> find(std::string_view name, IsNamed isNamed) const
    {
        const Hash hash = hashOf(name);
        for (std::size_t place = homeOf(hash); m_buckets[place].hash != 0; place = homeOf(place + 1)) {
            if (m_buckets[place].hash == hash && isNamed(m_buckets[place].key)) return m_buckets[place].key;
        }
        return std::nullopt;
    }

    /// Adds a name that is not there yet.
    void add(std::string_view name, Key key)
    {
        if (2 * ++m_size > m_buckets.size()) {
            for (const Bucket& bucket : std::exchange(m_buckets, std::vector<Bucket>(2 * m_buckets.size()))) {
                if (bucket.hash != 0) insert(bucket);
            }
        }
        insert({hashOf(name), key});
    }

    [[nodiscard]] std::size_t size() const { return m_size; }

private:
    using Hash = std::uint32_t;

    struct Bucket {
        Hash hash = 0;  ///< 0 if it is free.
        Key key{};
    };

    static Hash hashOf(std::string_view name)
    {
        return std::max<Hash>(1, static_cast<Hash>(std::hash<std::string_view>()(name)));
    }
    [[nodiscard]] std::size_t homeOf(std::size_t hash) const { return hash & (m_buckets.size() - 1); }

    void insert(Bucket bucket)
    {
        std::size_t place = homeOf(bucket.hash);
        while (m_buckets[place].hash != 0) place = homeOf(place + 1);
        m_buckets[place] = bucket;
    }

    std::vector<Bucket> m_buckets = std::vector<Bucket>(16);
    std::size_t m_size = 0;
};

}  // namespace broadscope
