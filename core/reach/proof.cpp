#include "core/reach/proof.h"

#include "core/reach/local_world.h"

namespace broadscope {
namespace {

class Prover {
public:
    Prover(const StillLevel& level, const MoveGraph& graph)
        : m_graph(graph), m_world(level), m_confirmed(graph.states.size())
    {
        m_confirmed.front() = true;
    }

    /// Plays on from the last state that an earlier route was seen to pass through exactly.
    bool plays(const MoveGraph::Move& last, const StillLevel::Target& target)
    {
        std::vector<MoveGraph::StateId> way;
        MoveGraph::StateId state = last.from;
        for (; !m_confirmed[static_cast<std::size_t>(state)]; state = m_graph[state].arrival.from) way.push_back(state);
        m_world.restore(m_graph[state].snapshot);
        std::ranges::reverse(way);
        for (const MoveGraph::StateId next : way) {
            if (!play(m_graph[next].arrival.press)) return false;
            const PlayerSnapshot now = m_world.snapshot();
            const PlayerSnapshot& planned = m_graph[next].snapshot;
            const bool isOnCourse = length(now.origin - planned.origin) < 0.01F &&
                                    length(now.velocity - planned.velocity) < 0.1F &&
                                    now.state.countdown == planned.state.countdown;
            m_confirmed[static_cast<std::size_t>(next)] = isOnCourse;
        }
        return play(last.press) && m_world.touches(target);
    }

private:
    /// Returns false if the player is sent back.
    bool play(const Press& press)
    {
        for (int frame = 0; frame < press.frames; ++frame) {
            if (m_world.step(press.buttons)) return false;
        }
        return true;
    }

    const MoveGraph& m_graph;
    LocalWorld m_world;
    std::vector<bool> m_confirmed;
};

}  // namespace

std::optional<std::vector<std::optional<Route>>> proveRoutes(const StillLevel& level, const MoveGraph& graph,
                                                             const Progress& progress)
{
    Prover prover(level, graph);
    std::vector<std::optional<Route>> routes(level.targets.size());
    for (std::size_t target = 0; target < routes.size(); ++target) {
        if (progress && !progress(static_cast<double>(target) / static_cast<double>(routes.size())))
            return std::nullopt;
        for (const MoveGraph::Move& touch : graph.touches[target]) {
            if (!routes[target] && prover.plays(touch, level.targets[target])) routes[target] = graph.routeTo(touch);
        }
    }
    return routes;
}

}  // namespace broadscope
