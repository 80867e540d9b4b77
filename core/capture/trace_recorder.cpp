#include "core/capture/trace_recorder.h"

#include "core/base/text.h"
#include "core/capture/trace_writer.h"
#include "core/formats/input_error.h"
#include "core/frame/frame.h"

namespace broadscope {

void TraceRecorder::begin(const std::string& source)
{
    m_parser = std::make_unique<TraceParser>(source, limits::traceRecordOnSocket);
    m_header.reset();
}

std::optional<TraceRecorder::Failure> TraceRecorder::receive(std::string_view bytes)
{
    if (!m_parser) return std::nullopt;
    m_parser->feed(bytes);
    std::optional<Failure> failure = takeRecords(*m_parser);
    if (failure) m_parser.reset();
    return failure;
}

std::optional<TraceRecorder::Failure> TraceRecorder::end()
{
    const std::unique_ptr<TraceParser> parser = std::move(m_parser);
    if (!parser) return std::nullopt;
    parser->close();
    std::optional<Failure> failure = takeRecords(*parser);
    if (failure || !parser->isCutOff() || m_frames == m_maxFrames) return failure;
    return Failure{parser->diagnostic("the connection broke off in the middle of a frame")};
}

std::optional<TraceRecorder::Failure> TraceRecorder::takeRecords(TraceParser& parser)
{
    while (m_frames < m_maxFrames) {
        Result<std::optional<TraceRecord>> record = parser.next();
        for (Diagnostic& warning : parser.takeWarnings()) m_warnings.push_back(std::move(warning));
        if (!record) return Failure{record.error()};
        if (!*record) break;
        if (auto* header = std::get_if<TraceHeader>(&**record)) {
            m_header = std::move(*header);
            m_hasSeenGame = true;
        } else if (std::optional<Failure> failure = store(**record, parser)) {
            return failure;
        }
    }
    return std::nullopt;
}

std::optional<TraceRecorder::Failure> TraceRecorder::store(const TraceRecord& record, const TraceParser& parser)
{
    // Some limits are checked only when the frame is built. A record past one would make the rest of the file
    // unreadable.
    try {
        m_last = m_maker.make(std::get<TraceFrame>(record), m_last.get(), m_header ? &*m_header : nullptr);
    } catch (const InputError& error) {
        return Failure{parser.diagnostic(error.diagnostic().cause)};
    }
    const std::string bytes = (m_header ? writeRecord(*m_header, m_form) : std::string()) + writeRecord(record, m_form);
    m_header.reset();
    m_bytes += bytes.size();
    if (m_bytes > m_maxBytes)
        return Failure{{.cause = "the capture has reached its limit of " + grouped(m_maxBytes >> 20U) + " MB"}, true};
    if (std::optional<Diagnostic> error = append(bytes)) return Failure{std::move(*error), true};
    ++m_frames;
    m_dropped += m_last->game->droppedBefore;
    return std::nullopt;
}

std::optional<Diagnostic> TraceRecorder::append(std::string_view bytes)
{
    if (!m_file.is_open() && m_createFile) {
        if (std::optional<Diagnostic> error = m_createFile(std::exchange(bytes, {}))) return error;
    }
    if (!m_file.is_open()) m_file.open(m_path, std::ios::binary | (m_createFile ? std::ios::app : std::ios::trunc));
    if (m_file.write(bytes.data(), std::ssize(bytes)).flush()) return std::nullopt;
    return Diagnostic{m_path.string(), {}, "cannot be written: " + std::generic_category().message(errno)};
}

}  // namespace broadscope
