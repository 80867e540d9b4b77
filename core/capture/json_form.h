#pragma once

#include "core/base/diagnostic.h"
#include "core/capture/trace.h"

#include <memory>
#include <set>

namespace broadscope {
class JsonDocument;
}  // namespace broadscope

/// The JSON Lines form of a trace, which a game in any language can print.
namespace broadscope::jsonl {

class LineReader {
public:
    LineReader();
    ~LineReader();
    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;

    /// Reads one line. Returns nothing if it is neither a header nor a frame. Each unknown key adds one warning to
    /// `warnings`. Throws an `InputError` whose place is within the line, and which names no file.
    std::optional<TraceRecord> read(std::string_view line, std::vector<Diagnostic>& warnings);

    /// Returns true if the line is valid JSON. A line that was cut off is not.
    [[nodiscard]] bool isCompleteJson(std::string_view line);

private:
    std::unique_ptr<JsonDocument> m_document;
    std::set<std::string, std::less<>> m_unknownKeys;
};

/// Returns the record as one line, including the line end.
std::string write(const TraceHeader& header);
std::string write(const TraceFrame& frame);

}  // namespace broadscope::jsonl
