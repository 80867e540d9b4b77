#pragma once

#include "core/formats/map/map_shape.h"

#include <filesystem>
#include <map>
#include <memory>

/// Godot's text format, in which it saves scenes, resources and project settings.
namespace broadscope {

struct GodotFile;

/// A value such as `3`, `"a"`, `[1, 2]`, `{"a": 1}` or `Vector2(1, 2)`. Asked for as another form, it gives the
/// default.
struct GodotValue {
    std::string type;  ///< The name in front of its brackets, such as "Vector2" or "ExtResource".
    std::string text;  ///< A string, or a bare word such as `true`.
    /// A number, or the numbers between its brackets. They are kept apart from `items` because a tile map has many.
    std::vector<double> numbers;
    std::vector<GodotValue> items;    ///< What else is between its brackets. A dictionary's keys and values take turns.
    const GodotFile* file = nullptr;  ///< The file whose resources it may refer to.
    std::size_t line = 0;

    [[noreturn]] void fail(std::string cause) const;

    /// Returns a dictionary's value for a key, or null.
    [[nodiscard]] const GodotValue* operator[](std::string_view key) const;

    /// Returns the id in `ExtResource("1")` or `SubResource( 1 )`, or the value of an id attribute.
    [[nodiscard]] std::string id() const;
};

/// Properties by name, with the forms that their values are read as.
class GodotProperties {
public:
    using Values = std::map<std::string, std::shared_ptr<const GodotValue>, std::less<>>;

    void set(const std::string& name, GodotValue value)
    {
        m_values[name] = std::make_shared<const GodotValue>(std::move(value));
    }
    void overrideWith(const GodotProperties& other);

    [[nodiscard]] const Values& all() const { return m_values; }
    [[nodiscard]] const GodotValue* find(std::string_view name) const;
    [[nodiscard]] std::string text(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name, bool absent) const;
    [[nodiscard]] double number(std::string_view name, double absent = 0) const;
    /// Returns a whole number that fits 32 bits without a sign.
    [[nodiscard]] std::uint32_t count(std::string_view name, std::uint32_t absent = 0) const;
    [[nodiscard]] Point point(std::string_view name, Point absent = {}) const;
    /// Returns a `Rect2`, or a box with no size.
    [[nodiscard]] Box rect(std::string_view name) const;
    [[nodiscard]] std::vector<Point> points(std::string_view name) const;

private:
    Values m_values;
};

/// Returns a `Transform2D`, or else the transform that changes nothing.
Affine transformIn(const GodotValue* value);

/// A heading in square brackets, and the properties under it.
struct GodotSection {
    std::string tag;
    GodotProperties attributes;
    GodotProperties properties;
    std::size_t line = 0;
};

/// A parsed file. Its values point to it, so it cannot be copied or moved.
struct GodotFile {
    /// Throws `InputError`.
    GodotFile(std::string_view bytes, std::filesystem::path where);
    GodotFile(const GodotFile&) = delete;
    GodotFile& operator=(const GodotFile&) = delete;

    /// Returns the section with this tag and id, or null. A section with no id has an empty one.
    [[nodiscard]] const GodotSection* find(const std::string& tag, const std::string& id = {}) const;

    std::filesystem::path path;
    std::vector<GodotSection> sections;  ///< What comes before the first heading is in one with no tag.
    bool isVersion3 = false;

private:
    std::map<std::pair<std::string, std::string>, std::size_t> m_byId;
};

}  // namespace broadscope
