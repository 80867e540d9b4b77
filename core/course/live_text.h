#pragma once

#include "core/base/result.h"
#include "core/course/gauge.h"

#include <variant>
#include <vector>

namespace broadscope {

/// What a lesson's text can quote.
struct Figures {
    Readings now;
    Readings was;  ///< Just before the learner's first edit.
    std::string winner;
};

/// Text with figures in it: "{overlapTests} tests, down from {was.overlapTests}".
class LiveText {
public:
    /// The error has only a cause.
    static Result<LiveText> parse(std::string_view source);

    [[nodiscard]] bool empty() const { return m_parts.empty(); }
    [[nodiscard]] bool namesTheWinner() const;
    [[nodiscard]] std::string with(const Figures& figures) const;

private:
    struct Quote {
        Readings Figures::*when = &Figures::now;
        Gauge gauge{};
    };
    struct Winner {};
    using Part = std::variant<std::string, Quote, Winner>;

    static Result<Part> partNamed(std::string_view name);

    std::vector<Part> m_parts;
};

}  // namespace broadscope
