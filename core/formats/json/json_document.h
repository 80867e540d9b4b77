#pragma once

#include <simdjson.h>
#include <string>
#include <string_view>

namespace broadscope {

class Field;

/// A parsed JSON text: a whole file, or one line of a trace.
class JsonDocument {
public:
    JsonDocument() = default;
    /// Parses a file as `parse` does. `file` names it in messages.
    JsonDocument(std::string_view bytes, std::string file);
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;

    /// Replaces the document. Throws an `InputError` for anything that `checkJson` refuses.
    void parse(std::string_view bytes);
    /// Replaces the document and reuses its memory. Returns false on a syntax error. Unlike
    /// `parse`, it does not look for repeated keys and does not explain errors.
    [[nodiscard]] bool tryParse(std::string_view bytes);

    /// Returns the outermost value. Fields are valid until the document is replaced or destroyed.
    [[nodiscard]] Field root() const;
    [[nodiscard]] const std::string& file() const { return m_file; }

    /// Returns the path from the root to a value, such as "objects[12].box". It searches the whole document, so use it
    /// only for messages.
    [[nodiscard]] std::string placeOf(simdjson::dom::element value) const;

private:
    std::string m_file;
    simdjson::dom::parser m_parser;
    simdjson::dom::element m_root;
};

}  // namespace broadscope
