#pragma once

#include "core/capture/frame_maker.h"
#include "core/capture/trace_parser.h"

#include <filesystem>
#include <fstream>
#include <set>

namespace broadscope {

/// Returns true if the file is a trace. It reads only the start of the file.
bool isTrace(const std::filesystem::path& path);

/// Reads a trace's records one at a time.
class RecordFile {
public:
    /// A `Growing` file is still being written, so an incomplete last record does not mean that it was cut off.
    enum class Kind : std::uint8_t { Finished, Growing };

    explicit RecordFile(const std::filesystem::path& path, Kind kind = Kind::Finished);
    /// Reads from a stream instead of a file. `name` identifies it in messages.
    RecordFile(std::unique_ptr<std::istream> stream, const std::string& name);

    /// Returns the next record, or nothing at the end.
    Result<std::optional<TraceRecord>> next();
    void resumeAt(TracePosition position);

    [[nodiscard]] TraceParser& parser() { return m_parser; }
    [[nodiscard]] const TraceParser& parser() const { return m_parser; }
    /// Returns the fraction that has been read, based on the file's size when it was opened.
    [[nodiscard]] double progress() const;

private:
    std::unique_ptr<std::istream> m_stream;
    std::optional<Diagnostic> m_failure;
    TraceParser m_parser;
    Kind m_kind = Kind::Finished;
    std::uintmax_t m_size = 0;
    std::string m_piece;
};

/// Reads a trace's frames one at a time. Its memory use does not grow with the trace's length.
class TraceReader {
public:
    /// Everything needed to resume reading after a frame.
    struct Bookmark {
        FramePtr frame;
        TracePosition after;
    };

    /// Makes a reader. Readers that share a `maker` give the same key to the same id.
    explicit TraceReader(RecordFile file, std::shared_ptr<FrameMaker> maker = std::make_shared<FrameMaker>())
        : m_file(std::move(file)), m_maker(std::move(maker))
    {}

    explicit TraceReader(const std::filesystem::path& path) : TraceReader(RecordFile(path)) {}

    /// Returns the next frame, or null at the end. After an error, call `resumeAt` before calling it again.
    Result<FramePtr> next();

    [[nodiscard]] const Bookmark& bookmark() const { return m_at; }
    void resumeAt(const Bookmark& bookmark);

    [[nodiscard]] const std::string& source() const { return m_file.parser().source(); }
    [[nodiscard]] double progress() const { return m_file.progress(); }
    /// Returns the error for a caller that found none of the frames it wanted. It says why the trace has no frames at
    /// all, or else which frames were read.
    [[nodiscard]] Diagnostic emptyRangeError() const;
    /// Returns and clears the warnings about what was skipped, renumbered or cut off.
    [[nodiscard]] std::vector<Diagnostic> takeWarnings();

private:
    void warnOnce(const std::vector<std::string>& causes);

    RecordFile m_file;
    std::shared_ptr<FrameMaker> m_maker;
    Bookmark m_at;
    std::optional<FrameNumber> m_firstNumber;
    /// A header that has been read, and is waiting for its first frame.
    std::optional<TraceHeader> m_header;
    std::vector<Diagnostic> m_warnings;
    std::set<std::string> m_warnedOf;
    std::size_t m_restarts = 0;
};

}  // namespace broadscope
