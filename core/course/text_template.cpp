#include "core/course/text_template.h"

#include "core/base/text.h"
#include "core/course/known_names.h"

#include <fmt/format.h>

#include <algorithm>

namespace broadscope {

Result<TextTemplate::Part> TextTemplate::partNamed(std::string_view name)
{
    if (name == "winner") return Part(Winner{});
    constexpr std::string_view past = "was.";
    const bool isPast = name.starts_with(past);
    if (isPast) name.remove_prefix(past.size());
    if (const auto counter = fromName<LessonCounter>(name))
        return Part(CounterReference{isPast ? &TextValues::was : &TextValues::now, *counter});
    return Diagnostic{.cause = fmt::format("there is no counter called {}{} (write {{{{ for a brace itself)",
                                           inQuotes(name), suggestionOrList(name, namesOf(LessonCounter{})))};
}

Result<TextTemplate> TextTemplate::parse(std::string_view source)
{
    TextTemplate text;
    while (!source.empty()) {
        const std::size_t open = source.find('{');
        if (open > 0) text.m_parts.emplace_back(std::string(source.substr(0, open)));
        if (open == std::string_view::npos) break;
        source.remove_prefix(open + 1);

        if (source.starts_with('{')) {
            text.m_parts.emplace_back(std::string("{"));
            source.remove_prefix(1);
            continue;
        }
        const std::size_t close = source.find('}');
        if (close == std::string_view::npos)
            return Diagnostic{.cause = "a { is never closed; write {{ for the brace itself"};
        Result<Part> part = partNamed(source.substr(0, close));
        if (!part) return part.error();
        text.m_parts.push_back(std::move(*part));
        source.remove_prefix(close + 1);
    }
    return text;
}

bool TextTemplate::namesTheWinner() const
{
    return std::ranges::any_of(m_parts, [](const Part& part) { return std::holds_alternative<Winner>(part); });
}

std::string TextTemplate::with(const TextValues& figures) const
{
    std::string text;
    for (const Part& part : m_parts) {
        if (const auto* quote = std::get_if<CounterReference>(&part)) {
            text += grouped((figures.*quote->when)[quote->counter]);
        } else {
            const auto* words = std::get_if<std::string>(&part);
            text += words != nullptr ? *words : figures.winner;
        }
    }
    return text;
}

}  // namespace broadscope
