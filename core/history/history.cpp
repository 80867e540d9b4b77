#include "core/history/history.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "core/history/frame_packing.h"
#include "core/inspectors/inspector.h"

namespace broadscope {
namespace {

constexpr FrameNumber keyframeEvery = 30;
constexpr std::size_t mostRecentFrames = 120;

/// The memory that the timeline and the pool lanes keep for each frame. It is counted here, so that one budget covers
/// all.
constexpr std::size_t bytesForPlots = 96;
constexpr std::size_t bytesForALife = 128;
constexpr std::size_t bytesForAFuture = 128;

template <typename T>
std::size_t bytesIn(const std::vector<T>& items)
{
    return items.capacity() * sizeof(T);
}

constexpr std::size_t mostBeingPacked = 3;

std::size_t contextSizeOf(const Frame& frame, const FrameContext* before)
{
    std::size_t bytes = sizeof(FrameContext);
    if (before == nullptr || before->setup != frame.setup)
        bytes += sizeof(Setup) + bytesIn(frame.setup->script) + bytesIn(frame.setup->types);
    if (before == nullptr || before->names != frame.names) bytes += frame.objects.size() * sizeof(std::string);
    if (before == nullptr || before->shapes != frame.shapes) bytes += bytesIn(frame.shapes->trueShapes);
    return bytes;
}

}  // namespace

std::size_t wholeSizeOf(const Frame& frame)
{
    constexpr std::size_t smallList = 48;
    std::size_t bytes = sizeof(Frame) + bytesIn(frame.objects) + bytesIn(frame.pairs) + bytesIn(frame.ended) +
                        bytesIn(frame.poses) + bytesIn(frame.rejected) + bytesIn(frame.tallies) +
                        bytesIn(frame.cellTests) + bytesIn(frame.bodies) + frame.bodies.size() * smallList;
    for (const PoolSnapshot& pool : frame.pools) bytes += bytesIn(pool.places);
    if (frame.grid)
        bytes += bytesIn(frame.grid->nodes) + frame.grid->nodes.size() * smallList + bytesIn(frame.grid->dirty);
    if (const auto strategy = frame.snapshot.strategy()) bytes += inspectorOf(*strategy).sizeOf(frame.snapshot);
    bytes += bytesIn(frame.rules->objects) + bytesIn(frame.rules->ignored) + bytesIn(frame.pushes);
    if (frame.engine) bytes += frame.engine->bytesHeld();
    if (frame.game) {
        // A game's frame may have the newest ids to itself, and keeps its PCLs in full.
        constexpr std::size_t ownNames = 8'000;
        constexpr std::size_t message = 100;
        bytes += ownNames + bytesIn(frame.game->flaws) + frame.game->flaws.size() * message +
                 (frame.counts.pclHits + frame.counts.pclRebuilds) * 2 * smallList;
    }
    return bytes + (frame.queries ? bytesIn(frame.queries->entries) : 0);
}

FramePtr StoredFrame::unpack(const FramePtr& before) const
{
    auto frame = std::make_shared<Frame>();
    static_cast<FrameContext&>(*frame) = *context;
    unpackFrame(packed.get(), isKey ? *std::make_shared<const Frame>() : *before, *frame);
    return frame;
}

void History::add(FramePtr frame)
{
    dropFrom(frame->number);
    if (!m_entries.empty() && frame->number != last() + 1) dropFrom(m_first);
    if (m_entries.empty()) m_first = frame->number;

    Entry added;
    added.isKey = m_entries.empty() || frame->number % keyframeEvery == 0;
    const auto pack = [frame, base = added.isKey ? std::make_shared<const Frame>() : at(last())] {
        return packFrame(*frame, *base);
    };
    const bool isLarge = frame->objects.size() >= fewestObjectsForAThread;
    if (isLarge) {
        added.packed = m_packer->post(pack);
    } else {
        std::promise<std::vector<std::byte>> packed;
        packed.set_value(pack());
        added.packed = packed.get_future();
    }
    added.bytes = sizeof(Entry) + bytesForAFuture + bytesForPlots;
    for (const PoolSnapshot& pool : frame->pools) added.bytes += pool.spawns.size() * bytesForALife;
    if (!m_entries.empty()) added.context = m_entries.back().context;
    if (!added.context || *added.context != static_cast<const FrameContext&>(*frame)) {
        added.bytes += contextSizeOf(*frame, added.context.get());
        added.context = std::make_shared<const FrameContext>(*frame);
    }
    m_packedBytes += added.bytes;
    m_entries.push_back(std::move(added));
    m_recentBytes += wholeSizeOf(*frame);
    m_recent.push_back(std::move(frame));
    ++m_uncounted;
    countPacked(isLarge ? mostBeingPacked : 0);
    keepToBudget();
}

FramePtr History::at(FrameNumber number)
{
    if (!m_recent.empty() && number >= m_recent.front()->number)
        return m_recent.at(static_cast<std::size_t>(number - m_recent.front()->number));
    FrameNumber next = number;
    while (!entry(next).isKey) --next;
    if (m_lastUnpacked && m_lastUnpacked->number >= next && m_lastUnpacked->number <= number)
        next = m_lastUnpacked->number + 1;
    for (; next <= number; ++next) m_lastUnpacked = entry(next).unpack(m_lastUnpacked);
    return m_lastUnpacked;
}

void History::setBudget(std::size_t budget)
{
    m_budget = budget;
    keepToBudget();
}

void History::dropFrom(FrameNumber number)
{
    for (; !m_entries.empty() && last() >= number; m_entries.pop_back()) {
        m_packedBytes -= m_entries.back().bytes;
        if (m_uncounted > 0) --m_uncounted;
    }
    for (; !m_recent.empty() && m_recent.back()->number >= number; m_recent.pop_back())
        m_recentBytes -= wholeSizeOf(*m_recent.back());
    if (m_lastUnpacked && m_lastUnpacked->number >= number) m_lastUnpacked.reset();
}

void History::countPacked(std::size_t mostLeft)
{
    for (; m_uncounted > 0; --m_uncounted) {
        Entry& oldest = m_entries[m_entries.size() - m_uncounted];
        if (m_uncounted <= mostLeft && !isReady(oldest.packed)) return;
        oldest.bytes += oldest.packed.get().size();
        m_packedBytes += oldest.packed.get().size();
    }
}

void History::keepToBudget()
{
    const auto dropOldestRecent = [this] {
        m_recentBytes -= wholeSizeOf(*m_recent.front());
        m_recent.pop_front();
    };
    // Two stay whatever they cost: an edit to the last frame is packed against the one before.
    while (m_recent.size() > 2 && (m_recent.size() > mostRecentFrames || m_recentBytes > m_budget / 8))
        dropOldestRecent();
    // A keyframe goes together with the differences that need it.
    while (bytesUsed() > m_budget) {
        FrameNumber nextKey = m_first + 1;
        while (nextKey <= last() && !entry(nextKey).isKey) ++nextKey;
        if (nextKey > last()) break;
        for (; m_first < nextKey; ++m_first, m_entries.pop_front()) m_packedBytes -= m_entries.front().bytes;
        m_uncounted = std::min(m_uncounted, m_entries.size());
    }
    while (!m_recent.empty() && m_recent.front()->number < m_first) dropOldestRecent();
}

}  // namespace broadscope
