#pragma once

#include "core/base/result.h"
#include "core/course/lesson_counter.h"

#include <variant>
#include <vector>

namespace broadscope {

/// The values that a lesson's text can quote.
struct TextValues {
    CounterValues now;
    CounterValues was;  ///< The counters just before the learner's first edit.
    std::string winner;
};

/// Text with placeholders for counters: "{overlapTests} tests, down from {was.overlapTests}".
class TextTemplate {
public:
    /// Parses the placeholders in a text. An error has a cause, but no file or place.
    static Result<TextTemplate> parse(std::string_view source);

    [[nodiscard]] bool empty() const { return m_parts.empty(); }
    [[nodiscard]] bool namesTheWinner() const;
    /// Returns the text with its placeholders filled in.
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
