#pragma once

#include <string>

namespace broadscope {

/// Something wrong with an input, or worth knowing about it.
struct Diagnostic {
    std::string file;
    std::string place;  ///< "objects[12].box" or "line 3, column 7". Empty when the whole file is meant.
    std::string cause;

    [[nodiscard]] std::string text() const
    {
        std::string result;
        if (!file.empty()) result += file + ": ";
        if (!place.empty()) result += place + ": ";
        return result + cause;
    }
};

}  // namespace broadscope
