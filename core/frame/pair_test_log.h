#pragma once

#include "core/objects/ids.h"

#include <optional>
#include <vector>

namespace broadscope {

/// The queries and pair tests of one search, in order, up to `mostEntries`.
struct PairTestLog {
    static constexpr std::size_t mostEntries = 50'000;

    struct Entry {
        Slot querier = 0;
        std::optional<Slot> tested;  ///< Empty in the entry that begins a query.
        bool rebuiltPcl = false;

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    std::vector<Entry> entries;
};

}  // namespace broadscope
