#pragma once

#include "core/base/progress.h"
#include "core/capture/trace_reader.h"

#include <deque>

namespace broadscope {

/// Any frame of a trace of any length, under a memory budget. The file is the history: it keeps a frame here and there
/// as it scans, and reads on from the nearest. When the budget is spent it keeps them further apart.
class TraceIndex {
public:
    TraceIndex(const std::filesystem::path& path, RecordFile::Kind kind, std::size_t budget);

    /// The next frame that has not been seen yet, as `TraceReader::next` gives it.
    Result<FramePtr> scan();
    [[nodiscard]] TraceReader& scanner() { return m_scanner; }

    /// Null before any is scanned.
    [[nodiscard]] FramePtr first() const { return m_marks.empty() ? nullptr : m_marks.front().frame; }
    [[nodiscard]] const FramePtr& last() const { return m_scanner.bookmark().frame; }

    /// Of the frames scanned, the last that is not after `number`, or else the first. There must be one. If cancelled,
    /// the one that it had got to.
    Result<FramePtr> at(FrameNumber number, const Progress& progress);
    /// The next after a frame, or the last.
    Result<FramePtr> after(FrameNumber number, const Progress& progress);

    [[nodiscard]] std::size_t bytesUsed() const { return m_markBytes + m_recentBytes; }
    void setBudget(std::size_t budget);

private:
    /// Reads until the recent frames reach `number`, and hold the one before it.
    std::optional<Diagnostic> readTo(FrameNumber number, const Progress& progress);
    void keepToBudget();

    std::shared_ptr<FrameMaker> m_maker = std::make_shared<FrameMaker>();
    TraceReader m_scanner;
    TraceReader m_seeker;
    std::size_t m_budget;
    std::vector<TraceReader::Bookmark> m_marks;
    std::uint64_t m_spacing;  ///< In bytes of the file.
    std::size_t m_markBytes = 0;
    std::deque<FramePtr> m_recent;  ///< One after another, up to where the seeker stands.
    std::size_t m_recentBytes = 0;
};

}  // namespace broadscope
