#pragma once

#include "core/base/diagnostic.h"
#include "core/base/enum_names.h"
#include "core/formats/json/json_document.h"
#include "core/geometry/box.h"

#include <cstdint>
#include <optional>
#include <simdjson.h>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace broadscope {

/// One value of a JSON document. Reading it as the wrong type throws an `InputError` that gives the file, the value's
/// path and the cause, so a reader can be written as if the file were valid.
class Field {
public:
    Field(const JsonDocument& document, simdjson::dom::element value) : m_document(&document), m_value(value) {}

    /// Returns a message about this value, with its file and path.
    [[nodiscard]] Diagnostic diagnostic(std::string cause) const;
    [[noreturn]] void fail(std::string cause) const;
    /// Throws an error that says what the value is, and that it must be `wanted`.
    [[noreturn]] void failExpecting(std::string_view wanted) const;

    [[nodiscard]] bool isObject() const { return m_value.is_object(); }
    [[nodiscard]] bool isList() const { return m_value.is_array(); }
    [[nodiscard]] bool isText() const { return m_value.is_string(); }
    [[nodiscard]] bool isNumber() const { return m_value.is_number(); }
    [[nodiscard]] bool isFlag() const { return m_value.is_bool(); }
    [[nodiscard]] bool isNull() const { return m_value.is_null(); }
    /// Returns true if the value is an object with this key, even if that member is null.
    [[nodiscard]] bool has(std::string_view key) const { return m_value[key].error() == simdjson::SUCCESS; }

    /// Returns a required member of an object.
    [[nodiscard]] Field operator[](std::string_view key) const;
    /// Returns an optional member of an object, or nothing if it is absent or null.
    [[nodiscard]] std::optional<Field> find(std::string_view key) const;
    /// Returns all members of an object, sorted by key.
    [[nodiscard]] std::vector<std::pair<std::string_view, Field>> members() const;

    /// Calls `visit(key, value)` for each member of an object that is not null, in the file's order.
    template <typename Visit>
    void forEachMember(Visit visit) const
    {
        for (const auto [key, value] : object()) {
            if (!value.is_null()) visit(key, Field(*m_document, value));
        }
    }

    /// Calls `visit(key, value)` for each member of an object, in the file's order.
    template <typename Visit>
    void forEachMemberWithNulls(Visit visit) const
    {
        for (const auto [key, value] : object()) visit(key, Field(*m_document, value));
    }

    [[nodiscard]] std::vector<Field> items() const;
    /// Returns the items of a list that must have `count` of them. `shape` shows the user what is wanted: "[x, y]".
    [[nodiscard]] std::vector<Field> items(std::size_t count, std::string_view shape) const;
    /// Returns the items of an optional member that is a list.
    [[nodiscard]] std::vector<Field> itemsOf(std::string_view key) const;
    [[nodiscard]] std::size_t itemCount() const { return list().size(); }

    /// Throws unless the value is a list of `min` to `max` items. `shape` shows the user what is wanted.
    void requireItems(std::size_t min, std::size_t max, std::string_view shape) const
    {
        if (!isList() || itemCount() < min || itemCount() > max) failExpecting(shape);
    }

    /// Returns one item of a list whose length has been checked.
    [[nodiscard]] Field item(std::size_t index) const { return {*m_document, list().at(index).value()}; }

    /// Calls `visit(item)` for each item of a list.
    template <typename Visit>
    void forEachItem(Visit visit) const
    {
        for (const simdjson::dom::element value : list()) visit(Field(*m_document, value));
    }

    [[nodiscard]] bool flag() const;
    /// Returns a string's text, which is valid for as long as the document is.
    [[nodiscard]] std::string_view textView() const
    {
        if (!isText()) failExpecting("text, in quotes");
        return m_value.get_string().value_unsafe();
    }
    [[nodiscard]] std::string text() const { return std::string(textView()); }
    /// Returns a string that must not be empty.
    [[nodiscard]] std::string name() const;

    /// Returns a number of any size.
    [[nodiscard]] double anyNumber() const
    {
        if (!isNumber()) failExpecting("a number");
        return m_value.get_double().value_unsafe();
    }
    /// Returns a whole number from `min` to `max`. 3.0 counts as whole, because some writers give every number a
    /// fraction.
    [[nodiscard]] std::int64_t integer(std::int64_t min, std::int64_t max) const;
    /// Returns all 64 bits of a number that is written as an integer from 0 up. Returns nothing for any other value.
    [[nodiscard]] std::optional<std::uint64_t> exactUnsigned() const
    {
        return m_value.is_uint64() ? std::optional(m_value.get_uint64().value_unsafe()) : std::nullopt;
    }
    /// Returns all 64 bits of a number that is written as a signed integer. Returns nothing for any other value.
    [[nodiscard]] std::optional<std::int64_t> exactSigned() const
    {
        return m_value.is_int64() ? std::optional(m_value.get_int64().value_unsafe()) : std::nullopt;
    }

    // These five refuse a number that is past the limit on coordinates.
    [[nodiscard]] float number() const;
    [[nodiscard]] float numberFrom(float min) const;
    [[nodiscard]] Vec2 point() const;
    [[nodiscard]] Vec2 size() const;
    [[nodiscard]] Box box() const;

    /// Returns the enum value that the string names.
    template <typename Enum>
    [[nodiscard]] Enum choice() const
    {
        return static_cast<Enum>(indexAmong(namesOf(Enum{})));
    }

    /// Returns the string's index in `names`, which must contain it.
    [[nodiscard]] std::size_t indexAmong(std::span<const std::string_view> names) const;

    /// Returns the value as JSON on one line, with the keys of each object sorted.
    [[nodiscard]] std::string json() const;

private:
    [[nodiscard]] simdjson::dom::object object() const
    {
        if (!isObject()) failExpecting("an object, in { }");
        return m_value.get_object().value_unsafe();
    }

    [[nodiscard]] simdjson::dom::array list() const
    {
        if (!isList()) failExpecting("a list, in [ ]");
        return m_value.get_array().value_unsafe();
    }

    /// Returns the value in words, for a message: "a list of 3 items".
    [[nodiscard]] std::string description() const;
    /// Reads `item` as a coordinate. An error is reported at this value, and starts with `label`.
    [[nodiscard]] float coordinate(const Field& item, std::string_view label, float min) const;

    const JsonDocument* m_document;
    simdjson::dom::element m_value;
};

}  // namespace broadscope
