#pragma once

#include "core/base/progress.h"
#include "core/capture/trace_reader.h"

#include <deque>

namespace broadscope {

/// Gives random access to a trace of any length within a memory budget. It keeps bookmarks while it scans the file, and
/// seeks by reading on from the nearest one. When the budget is used up, it spaces the bookmarks further apart.
class TraceIndex {
public:
    TraceIndex(const std::filesystem::path& path, RecordFile::Kind kind, std::size_t budget);

    /// Reads the next frame that has not been scanned yet. Returns null at the end of the file.
    Result<FramePtr> scan();
    [[nodiscard]] TraceReader& scanner() { return m_scanner; }

    /// Returns the first frame, or null if none has been scanned.
    [[nodiscard]] FramePtr first() const { return m_marks.empty() ? nullptr : m_marks.front().frame; }
    [[nodiscard]] const FramePtr& last() const { return m_scanner.bookmark().frame; }

    /// Returns the last scanned frame at or before `number`, or the first frame if there is none. At least one frame
    /// must have been scanned. If cancelled, it returns the frame that it had reached.
    Result<FramePtr> at(FrameNumber number, const Progress& progress);
    /// Returns the first scanned frame after `number`, or the last frame if there is none.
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
    std::uint64_t m_spacing;  ///< The work of reading from one bookmark to the next, in bytes of the file.
    std::uint64_t m_scannedTo = 0;
    std::uint64_t m_workSinceMark = 0;
    std::uint64_t m_workInAll = 0;
    std::size_t m_markBytes = 0;
    std::deque<FramePtr> m_recent;  ///< Consecutive frames, ending at the position of `m_seeker`.
    std::size_t m_recentBytes = 0;
};

}  // namespace broadscope
