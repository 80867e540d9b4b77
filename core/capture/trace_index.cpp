#include "core/capture/trace_index.h"

#include "core/frame/frame.h"
#include "core/history/history.h"

namespace broadscope {
namespace {

/// The least work between bookmarks, in bytes of the file. Reading that far takes a few milliseconds.
constexpr std::uint64_t closestMarks = std::uint64_t{256} << 10U;

/// An object that is kept takes no room in the file, but copying it takes about as long as reading this many bytes.
constexpr std::uint64_t workOfAKeptObject = 8;

}  // namespace

TraceIndex::TraceIndex(const std::filesystem::path& path, RecordFile::Kind kind, std::size_t budget)
    : m_scanner(RecordFile(path, kind), m_maker), m_seeker(RecordFile(path, kind), m_maker), m_budget(budget),
      m_spacing(closestMarks)
{}

Result<FramePtr> TraceIndex::scan()
{
    Result<FramePtr> frame = m_scanner.next();
    if (!frame || !*frame) return frame;
    const std::uint64_t offset = m_scanner.bookmark().after.offset;
    m_workSinceMark += offset - std::exchange(m_scannedTo, offset) +
                       ((*frame)->engine ? workOfAKeptObject * (*frame)->objects.size() : 0);
    if (m_marks.empty() || m_workSinceMark >= m_spacing) {
        m_workInAll += std::exchange(m_workSinceMark, 0);
        m_marks.push_back(m_scanner.bookmark());
        m_markBytes += wholeSizeOf(**frame);
        keepToBudget();
    }
    return frame;
}

Result<FramePtr> TraceIndex::at(FrameNumber number, const Progress& progress)
{
    if (number >= last()->number) return last();
    if (number <= first()->number) return first();
    if (const std::optional<Diagnostic> error = readTo(number + 1, progress)) return *error;
    return *(std::ranges::upper_bound(m_recent, number, {}, &Frame::number) - 1);
}

Result<FramePtr> TraceIndex::after(FrameNumber number, const Progress& progress)
{
    if (number + 1 >= last()->number) return last();
    if (const std::optional<Diagnostic> error = readTo(number + 1, progress)) return *error;
    const auto next = std::ranges::upper_bound(m_recent, number, {}, &Frame::number);
    return next != m_recent.end() ? *next : m_recent.back();
}

void TraceIndex::setBudget(std::size_t budget)
{
    m_budget = budget;
    keepToBudget();
}

std::optional<Diagnostic> TraceIndex::readTo(FrameNumber number, const Progress& progress)
{
    const auto numberOf = [](const TraceReader::Bookmark& mark) { return mark.frame->number; };
    const TraceReader::Bookmark& mark =
        *(std::ranges::lower_bound(m_marks.begin() + 1, m_marks.end(), number, {}, numberOf) - 1);
    if (m_recent.empty() || m_recent.front()->number >= number || m_recent.back()->number < numberOf(mark)) {
        m_seeker.resumeAt(mark);
        m_recent = {mark.frame};
        m_recentBytes = wholeSizeOf(*mark.frame);
    }
    const FrameNumber start = m_recent.back()->number;
    while (m_recent.back()->number < number) {
        if (!progress(static_cast<double>(m_recent.back()->number - start) / static_cast<double>(number - start)))
            break;
        const Result<FramePtr> frame = m_seeker.next();
        if (!frame || !*frame) {
            m_recent.clear();
            m_recentBytes = 0;
            return Diagnostic{.cause = "the trace has changed on disk since it was opened, so open it again"};
        }
        m_recent.push_back(*frame);
        m_recentBytes += wholeSizeOf(**frame);
        keepToBudget();
    }
    return std::nullopt;
}

/// Drops frames until the budget is met. Half of it is for bookmarks, and an eighth for recent frames. The rest is left
/// for ids and the timeline.
void TraceIndex::keepToBudget()
{
    for (; m_recent.size() > 2 && m_recentBytes > m_budget / 8; m_recent.pop_front())
        m_recentBytes -= wholeSizeOf(*m_recent.front());
    while (m_marks.size() > 1 && m_markBytes > m_budget / 2) {
        m_spacing = 2 * m_workInAll / m_marks.size();
        std::vector<TraceReader::Bookmark> kept;
        m_markBytes = 0;
        for (std::size_t index = 0; index < m_marks.size(); index += 2)
            m_markBytes += wholeSizeOf(*kept.emplace_back(std::move(m_marks[index])).frame);
        m_marks = std::move(kept);
    }
}

}  // namespace broadscope
