#include "core/capture/trace_parser.h"

#include "core/base/text.h"
#include "core/capture/binary_form.h"
#include "core/formats/input_error.h"

namespace broadscope {
namespace {

constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
constexpr std::string_view blanks = " \t\r\n";

/// Returns true if the text begins with these parts, with any white space between them.
bool beginsWith(std::string_view text, std::initializer_list<std::string_view> parts)
{
    for (const std::string_view part : parts) {
        text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
        if (!text.starts_with(part)) return false;
        text.remove_prefix(part.size());
    }
    return true;
}

/// Returns the position of the first CR or LF at or after `from`, or `npos`. The search goes block by block, so that it
/// does not scan the whole buffer for an LF on each line of a file that has none.
std::size_t findLineEnd(std::string_view text, std::size_t from)
{
    constexpr std::size_t blockSize = 4096;
    for (; from < text.size(); from += blockSize) {
        const std::string_view block = text.substr(from, blockSize);
        const std::size_t lineFeed = block.find('\n');
        const std::size_t end = std::min(lineFeed, block.substr(0, lineFeed).find('\r'));
        if (end != std::string_view::npos) return from + end;
    }
    return std::string_view::npos;
}

}  // namespace

bool beginsAsTrace(std::string_view bytes)
{
    // A PNG file begins with the same byte as the magic, so one byte is not enough.
    if (bytes.size() > 1 && binary::magic.starts_with(bytes.substr(0, binary::magic.size()))) return true;
    if (bytes.starts_with(byteOrderMark)) bytes.remove_prefix(byteOrderMark.size());
    constexpr std::string_view key = "\"format\"";
    for (std::size_t at = bytes.find(key); at != std::string_view::npos; at = bytes.find(key, at + 1)) {
        if (beginsWith(bytes.substr(at), {key, ":", "\"", traceFormatName, "\""})) return true;
    }
    return beginsWith(bytes, {"{", "\"frame\""}) && bytes.find(key) == std::string_view::npos;
}

void TraceParser::feed(std::string_view bytes)
{
    m_buffer.erase(0, std::exchange(m_start, 0));
    m_buffer += bytes;
}

void TraceParser::resumeAt(TracePosition position)
{
    m_buffer.clear();
    m_start = m_searched = 0;
    m_closed = false;
    m_position = position;
    m_headerSeen = position.offset > 0;
}

Result<std::optional<TraceRecord>> TraceParser::next()
{
    try {
        if (!m_position.form && !findForm()) return std::optional<TraceRecord>();
        std::optional<TraceRecord> record = m_position.form == TraceForm::Binary ? nextBinary() : nextLine();
        if (const TraceHeader* header = record ? std::get_if<TraceHeader>(&*record) : nullptr) {
            m_headerSeen = true;
            m_position.version = header->version();
        }
        if (record && !m_headerSeen)
            return diagnostic(R"(a trace must begin with its header, {"format": "broadscope-trace", "version": 1})");
        return record;
    } catch (const InputError& error) {
        return located(error.diagnostic());
    }
}

Diagnostic TraceParser::noFramesError() const
{
    if (isCutOff()) {
        return diagnostic(m_headerSeen ? "has no frames: the trace is cut off inside its first frame"
                                       : "has no frames: the trace is cut off inside its header");
    }
    return {
        m_source, {}, m_headerSeen ? "has no frames: the trace ends after its header" : "has no frames and no header"};
}

std::string_view TraceParser::take(std::size_t count)
{
    const std::string_view taken = waiting().substr(0, count);
    m_start += taken.size();
    m_position.offset += taken.size();
    return taken;
}

void TraceParser::checkSize(std::size_t size) const
{
    if (size > m_largest)
        throw InputError({.cause = "a frame is larger than the limit of " + std::to_string(m_largest >> 20U) + " MB"});
}

bool TraceParser::findForm()
{
    const std::string_view bytes = waiting();
    const auto mayBecome = [&](std::string_view start) {
        return bytes.size() < start.size() && start.starts_with(bytes);
    };
    if (mayBecome(binary::magic) || mayBecome(byteOrderMark)) return false;
    if (bytes.starts_with(byteOrderMark)) take(byteOrderMark.size());
    m_position.form = bytes.starts_with(binary::magic) ? TraceForm::Binary : TraceForm::JsonLines;
    return true;
}

std::optional<TraceRecord> TraceParser::nextLine()
{
    for (;;) {
        for (const char blank : take(waiting().find_first_not_of(blanks))) {
            if (blank == '\r' || (blank == '\n' && !m_position.afterCarriageReturn)) ++m_position.lines;
            m_position.afterCarriageReturn = blank == '\r';
        }
        const std::string_view bytes = waiting();
        if (bytes.empty()) return std::nullopt;
        m_place = "line " + std::to_string(m_position.lines + 1);
        // Garbage is refused at once, without waiting for a line end. Zero bytes after the header are let through,
        // because a crash can leave them at the end of a file.
        if (bytes[0] != '{' && (bytes[0] != '\0' || !m_headerSeen))
            throw InputError({.cause = "not a trace: each line must be a header or a frame, and begin with {"});
        const std::size_t end = findLineEnd(bytes, m_searched);
        checkSize(std::min(end, bytes.size()));
        m_searched = end == std::string_view::npos ? bytes.size() : 0;
        if (end == std::string_view::npos && !(m_closed && m_lines->isCompleteJson(bytes))) return std::nullopt;
        m_searched = 0;
        m_position.afterCarriageReturn = false;
        std::optional<TraceRecord> record = m_lines->read(take(end), m_position.version);
        for (const Diagnostic& each : m_lines->takeWarnings()) m_warnings.push_back(located(each));
        if (record) return record;
    }
}

std::optional<TraceRecord> TraceParser::nextBinary()
{
    while (!waiting().empty()) {
        const std::string_view bytes = waiting();
        m_place = "byte " + grouped(m_position.offset);
        if (bytes.size() < binary::headSize) break;
        // One stream may hold several traces, each starting with the magic bytes.
        if (binary::magic.starts_with(bytes.substr(0, binary::magic.size()))) {
            if (bytes.size() < binary::magic.size()) break;
            take(binary::magic.size());
            continue;
        }
        const std::size_t length = binary::lengthIn(bytes);
        checkSize(length);
        if (bytes.size() < binary::headSize + length) break;
        const std::string_view content = take(binary::headSize + length).substr(binary::headSize);
        const auto kind = static_cast<binary::Kind>(bytes[0]);
        if (kind == binary::Kind::Header) return binary::readHeader(content);
        if (kind == binary::Kind::Frame) return binary::readFrame(content, m_position.version);
    }
    return std::nullopt;
}

Diagnostic TraceParser::located(const Diagnostic& within) const
{
    return {m_source, within.place.empty() ? m_place : m_place + ", " + within.place, within.cause};
}

}  // namespace broadscope
