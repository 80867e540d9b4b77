#pragma once

#include "core/formats/json/field.h"

#include <map>
#include <set>

namespace broadscope {

/// A lesson's texts in other languages. Its functions throw `InputError`.
class Translations {
public:
    /// `language` is a name such as "pt_BR". If the lesson lacks that, "pt" is used, and then its own texts.
    Translations(const Field& lesson, std::string_view language);

    /// Returns a text in the chosen language.
    std::string of(const std::string& text);
    /// Refuses a translation of a text that the lesson does not have, since the text has probably been changed.
    void checkAllAreUsed() const;

private:
    std::optional<Field> m_all;
    std::map<std::string, std::string, std::less<>> m_chosen;
    std::set<std::string, std::less<>> m_asked;
};

}  // namespace broadscope
