#pragma once

#include "core/objects/ids.h"

#include <optional>
#include <vector>

namespace broadscope {

/// Every question of one search, in the order asked, as far as there is room.
struct PairTestLog {
    static constexpr std::size_t mostEntries = 50'000;

    struct Entry {
        Slot querier = 0;
        std::optional<Slot> tested;  ///< Nothing for the entry that opens the asker's query.
        bool rebuiltPcl = false;

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    std::vector<Entry> entries;
};

}  // namespace broadscope
