#pragma once

#include "core/base/diagnostic.h"
#include "core/capture/trace.h"

#include <memory>
#include <set>

namespace broadscope {
class JsonDocument;
}  // namespace broadscope

/// The form of a trace that any language can print.
namespace broadscope::jsonl {

class LineReader {
public:
    LineReader();
    ~LineReader();
    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;

    /// Nothing for a line that is neither a header nor a frame. Throws an `InputError` that has no file, and the place
    /// within the line. Keys that it does not know go to `warnings`, each once.
    std::optional<TraceRecord> read(std::string_view line, std::vector<Diagnostic>& warnings);

    /// Whether the line is JSON at all, as one that was cut off is not.
    [[nodiscard]] bool isCompleteJson(std::string_view line);

private:
    std::unique_ptr<JsonDocument> m_document;
    std::set<std::string, std::less<>> m_unknownKeys;
};

/// Each is one line, with its end.
std::string write(const TraceHeader& header);
std::string write(const TraceFrame& frame);

}  // namespace broadscope::jsonl
