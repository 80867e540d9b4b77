#pragma once

#include "core/analysis/finding.h"

#include <span>

namespace broadscope {

/// The findings that one mistake causes: those of one kind and severity, with the same cause and the same types.
struct Mistake {
    static constexpr std::size_t mostIds = 200;

    /// The first of them, but lasting until the last one ends, and with the objects of all, up to `mostIds`.
    Finding summary;
    std::vector<std::size_t> members;  ///< Their places in the list of findings.
    std::size_t objects = 0;           ///< How many different objects they touch.

    /// Returns the summary's message, with a sentence on the others if there are any.
    [[nodiscard]] std::string message() const;
};

/// Returns the gravest first, and otherwise the earliest.
std::vector<Mistake> mistakesAmong(std::span<const Finding> findings);

}  // namespace broadscope
