#include "core/formats/json/json_check.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/input_error.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace broadscope {
namespace {

/// Returns the line and column of the last byte read. A line ends with LF, CRLF or CR.
std::string lineAndColumn(std::string_view bytes, std::size_t bytesRead)
{
    const std::string before = replaced(bytes.substr(0, bytesRead > 0 ? bytesRead - 1 : 0), "\r\n", "\n");
    const auto lineEnds = std::ranges::count(before, '\n') + std::ranges::count(before, '\r');
    const std::size_t lineStart = before.find_last_of("\r\n") + 1;
    return fmt::format("line {}, column {}", lineEnds + 1, before.size() - lineStart + 1);
}

/// Returns nlohmann's message without its error code, its position, or the raw bytes that it last read.
std::string causeIn(std::string_view message)
{
    if (const auto dash = message.find(" - "); dash != std::string_view::npos) {
        message.remove_prefix(dash + 3);
    } else if (const auto code = message.find("] "); code != std::string_view::npos) {
        message.remove_prefix(code + 2);
    }
    constexpr std::size_t longest = 120;
    return std::string(message.substr(0, std::min(longest, message.find("; last read"))));
}

/// Returns the position of a trailing comma, if the parser has stopped at the closing bracket just after one.
std::optional<std::size_t> trailingComma(std::string_view bytes, std::size_t bytesRead)
{
    if (bytesRead < 2 || bytesRead > bytes.size() || (bytes[bytesRead - 1] != ']' && bytes[bytesRead - 1] != '}'))
        return std::nullopt;
    const std::size_t before = bytes.find_last_not_of(" \t\r\n", bytesRead - 2);
    return before != std::string_view::npos && bytes[before] == ',' ? std::optional(before) : std::nullopt;
}

/// Returns the cause of a syntax error. It names comments and wrong quotes, which nlohmann calls only invalid literals.
std::string causeAt(std::string_view rest, std::string_view message)
{
    if (message.find("invalid literal") != std::string_view::npos) {
        if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) return "it cannot have comments";
        if (rest.starts_with('\'') || rest.starts_with("“")) return "text needs straight double quotes";
    }
    return causeIn(message);
}

/// Follows nlohmann's parser through a document and builds nothing. That parser is used because it reports where a
/// syntax error is, which simdjson does not.
class JsonChecker final : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonChecker(std::string_view bytes, const std::string& file) : m_bytes(bytes), m_file(file) {}

    bool null() override { return countValue(); }
    bool boolean(bool /*value*/) override { return countValue(); }
    bool number_integer(number_integer_t /*value*/) override { return countValue(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return countValue(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return countValue(); }
    bool string(string_t& /*value*/) override { return countValue(); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        const auto [key, isNew] = m_open.back().keys.insert(name);
        if (!isNew)
            throw InputError(
                {m_file, pathAtDepth(m_open.size() - 1), fmt::format("the key {} is given twice", inQuotes(name))});
        m_open.back().currentKey = *key;
        return true;
    }

    bool parse_error(std::size_t bytesRead, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override
    {
        if (const auto comma = trailingComma(m_bytes, bytesRead))
            throw InputError(
                {m_file, lineAndColumn(m_bytes, *comma + 1), "not valid JSON: a comma with nothing after it"});
        const std::string_view rest = m_bytes.substr(std::min(bytesRead - 1, m_bytes.size()));
        throw InputError({m_file, lineAndColumn(m_bytes, bytesRead), "not valid JSON: " + causeAt(rest, error.what())});
    }

private:
    /// An object or a list whose end has not been reached yet.
    struct Container {
        std::set<std::string> keys;  ///< Empty for a list.
        std::string_view currentKey;
        std::size_t finishedValues = 0;
    };

    /// Returns the path of the open container at this depth, such as "objects[12]".
    [[nodiscard]] std::string pathAtDepth(std::size_t depth) const
    {
        std::string path;
        for (const Container& outer : std::span(m_open).first(depth))
            path +=
                outer.keys.empty() ? fmt::format("[{}]", outer.finishedValues) : fmt::format(".{}", outer.currentKey);
        return path.starts_with('.') ? path.substr(1) : path;
    }

    bool countValue()
    {
        if (!m_open.empty()) ++m_open.back().finishedValues;
        return true;
    }

    bool open()
    {
        constexpr std::size_t levelsShown = 3;
        if (m_open.size() >= limits::nesting)
            throw InputError({m_file, pathAtDepth(levelsShown),
                              fmt::format("nesting is deeper than the limit of {}", limits::nesting)});
        m_open.emplace_back();
        return true;
    }

    bool close()
    {
        m_open.pop_back();
        return countValue();
    }

    std::string_view m_bytes;
    const std::string& m_file;
    std::vector<Container> m_open;
};

}  // namespace

void checkJson(std::string_view bytes, const std::string& file)
{
    if (bytes.find_first_not_of(" \t\r\n") == std::string_view::npos) throw InputError({file, {}, "the file is empty"});
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
        throw InputError({file, {}, "the file is saved as UTF-16; save it as UTF-8"});
    // nlohmann's parser would take a zero byte for the end of the file, and silently drop the rest.
    if (const auto zero = bytes.find('\0'); zero != std::string_view::npos) {
        throw InputError(
            {file, lineAndColumn(bytes, zero + 1), "not valid JSON: a zero byte, as in a binary or UTF-16 file"});
    }
    JsonChecker checker(bytes, file);
    nlohmann::json::sax_parse(bytes, &checker);
}

}  // namespace broadscope
