#include "core/history/run_summary.h"

#include "core/frame/frame.h"

#include <utility>

namespace broadscope {

RunSummary::Sample RunSummary::Sample::of(const Frame& frame)
{
    const WorkCounts& counts = frame.counts;
    const auto asked = static_cast<float>(counts.pclHits + counts.pclRebuilds);
    return {static_cast<float>(counts.pclRebuilds),
            asked > 0 ? 100 * static_cast<float>(counts.pclHits) / asked : 0,
            static_cast<float>(counts.overlapTests),
            static_cast<float>(frame.pairs.size()),
            static_cast<float>(valueOf(Counter::LiveBullets, frame)),
            frame.phaseTimes,
            static_cast<float>(counts.active)};
}

void RunSummary::Sample::raiseTo(const Sample& other)
{
    for (const auto figure :
         {&Sample::rebuilds, &Sample::hitRate, &Sample::tests, &Sample::pairs, &Sample::liveBullets, &Sample::objects})
        this->*figure = std::max(this->*figure, other.*figure);
    for (std::size_t phase = 0; phase < times.size(); ++phase)
        times[phase] = std::max(times[phase], other.times[phase]);
    hasErrors = hasErrors || other.hasErrors;
}

std::vector<Finding> RunSummary::add(const Frame& frame, std::optional<std::vector<Finding>> seen)
{
    if (!empty() && frame.number <= range().last) forgetFrom(frame.number);
    if (empty()) m_first = frame.number;
    addSample(frame);
    if (frame.holds.gameDetails) addGame(frame);
    addLives(frame);
    if (frame.holds.gameDetails && seen) {
        m_patterns.add(frame, *seen);
        m_samples.back().hasErrors |= std::ranges::any_of(*seen, [](const Finding& finding) {
            return finding.isError() && finding.excusedByTypes.empty() &&
                   findingInfo(finding.kind).framesToConfirm == 1;
        });
    }
    m_log.settle(frame);
    if (seen) return m_log.add(std::move(*seen));
    addUnchecked({frame.number, frame.number});
    return {};
}

void RunSummary::addAwaitingAudit(const Frame& frame)
{
    add(frame, std::vector<Finding>());
    if (!m_awaitingFrom) m_awaitingFrom = frame.number;
}

std::vector<Finding> RunSummary::addLateFindings(std::vector<Finding> seen)
{
    if (++m_awaitingFrom.value() > m_last) m_awaitingFrom.reset();
    return m_log.add(std::move(seen));
}

void RunSummary::stopAwaitingAudit()
{
    if (const std::optional<FrameRange> frames = awaitingAudit()) addUnchecked(*frames);
    m_awaitingFrom.reset();
}

void RunSummary::addUnchecked(FrameRange frames)
{
    if (m_unchecked.empty() || m_unchecked.back().last + 1 != frames.first) m_unchecked.push_back(frames);
    m_unchecked.back().last = frames.last;
}

void RunSummary::forgetBefore(FrameNumber first)
{
    if (first <= m_first) return;
    for (; m_first < first && !empty(); ++m_first) m_samples.pop_front();
    for (auto& entry : m_lanes) {
        std::erase_if(entry.second.lives, [first](const Life& life) { return life.died && *life.died < first; });
    }
}

const std::deque<RunSummary::Life>& RunSummary::livesOf(Key weapon) const
{
    const auto found = m_lanes.find(weapon);
    return found != m_lanes.end() ? found->second.lives : m_noLives;
}

RunSummary::Life* RunSummary::Lanes::find(std::uint32_t shot)
{
    const auto found = std::ranges::lower_bound(lives, std::pair(true, shot), {}, [this](const Life& life) {
        return std::pair(life.born >= runBegan, life.bullet.shot);
    });
    return found != lives.end() && found->bullet.shot == shot ? &*found : nullptr;
}

void RunSummary::Lanes::end(std::uint32_t shot, FrameNumber frame, bool untold)
{
    Life* life = find(shot);
    if (life == nullptr || life->died) return;
    life->died = frame;
    life->untold = untold;
}

void RunSummary::forgetFrom(FrameNumber number)
{
    m_samples.resize(static_cast<std::size_t>(std::max<FrameNumber>(0, number - m_first)));
    m_log.forgetFrom(number);
    if (m_awaitingFrom >= number) m_awaitingFrom.reset();
    std::erase_if(m_unchecked, [number](const FrameRange& range) { return range.first >= number; });
    if (!m_unchecked.empty()) m_unchecked.back().last = std::min(m_unchecked.back().last, number - 1);
    for (auto& entry : m_lanes) {
        Lanes& lanes = entry.second;
        while (!lanes.lives.empty() && lanes.lives.back().born >= number) lanes.lives.pop_back();
        lanes.shotInPlace.clear();
        for (Life& life : lanes.lives) {
            if (life.died >= number) life = {life.bullet, life.place, life.born};
            if (!life.died) lanes.shotInPlace[life.place] = life.bullet.shot;
        }
    }
}

/// Adds the frame's figures. A trace has no limit to its length, and never drops its oldest frames, so its samples are
/// thinned as it grows.
void RunSummary::addSample(const Frame& frame)
{
    constexpr FrameNumber mostSamples = 65'536;
    for (; frame.holds.gameDetails && (frame.number - m_first) / m_stride >= mostSamples; m_stride *= 2) {
        std::deque<Sample> halved((m_samples.size() + 1) / 2);
        for (std::size_t index = 0; index < m_samples.size(); ++index) halved[index / 2].raiseTo(m_samples[index]);
        m_samples = std::move(halved);
    }
    m_last = frame.number;
    m_samples.resize(static_cast<std::size_t>((m_last - m_first) / m_stride + 1));
    m_samples.back().raiseTo(Sample::of(frame));
}

void RunSummary::addGame(const Frame& frame)
{
    constexpr std::size_t mostListed = 5'000;
    constexpr std::size_t longestNote = 1'000;
    constexpr std::size_t mostLives = 50'000;
    const GameSnapshot& game = *frame.game;
    m_contents.add(frame);
    if (frame.engine) {
        m_events.add(frame);
        m_tracks.add(frame);
    }
    m_framesDropped += game.droppedBefore;
    if (game.droppedBefore > 0 && m_gaps.size() < mostListed)
        m_gaps.push_back({frame.number - game.droppedBefore, frame.number - 1});
    for (const std::string& note : game.notes) {
        if (m_notes.size() < mostListed) m_notes.push_back({frame.number, note.substr(0, longestNote)});
    }
    for (auto& entry : m_lanes) {
        Lanes& lanes = entry.second;
        while (lanes.lives.size() > mostLives / m_lanes.size()) lanes.lives.pop_front();
        if (!game.restarted && game.droppedBefore == 0) continue;
        for (const auto& held : std::exchange(lanes.shotInPlace, {}))
            lanes.end(held.second, frame.number - game.droppedBefore - 1, true);
        if (game.restarted) lanes.runBegan = frame.number;
    }
}

void RunSummary::addLives(const Frame& frame)
{
    for (const PoolSnapshot& pool : frame.pools) {
        Lanes& lanes = m_lanes[pool.weapon];
        for (const PoolSnapshot::Spawn& spawn : pool.spawns)
            lanes.lives.push_back(
                {.bullet = spawn.bullet, .place = spawn.place, .born = frame.number, .object = spawn.object});
        for (const PoolSnapshot::Despawn& despawn : pool.despawns) {
            Life* life = lanes.find(despawn.bullet.shot);
            if (life == nullptr) continue;
            *life = {life->bullet, life->place, life->born, frame.number, despawn.why, {}, life->object};
            for (const Slot slot : despawn.contacts) {
                if (frame.objects[slot].exists) life->contacts.push_back(frame.objects[slot].identity);
            }
        }
        // A bullet can also just vanish: when its slot is given away twice, or its pool is made anew.
        const auto endIfLive = [&](std::uint32_t shot) { lanes.end(shot, frame.number, false); };
        for (const PoolSnapshot::Spawn& spawn : pool.spawns)
            endIfLive(std::exchange(lanes.shotInPlace[spawn.place], spawn.bullet.shot));
        std::erase_if(lanes.shotInPlace, [&](const auto& held) {
            const bool there = held.first < pool.places.size() && pool.places[held.first].live &&
                               pool.places[held.first].bullet.shot == held.second;
            if (!there) endIfLive(held.second);
            return !there;
        });
    }
}

}  // namespace broadscope
