#pragma once

#include "core/capture/frame_maker.h"
#include "core/capture/trace_parser.h"

#include <filesystem>
#include <fstream>
#include <functional>

namespace broadscope {

/// Writes what games send to one trace file. Only complete, valid records are written, so the file can be read at any
/// moment, and a failed connection loses nothing that came before it.
class TraceRecorder {
public:
    struct Failure {
        Diagnostic why;
        /// True if the file is at fault and not the connection, so recording cannot go on.
        bool isFileError = false;
    };

    using FileCreator = std::function<std::optional<Diagnostic>(std::string_view firstBytes)>;

    /// Makes a recorder. The file is not touched until the first frame arrives.
    TraceRecorder(std::filesystem::path path, TraceForm form, std::uint64_t maxBytes = ~std::uint64_t{0})
        : m_path(std::move(path)), m_form(form), m_maxBytes(maxBytes)
    {}

    /// Starts a new connection. `source` names it in messages.
    void begin(const std::string& source);
    /// Records bytes from the current connection. After a failure, the rest of that connection is ignored.
    [[nodiscard]] std::optional<Failure> receive(std::string_view bytes);
    /// Ends the current connection. Returns a failure if it broke off in the middle of a frame.
    [[nodiscard]] std::optional<Failure> end();

    /// Sets the function that creates the file, given the header and the first frame. The recorder appends the rest.
    /// Without one, the recorder truncates the file itself.
    void createFileWith(FileCreator create) { m_createFile = std::move(create); }
    /// Returns true if some connection has sent a trace's header, which shows that it was a game.
    [[nodiscard]] bool hasSeenGame() const { return m_hasSeenGame; }
    /// Makes the recorder ignore all frames after this many.
    void stopAfter(std::uint64_t frames) { m_maxFrames = frames; }
    [[nodiscard]] std::uint64_t frames() const { return m_frames; }
    [[nodiscard]] FrameNumber framesDropped() const { return m_dropped; }
    [[nodiscard]] std::vector<Diagnostic> takeWarnings() { return std::exchange(m_warnings, {}); }

private:
    std::optional<Failure> takeRecords(TraceParser& parser);
    std::optional<Failure> store(const TraceRecord& record, const TraceParser& parser);
    std::optional<Diagnostic> append(std::string_view bytes);

    std::filesystem::path m_path;
    TraceForm m_form;
    std::uint64_t m_maxBytes;
    std::uint64_t m_maxFrames = ~std::uint64_t{0};
    FileCreator m_createFile;
    std::ofstream m_file;
    bool m_hasSeenGame = false;
    std::unique_ptr<TraceParser> m_parser;
    std::optional<TraceHeader> m_header;  ///< A header that is not written until a frame follows it.
    FrameMaker m_maker;
    FramePtr m_last;
    std::uint64_t m_bytes = 0;
    std::uint64_t m_frames = 0;
    FrameNumber m_dropped = 0;
    std::vector<Diagnostic> m_warnings;
};

}  // namespace broadscope
