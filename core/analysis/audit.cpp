#include "core/analysis/audit.h"

#include "core/analysis/miss_patterns.h"
#include "core/analysis/oracle.h"
#include "core/base/text.h"

namespace broadscope {
namespace {

class Auditor {
public:
    explicit Auditor(const Frame& frame) : m_frame(frame), m_space(frame.setup->space) {}

    std::vector<Finding> run()
    {
        checkForMissedPairs();
        checkReportedPairs();
        if (m_frame.grid) {
            // A game may fill its lists by rules of its own, so they are judged only by the pairs that come of them.
            for (const GridSnapshot::Node& node : m_frame.grid->nodes) {
                if (!m_frame.game) checkPcl(*m_frame.grid, node);
            }
            checkDirtyFlags(*m_frame.grid);
        }
        for (const PoolSnapshot& pool : m_frame.pools) {
            checkRefusals(pool);
            if (!m_frame.game) checkPool(pool);
        }
        if (m_frame.game) reportFlaws(*m_frame.game);
        return std::move(m_findings);
    }

private:
    Finding& report(FindingKind kind, std::vector<Identity> objects, Vec2 where, std::string message)
    {
        std::ranges::sort(objects, {}, [this](Identity object) { return m_frame.nameOf(object); });
        Finding finding{kind, m_frame.number, m_frame.number, std::move(objects), {}, std::move(message), where};
        for (const Identity object : finding.objects) finding.ids.push_back(m_frame.nameOf(object));
        return m_findings.emplace_back(std::move(finding));
    }

    Finding& reportPair(FindingKind kind, const FrameObject& a, const FrameObject& b, const std::string& what)
    {
        const bool aIsSmaller = a.box.width + a.box.height < b.box.width + b.box.height;
        const Box& small = aIsSmaller ? a.box : b.box;
        const Vec2 where = nearestPoint(m_space.nearestCopy(aIsSmaller ? b.box : a.box, small), small.centre());
        Finding& finding = report(kind, {a.identity, b.identity}, where, {});
        finding.message = inQuotes(finding.ids[0]) + " and " + inQuotes(finding.ids[1]) + ' ' + what;
        return finding;
    }

    void checkForMissedPairs()
    {
        for (const auto& [slotA, slotB] : possiblePairs(m_frame)) {
            if (m_frame.timesReported(slotA, slotB) > 0) continue;
            const FrameObject& a = m_frame.objects[slotA];
            const FrameObject& b = m_frame.objects[slotB];
            if (m_frame.game &&
                (!m_frame.game->masksAllow(slotA, slotB) || m_frame.game->ignoring(slotA, slotB) != nullptr))
                continue;
            const OverlapResult overlap = overlapOn(m_frame, slotA, slotB);
            const OverlapResult::Certainty isPair = pairCertaintyOn(m_frame, slotA, slotB, overlap);
            if (isPair == OverlapResult::Certainty::Yes) {
                const std::string how =
                    overlap.atEnd == OverlapResult::Certainty::Yes ? "overlap" : "met during the step";
                Finding& miss = reportPair(FindingKind::Missed, a, b, how + ", and the pair was not reported.");
                if (m_frame.game) miss.traits = traitsOf(m_frame, slotA, slotB);
            } else if (isPair == OverlapResult::Certainty::No && overlap.tunnelled() && pathsAreKnown(slotA, slotB)) {
                const std::string how = overlap.deep ? "passed through each other" : "grazed each other";
                reportPair(FindingKind::Tunnelled, a, b, how + " between two frames.").graze = !overlap.deep;
            }
        }
    }

    [[nodiscard]] bool pathsAreKnown(Slot a, Slot b) const
    {
        return !m_frame.game || (m_frame.game->objects[a].pathKnown && m_frame.game->objects[b].pathKnown);
    }

    void reportFlaws(const GameSnapshot& game)
    {
        constexpr std::array kinds{FindingKind::BadBox, FindingKind::RepeatedId, FindingKind::UnknownId,
                                   FindingKind::Ghost,  FindingKind::DoubleFree, FindingKind::Leak};
        for (const GameSnapshot::Flaw& flaw : game.flaws)
            report(kinds.at(static_cast<std::size_t>(flaw.kind)), {flaw.subject}, flaw.where, flaw.message);
    }

    void checkReportedPairs()
    {
        const FramePair* previous = nullptr;
        for (const FramePair& pair : m_frame.pairs) {
            const FrameObject& a = m_frame.objects[pair.slotA];
            const FrameObject& b = m_frame.objects[pair.slotB];
            if (previous != nullptr && previous->slotA == pair.slotA && previous->slotB == pair.slotB) {
                reportPair(FindingKind::Duplicate, a, b, "were reported more than once in one frame.");
            } else if (!m_frame.pairsAreCandidates() &&
                       pairCertaintyOn(m_frame, pair.slotA, pair.slotB, overlapOn(m_frame, pair.slotA, pair.slotB)) ==
                           OverlapResult::Certainty::No) {
                reportPair(FindingKind::Ghost, a, b, "were reported, but are no pair.");
            }
            previous = &pair;
        }
    }

    /// A list that was wrong from the start is not stale; it shows up in the pairs that it misses.
    void checkPcl(const GridSnapshot& grid, const GridSnapshot::Node& node)
    {
        if (!node.pcl.oddMembers) return;
        const std::vector<Slot> truth = grid.truePcl(node.key);
        std::vector<Slot> newcomers;
        std::vector<Slot> departed;
        std::ranges::set_difference(truth, *node.pcl.oddMembers, std::back_inserter(newcomers));
        std::ranges::set_difference(*node.pcl.oddMembers, truth, std::back_inserter(departed));
        std::erase_if(newcomers, [&](Slot slot) { return m_frame.objects[slot].filedAt <= node.pcl.builtAt; });
        if (newcomers.empty() && departed.empty()) return;

        const Slot culprit = newcomers.empty() ? departed.front() : newcomers.front();
        const bool named = m_frame.objects[culprit].isPresent();
        const std::string name = named ? inQuotes(m_frame.nameIn(culprit)) : m_frame.nameIn(culprit);
        const std::string fault = newcomers.empty() ? "still lists " + name + ", which has left its nodes."
                                                    : "lacks " + name + ", which came at frame " +
                                                          std::to_string(m_frame.objects[culprit].filedAt) + '.';
        report(FindingKind::StalePcl, named ? std::vector{m_frame.objects[culprit].identity} : std::vector<Identity>{},
               grid.layout.boxOf(node.key).centre(),
               "The PCL of node " + toText(node.key) + ", built at frame " + std::to_string(node.pcl.builtAt) + ", " +
                   fault)
            .node = node.key;
    }

    void checkDirtyFlags(const GridSnapshot& grid)
    {
        for (const GridSnapshot::Node& node : grid.nodes) {
            if (node.change.frame != m_frame.number || node.change.kind != NodeChange::Kind::Nothing ||
                m_frame.number == 0)
                continue;
            const FrameObject& member = m_frame.objects[node.members.front()];
            report(FindingKind::RebuildStorm, {member.identity}, member.box.centre(),
                   "Node " + toText(node.key) + ", which holds " + inQuotes(m_frame.nameOf(member.identity)) +
                       ", is dirtied on every frame though nothing enters or leaves it, so the PCLs around it are "
                       "rebuilt for nothing.")
                .node = node.key;
            return;
        }
    }

    void checkRefusals(const PoolSnapshot& pool)
    {
        if (pool.refusedNow > 0) {
            // A game may refuse for reasons of its own.
            const std::string slots = counted(pool.counts.capacity, "slot");
            const bool wasFull = !m_frame.game || pool.counts.live >= pool.counts.capacity;
            report(FindingKind::PoolExhausted, {{pool.weapon}}, pool.muzzle.centre(),
                   "The pool of " + inQuotes(m_frame.nameOf({pool.weapon})) + " refused a shot" +
                       (wasFull ? ": all of its " + slots + " were in use."
                                : ", and ended the frame with " + grouped(pool.counts.live) + " of its " + slots +
                                      " in use."));
        }
    }

    void checkPool(const PoolSnapshot& pool)
    {
        std::set<Identity> freed;
        for (const PoolSnapshot::Death& death : pool.deaths) {
            if (freed.insert(death.bullet).second) {
                checkContacts(death);
            } else {
                report(FindingKind::DoubleFree, {death.bullet}, m_frame.objects[death.slot].box.centre(),
                       "The slot of " + inQuotes(m_frame.nameOf(death.bullet)) +
                           " was freed twice, so two later bullets will be given it.");
            }
        }
        const Box& view = m_frame.view;
        for (const PoolSnapshot::Place& place : pool.places) {
            if (!place.live) continue;
            const Box& box = m_frame.objects[place.slot].box;
            if (box.x <= view.right() && box.y <= view.bottom() && box.right() >= view.x && box.bottom() >= view.y)
                continue;
            report(FindingKind::Leak, {place.bullet}, nearestPoint(view, box.centre()),
                   inQuotes(m_frame.nameOf(place.bullet)) + " has left the view, but still holds its slot.");
        }
    }

    /// A bullet that dies at birth must really have been near what it is said to have hit.
    void checkContacts(const PoolSnapshot::Death& death)
    {
        FrameObject bullet = m_frame.objects[death.slot];
        if (death.why != Retirement::Hit || death.age > 1 || bullet.identity != death.bullet || !bullet.active) return;
        // Box2D's contacts reach a little past the boxes, and its bodies need not go straight.
        constexpr float slack = 2;
        const auto ground = [](const FrameObject& object) {
            return united(object.box, object.box.movedTo(object.from));
        };
        bullet.box = ground(bullet).grownBy(slack);
        bullet.from = bullet.box.position();
        for (const Slot slot : death.contacts) {
            FrameObject other = m_frame.objects[slot];
            other.box = ground(other);
            other.from = other.box.position();
            if (other.active && overlapOf(bullet, other, m_space).atEnd != OverlapResult::Certainty::No) continue;
            std::vector<Identity> objects{death.bullet};
            if (other.isPresent()) objects.push_back(other.identity);
            report(FindingKind::StaleContact, objects, bullet.box.centre(),
                   inQuotes(m_frame.nameOf(death.bullet)) + " died at birth: its contact list still held " +
                       inQuotes(m_frame.nameIn(slot)) + " from its slot's last life.");
            return;
        }
    }

    const Frame& m_frame;
    const Space& m_space;
    std::vector<Finding> m_findings;
};

}  // namespace

std::vector<Finding> audit(const Frame& frame)
{
    return Auditor(frame).run();
}

}  // namespace broadscope
