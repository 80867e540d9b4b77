#pragma once

#include "core/capture/frame_maker.h"
#include "core/capture/trace_parser.h"

#include <filesystem>
#include <fstream>
#include <functional>

namespace broadscope {

/// Writes what games send to one trace file. Only whole, sound records get there, so the file can be read at any
/// moment, and whatever goes wrong with a connection keeps what came before.
class TraceRecorder {
public:
    struct Failure {
        Diagnostic why;
        bool isFileError = false;  ///< So no other game will fare better.
    };

    using FileCreator = std::function<std::optional<Diagnostic>(std::string_view firstBytes)>;

    /// The file is not touched until there is a frame for it.
    TraceRecorder(std::filesystem::path path, TraceForm form, std::uint64_t maxBytes = ~std::uint64_t{0})
        : m_path(std::move(path)), m_form(form), m_maxBytes(maxBytes)
    {}

    /// `source` names the connection in messages.
    void begin(const std::string& source);
    /// After a failure the rest of that connection is ignored.
    [[nodiscard]] std::optional<Failure> receive(std::string_view bytes);
    /// Says so if the connection broke off in the middle of a frame.
    [[nodiscard]] std::optional<Failure> end();

    /// Sets the function that creates the file, given the header and the first frame. The recorder appends the rest.
    /// Without one, the recorder truncates the file itself.
    void createFileWith(FileCreator create) { m_createFile = std::move(create); }
    /// Returns true if some connection has sent a trace's header, which shows that it was a game.
    [[nodiscard]] bool hasSeenGame() const { return m_hasSeenGame; }
    /// Further frames are ignored.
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
    std::optional<TraceHeader> m_header;  ///< Held back until a frame follows it.
    FrameMaker m_maker;
    FramePtr m_last;
    std::uint64_t m_bytes = 0;
    std::uint64_t m_frames = 0;
    FrameNumber m_dropped = 0;
    std::vector<Diagnostic> m_warnings;
};

}  // namespace broadscope
