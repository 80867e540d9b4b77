#include "core/broadphase/packed/fat_boxes.h"

#include "core/broadphase/packed/fat_boxes_simd.h"
#include "core/broadphase/packed/scene_sample.h"

#include <limits>

namespace broadscope::packed {
namespace {

/// Every comparison with these bounds is false, so they overlap nothing and contain nothing.
constexpr Bounds nowhere{std::numeric_limits<float>::quiet_NaN(), 0, 0, 0};

/// As `checkFatBoxes`, for a scene in which some objects' paths count.
FatBoxCheck checkFatPaths(std::span<const Entry> fat, const Scene& scene, Bounds* bounds)
{
    const EntryMaker maker(scene);
    FatBoxCheck check;
    for (std::size_t i = 0; i < fat.size(); ++i) {
        const Slot slot = fat[i].tag.slot();
        const Object& object = scene.objects.inSlot(slot);
        Entry now;
        maker.make(slot, object, &now);
        bounds[slot] = now.bounds;
        const bool isSame = object.active && now.tag.id() == fat[i].tag.id() && object.type == fat[i].tag.type();
        check.escaped |= bitIf(!isSame || !fat[i].bounds.contains(now.bounds), i);
        check.allMoved = check.allMoved && object.moved;
    }
    return check;
}

/// Returns an object's fat box, or nothing if it is too fast for one to be of use.
std::optional<Bounds> fatBoxOf(const Object& object, const Bounds& bounds, const Fitting& fitting)
{
    const Vec2 way = (object.box.position() - object.from) * fitting.frames;
    const float stretch = (std::abs(way.x) + std::abs(way.y)) / 2;
    constexpr float longestInSides = 6;
    // The second limit keeps every side of the fat box finite.
    const float side = std::max({fitting.usualSide, object.box.width, object.box.height});
    if (!(stretch <= longestInSides * side) || side > limits::coordinate) return std::nullopt;
    Vec2 margin = Vec2{1, 1} * fitting.slack * (stretch + fitting.usualSide / 4);
    // A turning shape's bounds swell and shrink, up to about their diagonal.
    if (object.turned) margin = margin + (Vec2{1, 1} * length(object.box.size()) - object.box.size()) / 2;
    const Vec2 back{(way.x - std::abs(way.x)) / 2, (way.y - std::abs(way.y)) / 2};
    const Bounds fat{bounds.left + (back.x - margin.x), bounds.top + (back.y - margin.y),
                     bounds.right + (way.x - back.x + margin.x), bounds.bottom + (way.y - back.y + margin.y)};
    return fat;
}

}  // namespace

void FatBoxes::update(const Scene& scene, std::span<const Slot> unsettled, Count pairsBefore, const Tools& tools,
                      WorkCounts& counts)
{
    roomFor(m_bounds, scene.objects.slotCount());
    if (m_inUse && m_matrix == scene.matrix) {
        tools.pool.run(m_listsInUse, [&](std::size_t thread) { check(scene, m_shares[thread]); });
        gatherLoose();
        for (const Slot slot : unsettled.subspan(std::exchange(m_unsettledSeen, unsettled.size()))) {
            m_bounds[slot] = nowhere;
            m_loose.push_back(slot);
        }
        if (m_policy.goesOnWith(m_loose.size() - m_looseFromTheStart)) return;
    }
    m_inUse = false;
    const std::optional<Fitting> fitting = m_policy.proposeFor(scene, unsettled, pairsBefore);
    if (!fitting) return;
    m_inUse = fit(scene, unsettled, *fitting, tools, counts);
    m_inUse ? m_policy.noteFitted(unsettled.size() - m_loose.size()) : m_policy.noteFailure();
}

void FatBoxes::noteStill(const ObjectStore& objects, std::span<const Slot> slots)
{
    roomFor(m_bounds, objects.slotCount());
    for (const Slot slot : slots) m_bounds[slot] = Bounds::of(objects.inSlot(slot).box);
}

std::size_t FatBoxes::candidateCount() const
{
    std::size_t count = 0;
    for (const Share& share : std::span(m_shares).first(m_listsInUse)) count += share.candidateCount;
    return count;
}

void FatBoxes::test(std::size_t list, const Scene& scene, PairCollector& collector) const
{
    const ObjectStore& objects = scene.objects;
    const KeyFormat format = m_format;
    const bool areExact = collector.trustsExact() && EntryMaker(scene).allAreExact();
    const bool allAreCurious =
        !scene.filters.moving || std::ranges::all_of(std::span(m_shares).first(m_listsInUse), &Share::allMoved);
    const std::span candidates(m_shares[list].candidates.data(), m_shares[list].candidateCount);
    const auto isStill = [&](CandidateKey key) {
        return !objects.hasMoved(format.lowerIn(key)) && !objects.hasMoved(format.higherIn(key));
    };
    std::array<CandidateKey, 16 * bitsAtOnce> found;
    CandidateKey* end = found.data();
    for (std::size_t from = 0; from < candidates.size(); from += bitsAtOnce) {
        const std::span some = candidates.subspan(from, std::min(bitsAtOnce, candidates.size() - from));
        forEachBit(overlapsAmong(some, format, m_bounds.data()), [&](std::size_t i) { *end++ = some[i]; });
        if (end + bitsAtOnce <= found.data() + found.size() && from + bitsAtOnce < candidates.size()) continue;

        if (!allAreCurious) end = std::remove_if(found.data(), end, isStill);
        const std::span<const CandidateKey> overlapping(found.data(), std::exchange(end, found.data()));
        if (areExact) {
            collector.addPairs(overlapping, format);
            continue;
        }
        for (const CandidateKey key : overlapping) collector.defer(format.lowerIn(key), format.higherIn(key));
    }
    collector.countComparisons(candidates.size());
}

/// Brings the bounds of one share up to date, and lists the objects that have left their fat boxes.
void FatBoxes::check(const Scene& scene, Share& share)
{
    const bool areExact = EntryMaker(scene).allAreExact();
    share.allMoved = true;
    for (std::size_t from = 0; from < share.fatCount; from += bitsAtOnce) {
        const std::span some(share.fat.data() + from, std::min(bitsAtOnce, share.fatCount - from));
        const FatBoxCheck check = areExact ? checkFatBoxes(some, &scene.objects.inSlot(0), m_bounds.data())
                                           : checkFatPaths(some, scene, m_bounds.data());
        share.allMoved = share.allMoved && check.allMoved;
        forEachBit(check.escaped, [&](std::size_t i) {
            // It stays loose even if it comes back, and so is listed only once.
            if (!std::isnan(some[i].bounds.left)) share.newlyLoose.push_back(some[i].tag.slot());
            m_bounds[some[i].tag.slot()] = some[i].bounds = nowhere;
        });
    }
}

void FatBoxes::gatherLoose()
{
    for (Share& share : std::span(m_shares).first(m_listsInUse)) {
        m_loose.insert(m_loose.end(), share.newlyLoose.begin(), share.newlyLoose.end());
        share.newlyLoose.clear();
    }
}

/// Returns false if the fat boxes turn out to be of no use.
bool FatBoxes::fit(const Scene& scene, std::span<const Slot> slots, const Fitting& fitting, const Tools& tools,
                   WorkCounts& counts)
{
    m_shares.resize(tools.threads.size());
    m_listsInUse = tools.pool.threadsFor(slots.size());
    m_matrix = scene.matrix;
    m_format = KeyFormat(scene.objects.slotCount());
    m_unsettledSeen = slots.size();
    m_loose.clear();
    m_loose.reserve(m_bounds.size());

    // This is in plain boxes. A fat box is about three times as tall.
    constexpr float boxesHigh = 24;
    const RowLayout layout = SceneSample(scene, slots).layout(boxesHigh);
    tools.pool.run(m_listsInUse, [&](std::size_t thread) {
        Share& share = m_shares[thread];
        fitShare(scene, shareOf(slots, thread, m_listsInUse), fitting, share);
        tools.bins[thread].reset(layout);
        for (std::size_t from = 0; from < share.fatCount; from += RowBins::bestBatch)
            tools.bins[thread].deal({share.fat.data() + from, std::min(RowBins::bestBatch, share.fatCount - from)});
    });
    gatherLoose();
    m_looseFromTheStart = m_loose.size();
    const auto tooFast =
        std::ranges::count_if(m_loose, [&](Slot slot) { return scene.canBeInPair(scene.objects.inSlot(slot)); });
    if (8 * static_cast<std::size_t>(tooFast) > slots.size() - m_loose.size()) return false;

    try {
        findCandidates(scene, layout, tools, counts);
    } catch (const TooManyPairs&) {
        return false;
    }
    sortCandidates(tools);
    counts.refiled += slots.size() - m_loose.size();
    return true;
}

void FatBoxes::fitShare(const Scene& scene, std::span<const Slot> slots, const Fitting& fitting, Share& share)
{
    const EntryMaker maker(scene);
    Entry* const first = roomFor(share.fat, slots.size() + bitsAtOnce);
    share.newlyLoose.reserve(share.fat.size());
    Bounds* const bounds = m_bounds.data();
    Entry* next = first;
    bool allMoved = true;
    for (const Slot slot : slots) {
        const Object& object = scene.objects.inSlot(slot);
        std::optional<Bounds> fat;
        if (object.active && scene.canBeInPair(object)) {
            maker.make(slot, object, next);
            fat = fatBoxOf(object, next->bounds, fitting);
        }
        if (!fat) {
            bounds[slot] = nowhere;
            share.newlyLoose.push_back(slot);
            continue;
        }
        bounds[slot] = std::exchange(next->bounds, *fat);
        next++->tag.setInexact();
        allMoved = allMoved && object.moved;
    }
    share.fatCount = static_cast<std::size_t>(next - first);
    share.allMoved = allMoved;
}

/// Sweeps the fat boxes, and looks them up among the still ones. Throws `TooManyPairs` for a crowd so dense that the
/// candidates would take more memory than they are worth.
void FatBoxes::findCandidates(const Scene& scene, const RowLayout& layout, const Tools& tools, WorkCounts& counts)
{
    constexpr std::size_t mostPerObject = 24;
    const std::span bins = tools.bins.first(m_listsInUse);
    m_rows.prepare(layout, bins, SortedRows::Keeping::AllRows);
    tools.pool.run(m_listsInUse, [&](std::size_t thread) {
        ThreadState& own = tools.threads[thread];
        Share& share = m_shares[thread];
        own.collector.beginCandidates(scene, m_format, share.spare, mostPerObject * m_unsettledSeen / m_listsInUse);
        const auto [first, end] = m_rows.shareOf(thread, m_listsInUse);
        for (std::uint32_t bucket = first; bucket < end; ++bucket) {
            m_rows.sortRow(bucket, bins, thread, own.scratch);
            m_rows.sweepRow(bucket, own.collector);
        }
        for (const SortedRows& rows : tools.still)
            rows.probe({share.fat.data(), share.fatCount}, tools.stillNow, own.scratch, own.collector);
    });
    for (const ThreadState& own : tools.threads.first(m_listsInUse)) counts.comparisons += own.collector.comparisons();
}

/// Gives each thread one range of the candidates, in order. Sorted, they are tested with less waiting for memory, and
/// their pairs need no sorting to become events.
void FatBoxes::sortCandidates(const Tools& tools)
{
    const auto foundBy = [&](std::size_t thread) {
        return std::span(m_shares[thread].spare.data(), tools.threads[thread].collector.candidateCount());
    };
    std::size_t total = 0;
    std::array<CandidateKey, 8 * limits::threads> sample{};
    for (std::size_t thread = 0; thread < m_listsInUse; ++thread) total += foundBy(thread).size();
    for (std::size_t i = 0; i < sample.size() && m_listsInUse > 1; ++i) {
        const std::span found = foundBy(i % m_listsInUse);
        sample[i] = found.empty() ? 0 : found[i * found.size() / sample.size()];
    }
    std::ranges::sort(sample);
    const auto startOf = [&](std::size_t list) {
        if (list == m_listsInUse) return std::numeric_limits<CandidateKey>::max();
        return list == 0 ? 0 : sample[list * sample.size() / m_listsInUse];
    };

    tools.pool.run(m_listsInUse, [&](std::size_t list) {
        Share& share = m_shares[list];
        share.candidateCount = total;
        if (m_listsInUse == 1) return share.candidates.swap(share.spare);
        CandidateKey* const first = roomFor(share.candidates, total + 1);
        CandidateKey* next = first;
        const CandidateKey start = startOf(list);
        const CandidateKey length = startOf(list + 1) - start;
        for (std::size_t thread = 0; thread < m_listsInUse; ++thread) {
            for (const CandidateKey key : foundBy(thread)) {
                *next = key;
                next += key - start < length ? 1 : 0;
            }
        }
        share.candidateCount = static_cast<std::size_t>(next - first);
    });
    tools.pool.run(m_listsInUse, [&](std::size_t list) {
        Share& share = m_shares[list];
        // Half as much again, since the number of candidates varies from one fitting to the next.
        if (share.spare.size() <= share.candidateCount) roomFor(share.spare, share.candidateCount * 3 / 2);
        sortKeys(share.candidates, share.spare, share.candidateCount, m_format);
        roomFor(share.candidates, share.candidateCount + bitsAtOnce);
    });
}

}  // namespace broadscope::packed
