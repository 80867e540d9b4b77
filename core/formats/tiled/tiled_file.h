#pragma once

#include "core/base/number_in.h"
#include "core/formats/json/field.h"

#include <filesystem>
#include <pugixml.hpp>

namespace broadscope {

class TiledFile;

/// An XML element or a JSON object. Tiled's two formats have nearly the same structure, so one reader handles both. Bad
/// input throws an `InputError` that gives the file and the place.
class TiledNode {
public:
    TiledNode(const TiledFile& file, pugi::xml_node element) : m_file(&file), m_element(element) {}
    TiledNode(const TiledFile& file, const Field& object) : m_file(&file), m_object(object) {}

    [[noreturn]] void fail(std::string cause) const;
    [[nodiscard]] const std::filesystem::path& path() const;

    /// Returns the JSON object, or nothing in an XML file.
    [[nodiscard]] const std::optional<Field>& json() const { return m_object; }
    /// Returns the XML element's name, or the JSON object's "type".
    [[nodiscard]] std::string kind() const;

    [[nodiscard]] bool has(const char* key) const;
    /// Returns an attribute as it is written, even a number or a boolean. Returns an empty string if it is absent.
    [[nodiscard]] std::string text(const char* key) const;
    [[nodiscard]] double number(const char* key, double absent = 0) const;
    [[nodiscard]] std::int64_t integer(const char* key, std::int64_t least, std::int64_t most,
                                       std::optional<std::int64_t> absent = {}) const;
    [[nodiscard]] bool flag(const char* key, bool absent) const;
    /// Returns the text inside an XML element.
    [[nodiscard]] std::string_view content() const { return m_element.child_value(); }

    [[nodiscard]] std::optional<TiledNode> child(const char* name) const;
    /// In XML, returns the children called `element`, or all children if that is null. In JSON, returns the items of
    /// `list`.
    [[nodiscard]] std::vector<TiledNode> children(const char* element, const char* list) const;
    [[nodiscard]] TiledNode nodeOf(const Field& object) const { return {*m_file, object}; }

private:
    const TiledFile* m_file;
    pugi::xml_node m_element;
    std::optional<Field> m_object;
};

/// A parsed XML or JSON file. The format is detected from the content. The bytes must outlive this object.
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

}  // namespace broadscope
