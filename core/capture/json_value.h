#pragma once

#include "core/base/text.h"
#include "core/formats/input_error.h"

#include <cmath>
#include <simdjson.h>
#include <span>

namespace broadscope::jsonl {

/// One value of a trace's line. It is to simdjson what `Field` is to the parser of levels, which would take minutes
/// over a long trace: reading it as what it is not throws an `InputError` that says where it stands.
class Value {
public:
    explicit Value(simdjson::dom::element element) : m_element(element) {}

    [[noreturn]] void fail(std::string cause) const { throw InputError({{}, place(), std::move(cause)}); }

    [[noreturn]] void failToBe(std::string_view wanted) const
    {
        const std::string text = simdjson::minify(m_element);
        fail("is " + (text.size() <= 60 ? text : std::string("something else")) + "; it must be " +
             std::string(wanted));
    }

    [[nodiscard]] std::string place() const
    {
        if (m_parent == nullptr) return {};
        std::string outer = m_parent->place();
        if (m_key.data() == nullptr) return outer + '[' + std::to_string(m_index) + ']';
        return (outer.empty() ? outer : outer + '.') + std::string(m_key);
    }

    [[nodiscard]] bool isObject() const { return m_element.is_object(); }
    [[nodiscard]] bool has(std::string_view key) const { return m_element[key].error() == simdjson::SUCCESS; }

    /// Calls `visit(key, value)` for each that is not null.
    template <typename Visit>
    void forEachMember(Visit visit) const
    {
        if (!isObject()) failToBe("an object, in { }");
        for (const auto [key, element] : simdjson::dom::object(m_element)) {
            if (!element.is_null()) visit(key, Value(element, this, key, 0));
        }
    }

    /// Calls `visit(value)` for each. Lua's encoders write an empty list as {}.
    template <typename Visit>
    void forEachItem(Visit visit) const
    {
        if (isObject() && simdjson::dom::object(m_element).size() == 0) return;
        if (!m_element.is_array()) failToBe("a list, in [ ]");
        std::size_t index = 0;
        for (const simdjson::dom::element element : simdjson::dom::array(m_element))
            visit(Value(element, this, {}, index++));
    }

    /// Of a list that must have from `least` to `most`; `shape` shows what is wanted.
    void expectItems(std::size_t least, std::size_t most, std::string_view shape) const
    {
        const std::size_t count = m_element.is_array() ? size() : 0;
        if (count < least || count > most) failToBe(shape);
    }

    [[nodiscard]] std::size_t size() const { return simdjson::dom::array(m_element).size(); }
    [[nodiscard]] Value operator[](std::size_t index) const { return {m_element.at(index).value(), this, {}, index}; }

    [[nodiscard]] bool flag() const
    {
        if (!m_element.is_bool()) failToBe("true or false");
        return bool(m_element);
    }

    [[nodiscard]] std::string_view text() const
    {
        if (!m_element.is_string()) failToBe("text, in quotes");
        return m_element.get_string().value_unsafe();
    }

    /// Languages that cannot print NaN or infinity as JSON print null, or quote them.
    [[nodiscard]] double number() const
    {
        if (m_element.is_number()) return m_element.get_double().value_unsafe();
        if (m_element.is_null() || (m_element.is_string() && isNonNumber(text()))) return std::nan("");
        failToBe("a number");
    }

    [[nodiscard]] std::int64_t whole(std::int64_t least, std::int64_t most) const
    {
        const double value = m_element.is_number() ? number() : 0.5;
        if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most))
            failToBe("a whole number from " + std::to_string(least) + " to " + grouped(static_cast<std::size_t>(most)));
        return static_cast<std::int64_t>(value);
    }

    /// Up to 64 of them. A negative number has its high bits set, as in the game.
    [[nodiscard]] std::uint64_t bits() const
    {
        if (m_element.is_uint64()) return m_element.get_uint64().value_unsafe();
        return static_cast<std::uint64_t>(whole(-mostExact, mostExact));
    }

    /// A name or a whole number, as text.
    [[nodiscard]] std::string id() const
    {
        if (m_element.is_string() && !text().empty()) return std::string(text());
        if (m_element.is_int64()) return std::to_string(m_element.get_int64().value_unsafe());
        if (m_element.is_uint64()) return std::to_string(bits());
        if (!m_element.is_number() || number() != std::floor(number())) failToBe("a name or a whole number");
        return std::to_string(whole(-mostExact, mostExact));
    }

    [[nodiscard]] std::size_t indexAmong(std::span<const std::string_view> names) const
    {
        const auto found = std::ranges::find(names, text());
        if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
        failToBe("one of " + listInQuotes(std::vector<std::string>(names.begin(), names.end())));
    }

    template <typename Enum>
    [[nodiscard]] Enum choice() const
    {
        return static_cast<Enum>(indexAmong(namesOf(Enum{})));
    }

    /// As C, Python, Lua and JavaScript spell them.
    static bool isNonNumber(std::string_view word)
    {
        const std::string bare = lowerCase(word.substr(word.starts_with('-') ? 1 : 0));
        return bare == "nan" || bare == "nan(ind)" || bare == "inf" || bare == "infinity";
    }

private:
    static constexpr std::int64_t mostExact = std::int64_t{1} << 53U;

    Value(simdjson::dom::element element, const Value* parent, std::string_view key, std::size_t index)
        : m_element(element), m_parent(parent), m_key(key), m_index(index)
    {}

    simdjson::dom::element m_element;
    const Value* m_parent = nullptr;
    std::string_view m_key;
    std::size_t m_index = 0;
};

}  // namespace broadscope::jsonl
