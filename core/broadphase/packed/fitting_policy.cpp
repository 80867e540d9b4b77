#include "core/broadphase/packed/fitting_policy.h"

#include "core/broadphase/packed/scene_sample.h"

namespace broadscope::packed {
namespace {

// What each object costs, as measured against sorting and sweeping its plain box.
constexpr double costOfFitting = 2.8;
constexpr double costWhileKept = 0.3;
constexpr double costWhileLoose = 6;

/// Returns for how many frames a fat box should last. Longer ones are fitted less often, but their candidates grow with
/// the square of their length. `growth` is how many of its own sides a box grows by for each frame.
float bestFramesFor(float growth, float pairsPerObject)
{
    // In the same unit as above.
    constexpr float costOfSorting = 1;
    constexpr float costOfFindingACandidate = 0.8F;
    constexpr float costOfTestingOne = 0.08F;
    const auto costFor = [&](float frames) {
        const float candidates = pairsPerObject * (1 + growth * frames) * (1 + growth * frames);
        return (costOfSorting + costOfFindingACandidate * candidates) / frames + costOfTestingOne * candidates;
    };
    // Past these, too many objects turn away before the end, and the frame that fits them takes too long.
    constexpr float mostFrames = 24;
    constexpr float mostGrowth = 2.5F;
    constexpr float worthwhile = 0.99F;
    float frames = 1;
    while (frames < mostFrames && growth * (frames + 1) <= mostGrowth &&
           costFor(frames + 1) < worthwhile * costFor(frames))
        ++frames;
    return frames;
}

}  // namespace

std::optional<Fitting> FittingPolicy::proposeFor(const Scene& scene, std::span<const Slot> slots, Count pairsBefore)
{
    // A fat box would have to be cut at the seams, and with few objects there is nothing to save.
    constexpr std::size_t fewestObjects = 256;
    if (scene.space.wraps() || slots.size() < fewestObjects) return std::nullopt;
    if (m_pauseLeft > 0 && m_pauseLeft-- > 0) return std::nullopt;

    const SceneSample sample(scene, slots);
    const float side = sample.middleSide();
    const float speed = sample.middleSpeed();
    if (speed == 0 || side == 0) return std::nullopt;
    constexpr float fewestFrames = 4;
    m_frames = bestFramesFor(speed * (1 + 2 * m_slack) / side,
                             static_cast<float>(pairsBefore) / static_cast<float>(slots.size()));
    if (m_frames >= fewestFrames) return Fitting{m_frames, m_slack, side};
    noteFailure();
    return std::nullopt;
}

void FittingPolicy::noteFitted(std::size_t fitted)
{
    m_fitted = static_cast<double>(fitted);
    m_cost = costOfFitting * m_fitted;
    m_searches = 1;
}

void FittingPolicy::noteFailure()
{
    constexpr int shortestPause = 15;
    constexpr int longestPause = 480;
    m_pauseLeft = m_pause = std::clamp(2 * m_pause, shortestPause, longestPause);
    m_slack = std::max(leastSlack, m_slack / 2);
}

bool FittingPolicy::goesOnWith(std::size_t loose)
{
    // The mean cost of a search is least if it stops just before one that would cost more than the mean.
    const double costNow = costWhileLoose * static_cast<double>(loose);
    if (costNow * m_searches <= m_cost) {
        m_cost += costNow;
        ++m_searches;
        return true;
    }
    const bool endedEarly = 4 * static_cast<float>(m_searches) < 3 * m_frames;
    m_slack = std::clamp(m_slack * (endedEarly ? 2 : 0.9F), leastSlack, 1.0F);
    const bool paid = m_cost < (1 - costWhileKept) * m_fitted * m_searches;
    if (paid) m_pause = 0;
    if (!paid) noteFailure();
    return false;
}

}  // namespace broadscope::packed
