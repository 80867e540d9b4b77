#pragma once

#include "core/base/diagnostic.h"
#include "core/capture/trace.h"

#include <memory>

namespace broadscope {
class JsonDocument;
}  // namespace broadscope

/// The JSON Lines form of a trace, which a game in any language can print.
namespace broadscope::jsonl {

class SkippedKeys;

class LineReader {
public:
    LineReader();
    ~LineReader();
    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;

    /// Reads one line. A frame is read as the `version` of the last header has it. Returns nothing if the line is
    /// neither a header nor a frame. Throws an `InputError` whose place is within the line, and which names no file.
    std::optional<TraceRecord> read(std::string_view line, int version);

    /// Returns the warnings since the last call: one for each unknown key that had not been seen before.
    [[nodiscard]] std::vector<Diagnostic> takeWarnings();

    /// Returns true if the line is valid JSON. A line that was cut off is not.
    [[nodiscard]] bool isCompleteJson(std::string_view line);

private:
    std::unique_ptr<JsonDocument> m_document;
    std::unique_ptr<SkippedKeys> m_skipped;
};

/// Returns the record as one line, including the line end.
std::string write(const TraceHeader& header);
std::string write(const TraceFrame& frame);

}  // namespace broadscope::jsonl
