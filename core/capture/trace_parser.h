#pragma once

#include "core/base/result.h"
#include "core/capture/json_form.h"

namespace broadscope {

/// Between two records.
struct TracePosition {
    std::uint64_t offset = 0;
    std::uint64_t lines = 0;
    std::optional<TraceForm> form;
    bool afterCarriageReturn = false;  ///< True if the last byte was a CR, so that an LF now starts no further line.
};

/// Whether bytes begin as a trace does, in either form, even one that has lost its header.
bool beginsAsTrace(std::string_view bytes);

/// Cuts a stream of bytes, in either form and in pieces of any size, into records.
class TraceParser {
public:
    /// `source` names the stream in messages.
    TraceParser(std::string source, std::size_t largestRecord) : m_source(std::move(source)), m_largest(largestRecord)
    {}

    void feed(std::string_view bytes);
    /// No more bytes will come, so a last line needs no end.
    void close() { m_closed = true; }
    /// Drops what has been fed. The next bytes are from a position that it has reached before.
    void resumeAt(TracePosition position);

    /// Nothing until more is fed. After an error it must not be asked again.
    Result<std::optional<TraceRecord>> next();

    [[nodiscard]] TracePosition position() const { return m_position; }
    [[nodiscard]] const std::string& source() const { return m_source; }
    /// Whether it is closed in the middle of a record, given that `next` has nothing more.
    [[nodiscard]] bool isCutOff() const { return m_closed && !waiting().empty(); }
    [[nodiscard]] bool hasSeenHeader() const { return m_headerSeen; }
    /// Returns the error for a stream that ended without a frame, saying how far it got.
    [[nodiscard]] Diagnostic noFramesError() const;
    /// At the record that `next` gave last.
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
    std::size_t m_searched = 0;  ///< Of the waiting bytes, for the end of a line.
    bool m_closed = false;
    bool m_headerSeen = false;
    TracePosition m_position;
    std::string m_place;
    std::vector<Diagnostic> m_warnings;
    std::unique_ptr<jsonl::LineReader> m_lines = std::make_unique<jsonl::LineReader>();
};

}  // namespace broadscope
