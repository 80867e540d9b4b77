#include "core/analysis/breakpoint.h"

#include "core/base/text.h"
#include "core/frame/frame.h"

namespace broadscope {
namespace {

struct Watcher {
    using Hit = std::optional<BreakpointHit>;

    const Frame& frame;
    const Frame& before;
    std::span<const Finding> newFindings;

    Hit operator()(std::monostate /*nothing*/) const { return std::nullopt; }

    Hit operator()(const Breakpoint::OnFinding& wanted) const
    {
        for (const Finding& finding : newFindings) {
            if (wanted.kinds.contains(finding.kind) && !finding.isHarmless() && finding.severity() <= wanted.least)
                return BreakpointHit{finding.message, finding.objects, finding};
        }
        return std::nullopt;
    }

    template <typename Wanted>
    [[nodiscard]] Hit pairBeginning(Wanted wanted) const
    {
        for (const FramePair& pair : frame.pairs) {
            const FrameObject& a = frame.objects[pair.slotA];
            const FrameObject& b = frame.objects[pair.slotB];
            if (pair.age > 0 || !(wanted(a, b) || wanted(b, a))) continue;
            return BreakpointHit{frame.nameOf(pair.a) + " and " + frame.nameOf(pair.b) + " have met.",
                                 {pair.a, pair.b}};
        }
        return std::nullopt;
    }

    Hit operator()(const Breakpoint::OnPair& wanted) const
    {
        return pairBeginning([&](const FrameObject& a, const FrameObject& b) {
            return a.identity.key == wanted.a && b.identity.key == wanted.b;
        });
    }

    Hit operator()(const Breakpoint::OnTypes& wanted) const
    {
        const std::optional<TypeId> first = frame.setup->findType(wanted.a);
        const std::optional<TypeId> second = frame.setup->findType(wanted.b);
        return pairBeginning(
            [&](const FrameObject& a, const FrameObject& b) { return a.type == first && b.type == second; });
    }

    Hit operator()(const Breakpoint::OnDirtyNode& wanted) const
    {
        const NodeChange* change = frame.grid ? frame.grid->lastChangeOf(wanted.node) : nullptr;
        if (change == nullptr || change->frame != frame.number) return std::nullopt;
        if (change->kind == NodeChange::Kind::Nothing)
            return BreakpointHit{"Node " + toText(wanted.node) + " is dirty."};
        return BreakpointHit{frame.nameOf(change->who) + " has dirtied node " + toText(wanted.node) + '.',
                             {change->who}};
    }

    Hit operator()(const Breakpoint::OnCounter& wanted) const
    {
        const Count now = valueOf(wanted.counter, frame);
        if (now <= wanted.above || valueOf(wanted.counter, before) > wanted.above) return std::nullopt;
        return BreakpointHit{"There are " + grouped(now) + ' ' + std::string(nameOf(wanted.counter)) +
                             ", which is past " + grouped(wanted.above) + '.'};
    }

    Hit operator()(Breakpoint::OnFullPool /*wanted*/) const
    {
        const auto isFull = [](const PoolSnapshot& pool) { return pool.counts.live == pool.counts.capacity; };
        for (const PoolSnapshot& pool : frame.pools) {
            const auto old = std::ranges::find(before.pools, pool.weapon, &PoolSnapshot::weapon);
            if (isFull(pool) && (old == before.pools.end() || !isFull(*old)))
                return BreakpointHit{"The pool of " + frame.nameOf({pool.weapon}) + " is full.", {{pool.weapon}}};
        }
        return std::nullopt;
    }
};

}  // namespace

Count valueOf(Counter counter, const Frame& frame)
{
    switch (counter) {
    case Counter::OverlapTests: return frame.counts.overlapTests;
    case Counter::Pairs: return frame.pairs.size();
    case Counter::DirtyNodes: return frame.counts.dirtyNodes;
    case Counter::PclRebuilds: return frame.counts.pclRebuilds;
    case Counter::ObjectsCopied: return frame.counts.objectsCopied;
    case Counter::LiveBullets: break;
    }
    Count live = 0;
    for (const PoolSnapshot& pool : frame.pools) live += pool.counts.live;
    return live;
}

std::optional<BreakpointHit> firstHit(std::span<const Breakpoint> breakpoints, const Frame& frame, const Frame& before,
                                      std::span<const Finding> newFindings)
{
    for (const Breakpoint& breakpoint : breakpoints) {
        if (!breakpoint.enabled) continue;
        if (auto hit = std::visit(Watcher{frame, before, newFindings}, breakpoint.condition)) return hit;
    }
    return std::nullopt;
}

std::optional<BreakpointHit> firstHitByFindings(std::span<const Breakpoint> breakpoints, const Frame& frame,
                                                std::span<const Finding> newFindings)
{
    for (const Breakpoint& breakpoint : breakpoints) {
        if (!std::holds_alternative<Breakpoint::OnFinding>(breakpoint.condition)) continue;
        if (auto hit = firstHit({&breakpoint, 1}, frame, frame, newFindings)) return hit;
    }
    return std::nullopt;
}

}  // namespace broadscope
