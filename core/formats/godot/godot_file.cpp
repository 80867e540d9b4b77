#include "core/formats/godot/godot_file.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/input_error.h"
#include "core/formats/tiled/tiled_file.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

constexpr double largestGodotNumber = 1e12;

class GodotParser {
public:
    GodotParser(std::string_view text, const GodotFile& file) : m_text(text), m_file(file)
    {
        if (m_text.starts_with("\xef\xbb\xbf")) m_at = 3;
    }

    std::vector<GodotSection> sections()
    {
        if (!isUtf8(m_text)) throw InputError({m_file.path.string(), {}, "is not UTF-8 text"});
        std::vector<GodotSection> all(1);
        while (skipBlanks()) {
            if (take('[')) {
                all.push_back(heading());
            } else {
                const std::string name = key();
                all.back().properties.set(name, value(0));
            }
        }
        return all;
    }

private:
    [[noreturn]] void fail(std::string cause) const
    {
        throw InputError({m_file.path.string(), "line " + std::to_string(m_line), std::move(cause)});
    }

    /// Skips white space and comments. Returns false at the end of the file.
    bool skipBlanks()
    {
        while (m_at < m_text.size()) {
            const char letter = m_text[m_at];
            if (std::string_view("; \t\r\n").find(letter) == std::string_view::npos) return true;
            m_line += letter == '\n' ? 1 : 0;
            m_at = letter == ';' ? std::min(m_text.find('\n', m_at), m_text.size()) : m_at + 1;
        }
        return false;
    }

    char peek()
    {
        if (!skipBlanks()) fail("the file ends in the middle of a value");
        return m_text[m_at];
    }

    bool take(char wanted)
    {
        const bool found = peek() == wanted;
        m_at += found ? 1 : 0;
        return found;
    }

    std::string_view upTo(std::string_view ends)
    {
        const std::size_t first = m_at;
        m_at = std::min(m_text.find_first_of(ends, m_at), m_text.size());
        return m_text.substr(first, m_at - first);
    }

    std::string key()
    {
        std::string name = take('"') ? restOfString() : std::string(upTo("=]\n"));
        name.erase(name.find_last_not_of(" \t\r") + 1);
        if (m_at == m_text.size() || m_text[m_at] == '\n' || !take('='))
            fail(inQuotes(name) + " must be followed by = and a value" +
                 (name.starts_with("<<<<") ? "; this is an unfinished merge" : ""));
        return name;
    }

    GodotSection heading()
    {
        GodotSection section{.tag = std::string(upTo(" ]\n")), .line = m_line};
        while (!take(']')) {
            const std::string name = key();
            section.attributes.set(name, value(0));
        }
        return section;
    }

    std::string restOfString()
    {
        std::string text;
        for (; m_at < m_text.size() && m_text[m_at] != '"'; ++m_at) {
            const bool escaped = m_text[m_at] == '\\' && ++m_at < m_text.size();
            if (m_at == m_text.size()) break;
            if (m_text[m_at] == '\n') ++m_line;
            text += escaped && m_text[m_at] == 'n' ? '\n' : m_text[m_at];
        }
        if (m_at++ == m_text.size()) fail("the file ends in the middle of a string");
        return text;
    }

    void readItems(GodotValue& holder, char closing, std::size_t depth)
    {
        while (!take(closing)) {
            GodotValue item = value(depth + 1);
            if (closing == ')' && item.type.empty() && item.numbers.size() == 1) {
                holder.numbers.push_back(item.numbers.front());
            } else {
                holder.items.push_back(std::move(item));
            }
            if (!take(',') && !take(':') && peek() != closing) fail(fmt::format("a comma or {} is missing", closing));
        }
    }

    GodotValue value(std::size_t depth)
    {
        if (depth > limits::nesting)
            fail("values are nested deeper than the limit of " + std::to_string(limits::nesting));
        if (peek() == '&' || peek() == '^' || peek() == '@') ++m_at;
        GodotValue read{.file = &m_file, .line = m_line};
        if (take('"')) {
            read.text = restOfString();
        } else if (take('[')) {
            readItems(read, ']', depth);
        } else if (take('{')) {
            readItems(read, '}', depth);
        } else {
            readWord(read, depth);
        }
        return read;
    }

    void readWord(GodotValue& read, std::size_t depth)
    {
        const std::string_view word = upTo(" \t\r\n,:;()[]{}\"");
        if (word.empty()) fail("a value is missing");
        const auto next = [this] { return m_at < m_text.size() ? m_text[m_at] : '\n'; };
        // A typed list is written as Array[int]([1, 2]).
        if (next() == '[') {
            ++m_at;
            GodotValue types;
            readItems(types, ']', depth);
        }
        if (next() == '(') {
            ++m_at;
            read.type = word;
            readItems(read, ')', depth);
        } else if (const std::optional<double> number = numberIn(word)) {
            read.numbers = {std::clamp(*number, -largestGodotNumber, largestGodotNumber)};
        } else {
            read.text = word;
        }
    }

    std::string_view m_text;
    const GodotFile& m_file;
    std::size_t m_at = 0;
    std::size_t m_line = 1;
};

}  // namespace

void GodotValue::fail(std::string cause) const
{
    throw InputError({file->path.string(), "line " + std::to_string(line), std::move(cause)});
}

const GodotValue* GodotValue::operator[](std::string_view key) const
{
    for (std::size_t index = 0; index + 1 < items.size(); index += 2) {
        if (items[index].text == key) return &items[index + 1];
    }
    return nullptr;
}

std::string GodotValue::id() const
{
    if (!numbers.empty()) return fmt::format("{}", numbers.front());
    return items.empty() ? text : items.front().text;
}

void GodotProperties::overrideWith(const GodotProperties& other)
{
    for (const auto& [name, value] : other.m_values) m_values[name] = value;
}

const GodotValue* GodotProperties::find(std::string_view name) const
{
    const auto found = m_values.find(name);
    return found != m_values.end() ? found->second.get() : nullptr;
}

std::string GodotProperties::text(std::string_view name) const
{
    const GodotValue* value = find(name);
    return value != nullptr ? value->text : "";
}

bool GodotProperties::flag(std::string_view name, bool absent) const
{
    return find(name) != nullptr ? text(name) == "true" : absent;
}

double GodotProperties::number(std::string_view name, double absent) const
{
    const GodotValue* value = find(name);
    return value != nullptr && value->numbers.size() == 1 ? value->numbers.front() : absent;
}

std::uint32_t GodotProperties::count(std::string_view name, std::uint32_t absent) const
{
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(number(name, absent)));
}

Point GodotProperties::point(std::string_view name, Point absent) const
{
    const GodotValue* value = find(name);
    return value != nullptr && value->numbers.size() == 2 ? Point{value->numbers[0], value->numbers[1]} : absent;
}

Box GodotProperties::rect(std::string_view name) const
{
    const std::vector<Point> parts = points(name);
    return parts.size() == 2 ? Box::at(parts[0].rounded(), parts[1].rounded()) : Box();
}

std::vector<Point> GodotProperties::points(std::string_view name) const
{
    std::vector<Point> list;
    const GodotValue* value = find(name);
    for (std::size_t index = 0; value != nullptr && index + 1 < value->numbers.size(); index += 2)
        list.push_back({value->numbers[index], value->numbers[index + 1]});
    return list;
}

Affine transformIn(const GodotValue* value)
{
    if (value == nullptr || value->numbers.size() != 6) return {};
    const std::vector<double>& n = value->numbers;
    return {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
}

GodotFile::GodotFile(std::string_view bytes, std::filesystem::path where)
    : path(std::move(where)), sections(GodotParser(bytes, *this).sections())
{
    for (std::size_t index = 0; index < sections.size(); ++index) {
        const GodotSection& section = sections[index];
        const GodotValue* id = section.attributes.find("id");
        m_byId.try_emplace({section.tag, id != nullptr ? id->id() : ""}, index);
        if (!section.tag.starts_with("gd_")) continue;
        const double format = section.attributes.number("format", 3);
        if (format < 2)
            throw InputError(
                {path.string(), "line " + std::to_string(section.line), "is from Godot 2; save it with Godot 3 or 4"});
        isVersion3 = format < 3;
    }
}

const GodotSection* GodotFile::find(const std::string& tag, const std::string& id) const
{
    const auto found = m_byId.find({tag, id});
    return found != m_byId.end() ? &sections[found->second] : nullptr;
}

}  // namespace broadscope
