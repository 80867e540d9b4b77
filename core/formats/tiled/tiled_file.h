#pragma once

#include "core/formats/json/field.h"

#include <filesystem>
#include <pugixml.hpp>

namespace broadscope {

class TiledFile;

/// An XML element or a JSON object. Tiled's two forms say much the same, so one reader serves both.
/// As with `Field`, bad input throws an `InputError` that says where it stands.
class TiledNode {
public:
    TiledNode(const TiledFile& file, pugi::xml_node element) : m_file(&file), m_element(element) {}
    TiledNode(const TiledFile& file, const Field& object) : m_file(&file), m_object(object) {}

    [[noreturn]] void fail(std::string cause) const;
    [[nodiscard]] const std::filesystem::path& path() const;

    /// Nothing for XML.
    [[nodiscard]] const std::optional<Field>& json() const { return m_object; }
    /// An element's name, or an object's "type".
    [[nodiscard]] std::string kind() const;

    [[nodiscard]] bool has(const char* key) const;
    /// A number or a flag comes as it is written. Empty if absent.
    [[nodiscard]] std::string text(const char* key) const;
    [[nodiscard]] double number(const char* key, double absent = 0) const;
    [[nodiscard]] std::int64_t integer(const char* key, std::int64_t least, std::int64_t most,
                                       std::optional<std::int64_t> absent = {}) const;
    [[nodiscard]] bool flag(const char* key, bool absent) const;
    /// The text inside an element.
    [[nodiscard]] std::string_view content() const { return m_element.child_value(); }

    [[nodiscard]] std::optional<TiledNode> child(const char* name) const;
    /// The elements of one name, or all if it is null; or else the items of a list.
    [[nodiscard]] std::vector<TiledNode> children(const char* element, const char* list) const;
    [[nodiscard]] TiledNode nodeOf(const Field& object) const { return {*m_file, object}; }

private:
    const TiledFile* m_file;
    pugi::xml_node m_element;
    std::optional<Field> m_object;
};

/// A parsed file, XML or JSON by its content. The bytes must outlive it.
class TiledFile {
public:
    TiledFile(std::string_view bytes, std::filesystem::path path);

    [[nodiscard]] TiledNode root() const;
    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] std::string placeAt(std::ptrdiff_t offset) const;

private:
    std::string_view m_bytes;
    std::filesystem::path m_path;
    pugi::xml_document m_xml;
    std::optional<JsonDocument> m_json;
};

/// Whole text only, whatever the locale.
std::optional<double> numberIn(std::string_view text);

}  // namespace broadscope
