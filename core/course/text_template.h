#pragma once

#include "core/base/result.h"
#include "core/course/lesson_counter.h"

#include <variant>
#include <vector>

namespace broadscope {

/// What a lesson's text can quote.
struct TextValues {
    CounterValues now;
    CounterValues was;  ///< Just before the learner's first edit.
    std::string winner;
};

/// Text with figures in it: "{overlapTests} tests, down from {was.overlapTests}".
class TextTemplate {
public:
    /// The error has only a cause.
    static Result<TextTemplate> parse(std::string_view source);

    [[nodiscard]] bool empty() const { return m_parts.empty(); }
    [[nodiscard]] bool namesTheWinner() const;
    [[nodiscard]] std::string with(const TextValues& figures) const;

private:
    struct CounterReference {
        CounterValues TextValues::*when = &TextValues::now;
        LessonCounter counter{};
    };
    struct Winner {};
    using Part = std::variant<std::string, CounterReference, Winner>;

    static Result<Part> partNamed(std::string_view name);

    std::vector<Part> m_parts;
};

}  // namespace broadscope
