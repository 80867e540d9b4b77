#pragma once

#include "core/base/result.h"
#include "core/capture/json_form.h"

namespace broadscope {

/// A position in a trace between two records, from which parsing can resume.
struct TracePosition {
    std::uint64_t offset = 0;
    std::uint64_t lines = 0;
    std::optional<TraceForm> form;
    bool afterCarriageReturn = false;  ///< True if the last byte was a CR, so that an LF now starts no further line.
    int version = traceFormatVersion;  ///< That of the last header.
};

/// Returns true if the bytes are the start of a trace in either form, even one whose header is missing.
bool beginsAsTrace(std::string_view bytes);

/// Splits a stream of bytes into trace records. It accepts either form, fed in pieces of any size.
class TraceParser {
public:
    /// Makes a parser. `source` names the stream in messages.
    TraceParser(std::string source, std::size_t largestRecord) : m_source(std::move(source)), m_largest(largestRecord)
    {}

    void feed(std::string_view bytes);
    /// Marks the end of the stream, so that a last line without a line end is read too.
    void close() { m_closed = true; }
    /// Discards the buffered bytes. The next bytes fed must start at `position`, which came from `position()`.
    void resumeAt(TracePosition position);

    /// Returns the next record, or nothing if more bytes are needed. Do not call it again after an error.
    Result<std::optional<TraceRecord>> next();

    [[nodiscard]] TracePosition position() const { return m_position; }
    [[nodiscard]] const std::string& source() const { return m_source; }
    /// Returns true if the stream ended in the middle of a record. Call it only after `next` has returned nothing.
    [[nodiscard]] bool isCutOff() const { return m_closed && !waiting().empty(); }
    [[nodiscard]] bool hasSeenHeader() const { return m_headerSeen; }
    /// Returns the error for a stream that ended without a frame, saying how far it got.
    [[nodiscard]] Diagnostic noFramesError() const;
    /// Returns a message located at the record that `next` read last.
    [[nodiscard]] Diagnostic diagnostic(std::string cause) const { return {m_source, m_place, std::move(cause)}; }
    [[nodiscard]] std::vector<Diagnostic> takeWarnings() { return std::exchange(m_warnings, {}); }

private:
    [[nodiscard]] std::string_view waiting() const { return std::string_view(m_buffer).substr(m_start); }
    std::string_view take(std::size_t count);
    void checkSize(std::size_t size) const;
    bool findForm();
    std::optional<TraceRecord> nextLine();
    std::optional<TraceRecord> nextBinary();
    [[nodiscard]] Diagnostic located(const Diagnostic& within) const;

    std::string m_source;
    std::size_t m_largest;

    std::string m_buffer;
    std::size_t m_start = 0;
    std::size_t m_searched = 0;  ///< How many of the buffered bytes have been searched for a line end.
    bool m_closed = false;
    bool m_headerSeen = false;
    TracePosition m_position;
    std::string m_place;
    std::vector<Diagnostic> m_warnings;
    std::unique_ptr<jsonl::LineReader> m_lines = std::make_unique<jsonl::LineReader>();
};

}  // namespace broadscope
