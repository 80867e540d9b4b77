#pragma once

#include <string>
#include <vector>

namespace broadscope {

/// A key in a file that means nothing to us. It is kept, so that saving loses nothing.
struct Extra {
    std::string within;  ///< The nested record that held it, such as "world". Empty for the record itself.
    std::string key;
    std::string json;

    friend bool operator==(const Extra&, const Extra&) = default;
};

using Extras = std::vector<Extra>;

}  // namespace broadscope
