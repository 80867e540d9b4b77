#pragma once

#include "core/capture/frame_maker.h"
#include "core/capture/trace_parser.h"

#include <filesystem>
#include <fstream>

namespace broadscope {

/// Goes by the content, and reads only the start of it.
bool isTrace(const std::filesystem::path& path);

/// A trace's records, one at a time.
class RecordFile {
public:
    /// One that is growing has no end yet, so it is never cut off.
    enum class Kind : std::uint8_t { Finished, Growing };

    explicit RecordFile(const std::filesystem::path& path, Kind kind = Kind::Finished);
    /// For bytes that are no file's.
    RecordFile(std::unique_ptr<std::istream> stream, const std::string& name);

    /// Nothing at the end.
    Result<std::optional<TraceRecord>> next();
    void resumeAt(TracePosition position);

    [[nodiscard]] TraceParser& parser() { return m_parser; }
    [[nodiscard]] const TraceParser& parser() const { return m_parser; }
    /// From 0 to 1, by the size that it had when it was opened.
    [[nodiscard]] double progress() const;

private:
    std::unique_ptr<std::istream> m_stream;
    std::optional<Diagnostic> m_failure;
    TraceParser m_parser;
    Kind m_kind = Kind::Finished;
    std::uintmax_t m_size = 0;
    std::string m_piece;
};

/// A trace's frames, one at a time, in memory that does not grow with its length.
class TraceReader {
public:
    /// All that it takes to go on after a frame.
    struct Bookmark {
        FramePtr frame;
        TracePosition after;
    };

    /// Readers that share a `maker` give an id the same key.
    explicit TraceReader(RecordFile file, std::shared_ptr<FrameMaker> maker = std::make_shared<FrameMaker>())
        : m_file(std::move(file)), m_maker(std::move(maker))
    {}

    explicit TraceReader(const std::filesystem::path& path) : TraceReader(RecordFile(path)) {}

    /// Null at the end. After an error it must be resumed before it is asked again.
    Result<FramePtr> next();

    [[nodiscard]] const Bookmark& bookmark() const { return m_at; }
    void resumeAt(const Bookmark& bookmark);

    [[nodiscard]] const std::string& source() const { return m_file.parser().source(); }
    [[nodiscard]] double progress() const { return m_file.progress(); }
    /// Returns the error for a caller that found none of the frames it wanted. It says why the trace has no frames at
    /// all, or else which frames were read.
    [[nodiscard]] Diagnostic emptyRangeError() const;
    /// What was skipped, renumbered or cut off, since they were last taken.
    [[nodiscard]] std::vector<Diagnostic> takeWarnings();

private:
    RecordFile m_file;
    std::shared_ptr<FrameMaker> m_maker;
    Bookmark m_at;
    std::optional<FrameNumber> m_firstNumber;
    std::optional<TraceHeader> m_header;  ///< One that no frame has followed yet.
    std::vector<Diagnostic> m_warnings;
    std::size_t m_restarts = 0;
};

}  // namespace broadscope
