#include "core/reach/reach.h"

#include "core/base/text.h"
#include "core/reach/dead_ends.h"
#include "core/reach/entrances.h"
#include "core/reach/explorer.h"
#include "core/reach/layout_hints.h"
#include "core/reach/proof.h"
#include "core/reach/shortfall.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

/// Returns a function that reports one stage of the work as a part of the whole.
Progress stageOf(const Progress& whole, double from, double to)
{
    return whole ? [=](double done) { return whole(from + (to - from) * done); } : Progress();
}

ReachArea areaOf(const StillLevel& level, const MoveGraph& graph, const std::vector<bool>& trapped)
{
    constexpr float mostCells = 4e6F;
    constexpr float longestRow = 16'384;
    Box extent = graph.states.front().box;
    for (const MoveGraph::State& state : graph.states) extent = united(extent, state.box);
    const Box& player = level.player.box;
    extent = extent.grownBy(std::min(player.width, player.height) / 2);
    ReachArea area{extent.position(), std::max({std::min(player.width, player.height) / 4, 1.0F,
                                                std::sqrt(extent.width * extent.height / mostCells),
                                                std::max(extent.width, extent.height) / longestRow})};
    area.columns = static_cast<std::size_t>(extent.width / area.side) + 1;
    area.rows = static_cast<std::size_t>(extent.height / area.side) + 1;
    area.cells.resize(area.columns * area.rows);
    const auto mark = [&](const Box& box, ReachArea::Cell cell) {
        const Box wide = Box::around(box.centre(), {std::max(box.width, area.side), std::max(box.height, area.side)});
        area.forEachCellIn(wide, [&](std::size_t index) { area.cells[index] = std::max(area.cells[index], cell); });
    };
    for (std::size_t state = 0; state < graph.states.size(); ++state)
        mark(graph.states[state].box, trapped[state] ? ReachArea::Cell::Trapped : ReachArea::Cell::Reached);
    // A fast fall passes more than the player's height in one move.
    for (const auto& [from, to] : graph.edges) {
        const Vec2 way = graph[to].box.position() - graph[from].box.position();
        if (way.y > player.height && way.y < level.squareSide && std::abs(way.x) <= player.width)
            mark(united(graph[from].box, graph[to].box.movedBy({-way.x, 0})), ReachArea::Cell::Reached);
    }
    return area;
}

std::string describePlayer(const StillLevel& level)
{
    const Behaviour& behaviour = level.player.behaviour;
    std::string text =
        fmt::format("The player {} is {} by {} px and moves at {} px a second", inQuotes(level.player.id),
                    roughly(level.player.box.width), roughly(level.player.box.height), roughly(behaviour.speed));
    if (level.isPlatformer()) text += ". It jumps " + roughly(behaviour.jump) + " px high";
    if (level.isPlatformer() && behaviour.tuning.extraJumps > 0)
        text += ", with " + counted(behaviour.tuning.extraJumps, "extra jump");
    return text + ". The results hold for your game only if its player does the same.";
}

/// Searches with less and less that is certain, until it is known which warnings hold. Each stage returns false if it
/// is cancelled.
class ReachSearch {
public:
    ReachSearch(const Level& level, const Progress& progress, std::optional<Key> alsoSought)
        : m_level(level), m_progress(progress), m_alsoSought(alsoSought),
          m_certain(level, StillLevel::Movers::Hinder, alsoSought), m_reach{.stilling = m_certain.stilling}
    {}

    std::optional<Reach> run()
    {
        if (!searchAndProve() || !searchWithHelp() || !searchFromEntrances() || !explainTheRest()) return std::nullopt;
        if (startIsAGuess()) m_trapped.assign(m_trapped.size(), false);
        for (const std::vector<ReachFinding>& more : {findTraps(m_graph, m_trapped), findFalls(m_certain, m_graph)})
            m_reach.findings.insert(m_reach.findings.end(), more.begin(), more.end());
        m_reach.area = areaOf(m_certain, m_graph, m_trapped);
        m_reach.hints = findLayoutHints(m_certain, m_reach.area);
        addNotes();
        return std::move(m_reach);
    }

private:
    [[nodiscard]] bool startIsAGuess() const { return m_certain.player.guessed == Guessed::Start; }

    bool searchAndProve()
    {
        const double half = m_certain.hasHelpers ? 0.5 : 1;
        std::optional<MoveGraph> graph =
            explore(m_certain, stageOf(m_progress, 0, 0.9 * half), static_cast<std::size_t>(mostFramesExplored * half));
        if (!graph) return false;
        m_graph = std::move(*graph);
        auto routes = proveRoutes(m_certain, m_graph, stageOf(m_progress, 0.9 * half, half));
        if (!routes) return false;
        m_isComplete = m_graph.isComplete;
        m_trapped = trappedStates(m_certain, m_graph);
        for (std::size_t target = 0; target < routes->size(); ++target) {
            std::optional<Route>& route = (*routes)[target];
            if (route) m_reach.reached.push_back({m_certain.targets[target].object.key, std::move(*route)});
            if (!route) m_missed.push_back(target);
        }
        excuse([&](std::size_t target) {
            return !m_isComplete || startIsAGuess() || !m_graph.touches[target].empty() ||
                   m_level.find(m_certain.targets[target].object.key)->isMobile();
        });
        return true;
    }

    /// A warning must hold even if all that moves helps the player.
    bool searchWithHelp()
    {
        if (!m_certain.hasHelpers || (m_missed.empty() && std::ranges::count(m_trapped, true) == 0)) return true;
        const StillLevel helped(m_level, StillLevel::Movers::Help, m_alsoSought);
        const std::optional<MoveGraph> graph = explore(helped, stageOf(m_progress, 0.5, 1), mostFramesExplored / 2);
        if (!graph) return false;
        m_isComplete = graph->isComplete;
        excuse([&](std::size_t target) { return !m_isComplete || !graph->touches[target].empty(); });

        const ReachArea stuck = areaOf(helped, *graph, trappedStates(helped, *graph));
        for (std::size_t state = 0; state < m_trapped.size(); ++state) {
            bool isStuck = false;
            stuck.forEachCellIn(m_graph.states[state].box, [&](std::size_t cell) {
                isStuck = isStuck || stuck.cells[cell] == ReachArea::Cell::Trapped;
            });
            m_trapped[state] = m_trapped[state] && isStuck;
        }
        return true;
    }

    bool searchFromEntrances()
    {
        if (m_missed.empty()) return true;
        const std::optional<OtherEntrances> others = searchOtherEntrances(
            m_certain, [&] { return areaOf(m_certain, m_graph, m_trapped); }, stageOf(m_progress, 1, 1));
        if (!others) return false;
        m_hasOtherWaysIn = excuse([&](std::size_t target) { return others->touched[target]; });
        m_hasUnsearchedWaysIn = excuse([&](std::size_t /*target*/) { return !others->isComplete; });
        return true;
    }

    bool explainTheRest()
    {
        if (m_missed.empty()) return true;
        const Shortfalls shortfalls(m_certain, m_graph);
        return std::ranges::all_of(m_missed, [&](std::size_t target) {
            m_reach.findings.push_back(shortfalls.explain(m_certain.targets[target].object));
            return !m_progress || m_progress(1);
        });
    }

    /// Makes undecided each missed target that passes the test. Returns true if there were any.
    template <typename Test>
    bool excuse(Test mayBeReached)
    {
        return 0 < std::erase_if(m_missed, [&](std::size_t target) {
                   const bool isExcused = mayBeReached(target);
                   if (isExcused) m_reach.undecided.push_back(m_certain.targets[target].object.key);
                   return isExcused;
               });
    }

    void addNotes()
    {
        std::vector<std::string>& notes = m_reach.notes;
        if (startIsAGuess())
            notes.emplace_back("The player's start is a guess, so nothing is called unreachable or a trap. Move the "
                               "player to its real start, or mark that in the map.");
        constexpr std::size_t fewestSuspect = 5;
        if (m_missed.size() >= fewestSuspect && 4 * m_missed.size() > m_certain.targets.size())
            notes.emplace_back(
                "So much is out of reach that the player's settings may be wrong, or the game may have a "
                "way of moving that this search leaves out.");
        notes.push_back(describePlayer(m_certain));
        notes.emplace_back("The search leaves out enemies, moving hazards, bullets, keys and locks, teleporters, and "
                           "moves that the player here lacks, such as wall jumps and swimming.");
        if (m_certain.hasHelpers)
            notes.emplace_back("It does not ride moving platforms, push crates or run the script. What those might "
                               "lead to is listed as undecided.");
        if (m_hasOtherWaysIn)
            notes.emplace_back(
                "What can be reached only by coming in through another door or edge is listed as undecided.");
        if (m_hasUnsearchedWaysIn)
            notes.emplace_back("Not all that lies behind the other doors and edges could be searched, so what was not "
                               "reached is listed as undecided.");
        if (!m_isComplete)
            notes.emplace_back("The level is too large to search to the end. What was not reached is listed as "
                               "undecided, and traps were not looked for.");
    }

    const Level& m_level;
    const Progress& m_progress;
    std::optional<Key> m_alsoSought;
    StillLevel m_certain;
    Reach m_reach;
    MoveGraph m_graph;
    std::vector<bool> m_trapped;
    std::vector<std::size_t> m_missed;  ///< The targets that have neither a route nor an excuse so far.
    bool m_isComplete = true;
    bool m_hasOtherWaysIn = false;
    bool m_hasUnsearchedWaysIn = false;
};

}  // namespace

Result<Reach> findReach(const Level& level, const Progress& progress, std::optional<Key> alsoSought)
{
    const LevelObject* player = level.firstPlayer();
    if (player == nullptr)
        return Diagnostic{.cause = "has no player. Give an object the behaviour platform-player or top-down-player"};
    if (player->body == BodyKind::Static)
        return Diagnostic{.cause = "its player " + inQuotes(player->id) + " has a static body, so it cannot move"};
    std::optional<Reach> reach = ReachSearch(level, progress, alsoSought).run();
    if (!reach) return Diagnostic{.cause = "the search was cancelled"};
    return std::move(*reach);
}

std::string summaryOf(const Reach& reach)
{
    const auto missed =
        static_cast<std::size_t>(std::ranges::count(reach.findings, ReachKind::Unreachable, &ReachFinding::kind));
    const std::size_t all = reach.reached.size() + reach.undecided.size() + missed;
    if (all == 0) return "Nothing has the role of pickup, door or goal, so there is nothing to get to.";
    const std::string open =
        reach.undecided.empty() ? "" : fmt::format(" For {}, that is undecided.", grouped(reach.undecided.size()));
    return fmt::format("Pickups, doors and goals that the player can get to: {} of {}.{}",
                       grouped(reach.reached.size()), grouped(all), open);
}

}  // namespace broadscope
