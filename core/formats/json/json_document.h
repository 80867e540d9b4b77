#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace broadscope {

class Field;

/// A parsed JSON file. Beyond the syntax it refuses deep nesting, and a key given twice, of which one would be lost.
class JsonDocument {
public:
    /// Throws `InputError`.
    JsonDocument(std::string_view bytes, std::string file);
    ~JsonDocument();
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;

    [[nodiscard]] Field root() const;
    [[nodiscard]] const std::string& file() const { return m_file; }

    /// The way from the root to one of its values, as "objects[12].box". It searches, so keep it for messages.
    [[nodiscard]] std::string placeOf(const nlohmann::json& value) const;

private:
    std::string m_file;
    std::unique_ptr<nlohmann::json> m_root;
};

}  // namespace broadscope
