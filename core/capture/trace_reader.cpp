#include "core/capture/trace_reader.h"

#include "core/formats/input_error.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

constexpr std::size_t pieceSize = std::size_t{256} << 10U;

std::string_view readPiece(std::istream& stream, std::string& piece)
{
    piece.resize(pieceSize);
    // On Windows and with libc++, a file that has been read to its end is seen to grow only after a seek.
    if (stream.eof()) {
        stream.clear();
        stream.seekg(stream.tellg());
    }
    stream.clear();
    return {piece.data(), static_cast<std::size_t>(stream.read(piece.data(), std::ssize(piece)).gcount())};
}

}  // namespace

bool isTrace(const std::filesystem::path& path)
{
    // Reading from a pipe would consume its bytes, so only regular files are examined.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    std::ifstream stream(path, std::ios::binary);
    std::string piece;
    return beginsAsTrace(readPiece(stream, piece));
}

RecordFile::RecordFile(const std::filesystem::path& path, Kind kind)
    : RecordFile(std::make_unique<std::ifstream>(path, std::ios::binary), path.string())
{
    if (!*m_stream) m_failure = {path.string(), {}, "cannot be read: " + std::generic_category().message(errno)};
    std::error_code ignored;
    m_kind = kind;
    m_size = std::filesystem::file_size(path, ignored);
}

RecordFile::RecordFile(std::unique_ptr<std::istream> stream, const std::string& name)
    : m_stream(std::move(stream)), m_parser(name, limits::traceRecordInFile)
{}

Result<std::optional<TraceRecord>> RecordFile::next()
{
    if (m_failure) return *m_failure;
    for (;;) {
        Result<std::optional<TraceRecord>> record = m_parser.next();
        if (!record || *record) return record;
        const std::string_view piece = readPiece(*m_stream, m_piece);
        if (m_stream->bad()) return m_parser.diagnostic("cannot be read: " + std::generic_category().message(errno));
        m_parser.feed(piece);
        if (!piece.empty()) continue;
        if (m_kind == Kind::Finished) m_parser.close();
        return m_parser.next();
    }
}

void RecordFile::resumeAt(TracePosition position)
{
    m_stream->clear();
    m_stream->seekg(static_cast<std::streamoff>(position.offset));
    m_parser.resumeAt(position);
}

double RecordFile::progress() const
{
    return std::min(1.0, static_cast<double>(m_parser.position().offset) / std::max(1.0, static_cast<double>(m_size)));
}

Result<FramePtr> TraceReader::next()
{
    for (;;) {
        Result<std::optional<TraceRecord>> record = m_file.next();
        if (!record) return record.error();
        const TraceParser& parser = m_file.parser();
        if (!*record) {
            if (parser.isCutOff()) {
                m_warnings.push_back(m_at.frame
                                         ? parser.diagnostic(fmt::format(
                                               "the trace is cut off here, perhaps by a crash, so it ends at frame {}",
                                               m_at.frame->number))
                                         : parser.noFramesError());
            }
            return FramePtr();
        }
        if (auto* header = std::get_if<TraceHeader>(&**record)) {
            m_header = std::move(*header);
            continue;
        }
        try {
            m_at = {m_maker->make(std::get<TraceFrame>(**record), m_at.frame.get(), m_header ? &*m_header : nullptr),
                    parser.position()};
        } catch (const InputError& error) {
            return parser.diagnostic(error.diagnostic().cause);
        }
        m_header.reset();
        if (!m_firstNumber) m_firstNumber = m_at.frame->number;
        constexpr std::size_t maxRestartWarnings = 10;
        if (m_at.frame->game->restarted && ++m_restarts <= maxRestartWarnings) {
            m_warnings.push_back(parser.diagnostic(
                fmt::format("the game restarts here, and frame numbers keep counting up: its frame {} is frame {}",
                            m_at.frame->game->ownNumber, m_at.frame->number)));
        }
        if (m_at.frame->engine) warnOnce(m_at.frame->engine->warnings);
        return m_at.frame;
    }
}

void TraceReader::warnOnce(const std::vector<std::string>& causes)
{
    constexpr std::size_t mostWarnings = 20;
    for (const std::string& cause : causes) {
        if (m_warnedOf.size() < mostWarnings && m_warnedOf.insert(cause).second)
            m_warnings.push_back(m_file.parser().diagnostic(cause));
    }
}

Diagnostic TraceReader::emptyRangeError() const
{
    if (!m_firstNumber) return m_file.parser().noFramesError();
    const FrameNumber last = m_at.frame->number;
    return {source(),
            {},
            fmt::format("has no frame in the range asked for; {}",
                        last == *m_firstNumber ? fmt::format("its first frame is {}", last)
                                               : fmt::format("the frames read were {} to {}", *m_firstNumber, last))};
}

void TraceReader::resumeAt(const Bookmark& bookmark)
{
    m_at = bookmark;
    m_header.reset();
    m_file.resumeAt(bookmark.after);
}

std::vector<Diagnostic> TraceReader::takeWarnings()
{
    std::vector<Diagnostic> all = m_file.parser().takeWarnings();
    for (Diagnostic& warning : std::exchange(m_warnings, {})) all.push_back(std::move(warning));
    return all;
}

}  // namespace broadscope
