#include "core/sources/trace_source.h"

#include "core/capture/trace_index.h"
#include "core/capture/trace_recorder.h"
#include "core/frame/frame.h"

namespace broadscope {
namespace {

class TraceStream final : public FrameStream {
public:
    explicit TraceStream(TraceReader& reader) : m_reader(reader) {}

    [[nodiscard]] SourceInfo info() const override { return traceFileInfo; }
    Result<FramePtr> next(const Inputs& /*inputs*/) override { return m_reader.next(); }
    [[nodiscard]] std::optional<double> fractionRead() const override { return m_reader.progress(); }
    [[nodiscard]] std::vector<Diagnostic> takeWarnings() override { return m_reader.takeWarnings(); }

private:
    TraceReader& m_reader;
};

class TraceFileSource : public FrameSource {
public:
    TraceFileSource(const std::filesystem::path& path, RecordFile::Kind kind, std::size_t budget)
        : m_index(path, kind, budget)
    {}

    [[nodiscard]] SourceInfo info() const override { return traceFileInfo; }

    Result<FramePtr> next(const Inputs& /*inputs*/) override
    {
        Result<FramePtr> frame = m_index.scan();
        m_fractionRead = m_index.scanner().progress();
        return frame;
    }

    [[nodiscard]] std::optional<double> fractionRead() const override { return m_fractionRead; }

    /// The window shows the file's name itself, so these leave it out.
    [[nodiscard]] std::vector<Diagnostic> takeWarnings() override
    {
        std::vector<Diagnostic> warnings = m_index.scanner().takeWarnings();
        for (Diagnostic& warning : warnings) warning.file.clear();
        return warnings;
    }

    [[nodiscard]] FramePtr newest() const override { return m_index.last(); }
    [[nodiscard]] FrameRange held() const override { return {m_index.first()->number, m_index.last()->number}; }
    Result<FramePtr> at(FrameNumber number, const Progress& progress) override { return m_index.at(number, progress); }
    Result<FramePtr> after(FrameNumber number, const Progress& progress) override
    {
        return m_index.after(number, progress);
    }
    [[nodiscard]] std::size_t bytesUsed() const override { return m_index.bytesUsed(); }
    void setBudget(std::size_t bytes) override { m_index.setBudget(bytes); }

private:
    TraceIndex m_index;
    double m_fractionRead = 0;
};

class LiveGameSource final : public TraceFileSource {
public:
    LiveGameSource(const std::filesystem::path& spool, std::size_t budget)
        : TraceFileSource(spool, RecordFile::Kind::Growing, budget), m_recorder(spool, TraceForm::Binary, mostBytes)
    {}

    [[nodiscard]] SourceInfo info() const override { return liveGameInfo; }
    [[nodiscard]] TraceRecorder* recorder() override { return &m_recorder; }

    /// The recorder has already warned of all that the spool's reader would, and with the connection's name.
    [[nodiscard]] std::vector<Diagnostic> takeWarnings() override
    {
        static_cast<void>(TraceFileSource::takeWarnings());
        return m_recorder.takeWarnings();
    }

private:
    /// A capture that has been forgotten must not fill the disk.
    static constexpr std::uint64_t mostBytes = std::uint64_t{8} << 30U;

    TraceRecorder m_recorder;
};

}  // namespace

std::unique_ptr<FrameStream> streamTrace(TraceReader& reader)
{
    return std::make_unique<TraceStream>(reader);
}

std::unique_ptr<FrameSource> openTraceFile(const std::filesystem::path& path, std::size_t budget)
{
    return std::make_unique<TraceFileSource>(path, RecordFile::Kind::Finished, budget);
}

std::unique_ptr<FrameSource> openLiveGame(const std::filesystem::path& spool, std::size_t budget)
{
    return std::make_unique<LiveGameSource>(spool, budget);
}

}  // namespace broadscope
