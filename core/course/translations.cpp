#include "core/course/translations.h"

#include "core/base/text.h"
#include "core/course/text_template.h"

namespace broadscope {

Translations::Translations(const Field& lesson, std::string_view language) : m_all(lesson.find("translations"))
{
    for (const std::string_view name : {language.substr(0, language.find('_')), language}) {
        const std::optional<Field> texts = m_all ? m_all->find(name) : std::nullopt;
        if (texts)
            texts->forEachMember(
                [this](std::string_view from, const Field& to) { m_chosen[std::string(from)] = to.name(); });
    }
}

std::string Translations::of(const std::string& text)
{
    m_asked.insert(text);
    const auto found = m_chosen.find(text);
    return found != m_chosen.end() ? found->second : text;
}

void Translations::checkAllAreUsed() const
{
    if (!m_all) return;
    const std::vector<std::string_view> known(m_asked.begin(), m_asked.end());
    m_all->forEachMember([&](std::string_view /*language*/, const Field& texts) {
        texts.forEachMember([&](std::string_view from, const Field& to) {
            if (!m_asked.contains(from)) to.fail("the lesson has no such text" + suggestion(from, known));
            const Result<TextTemplate> parsed = TextTemplate::parse(to.name());
            if (!parsed && TextTemplate::parse(from)) to.fail(parsed.error().cause);
        });
    });
}

}  // namespace broadscope
