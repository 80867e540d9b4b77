#pragma once

#include "core/base/diagnostic.h"
#include "core/base/enum_names.h"
#include "core/formats/json/json_document.h"
#include "core/geometry/box.h"

#include <cstdint>
#include <span>
#include <vector>

namespace broadscope {

/// One value of a JSON document. Reading it as something that it is not throws an `InputError` that says where it
/// stands and what is wrong, so a reader is written as if the file were sound.
class Field {
public:
    Field(const JsonDocument& document, const nlohmann::json& value) : m_document(&document), m_value(&value) {}

    [[noreturn]] void fail(std::string cause) const;
    [[nodiscard]] Diagnostic remark(std::string cause) const;

    [[nodiscard]] bool isObject() const;
    [[nodiscard]] bool isList() const;
    [[nodiscard]] bool isText() const;

    /// A member that must be there.
    [[nodiscard]] Field operator[](std::string_view key) const;
    /// A member that may be absent or null.
    [[nodiscard]] std::optional<Field> find(std::string_view key) const;
    [[nodiscard]] std::vector<std::pair<std::string_view, Field>> members() const;

    [[nodiscard]] std::vector<Field> items() const;
    /// Of a list that must have this many; `shape` shows the user what is wanted, as "[x, y]".
    [[nodiscard]] std::vector<Field> items(std::size_t count, std::string_view shape) const;
    /// Of a list member that may be absent.
    [[nodiscard]] std::vector<Field> itemsOf(std::string_view key) const;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] const std::string& text() const;
    /// Text that is not empty.
    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] std::int64_t whole(std::int64_t least, std::int64_t most) const;

    /// These keep to the limit on coordinates.
    [[nodiscard]] float number() const;
    [[nodiscard]] float numberFrom(float least) const;
    [[nodiscard]] Vec2 point() const;
    [[nodiscard]] Vec2 size() const;
    [[nodiscard]] Box box() const;

    template <typename Enum>
    [[nodiscard]] Enum choice() const
    {
        return static_cast<Enum>(indexAmong(namesOf(Enum{})));
    }

    [[nodiscard]] std::size_t indexAmong(std::span<const std::string_view> names) const;

    /// The value as JSON on one line.
    [[nodiscard]] std::string json() const;

private:
    [[noreturn]] void failToBe(std::string_view wanted) const;
    [[nodiscard]] float part(const Field& item, std::string_view what, float least) const;

    const JsonDocument* m_document;
    const nlohmann::json* m_value;
};

}  // namespace broadscope
