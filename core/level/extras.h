#pragma once

#include <string>
#include <vector>

namespace broadscope {

/// An unknown key in a level file, with its value. It is kept so that saving loses nothing.
struct Extra {
    /// The nested object that held the key, such as "world". It is empty for a direct member.
    std::string within;
    std::string key;
    std::string json;

    friend bool operator==(const Extra&, const Extra&) = default;
};

using Extras = std::vector<Extra>;

}  // namespace broadscope
