// Frozen: never edit this file. See README.md.
#pragma once

#include "check.h"

#include <array>

namespace frozen {

static_assert(overlaps(Box{0, 0, 10, 10}, Box{9, 9, 5, 5}) && !overlaps(Box{0, 0, 10, 10}, Box{10, 0, 5, 5}));
static_assert(Box::around({5, 5}, {2, 2}) == Box::at({4, 4}, {2, 2}) && Box::between({3, 3}, {1, 1}).right() == 3);
static_assert(united(Box{0, 0, 1, 1}, Box{2, 2, 1, 1}) == Box{.x = 0, .y = 0, .width = 3, .height = 3});
static_assert(intersection(Box{0, 0, 4, 4}, Box{2, 2, 4, 4}).centre() == Vec2{.x = 3, .y = 3});
static_assert(Box{0, 0, 2, 2}.grownBy(1).movedBy({1, 1}).movedTo({5, 5}).bottom() == 9);
static_assert(nearestPoint({0, 0, 2, 2}, {9, 1}) == Vec2{2, 1} && whollyOutside({9, 0, 1, 1}, {0, 0, 5, 5}));
static_assert(dot({1, 2}, {3, 4}) == 11 && -(Vec2{1, 2} + Vec2{1, 0}) * 3 / 2 == Vec2{-3, -3});
static_assert(Shape::within({10, 10, 4, 4}, {0.5F, 1}) == Vec2{12, 14});
static_assert(TypePair(shot, rock).first() == rock && TypePair(shot, rock).index() == 1 && indexOf(shot) == 1);
static_assert(TypePair::cellCount(3) == 6 && TypePair(rock, shot).includes(shot));

inline void checkGeometry()
{
    const Space torus{{0, 0, 100, 100}, Edges::Wrap};
    CHECK(torus.wraps() && torus.shortestWay({95, 0}, {5, 0}) == Vec2{10, 0});
    CHECK(torus.nearestCopy({2, 0, 2, 2}, {96, 0, 2, 2}).x == 102);
    CHECK(overlaps({98, 0, 5, 5}, {1, 0, 5, 5}, torus) && overlapsOnTorus({98, 0, 5, 5}, {1, 0, 5, 5}, {100, 100}));
    CHECK(length({3, 4}) == 5 && withLength({0, 2}, 7) == Vec2{0, 7} && turned({1, 0}, 90).y > 0.999F);

    const Path bullet{.box = {50, 0, 2, 2}, .from = {0, 0}};
    CHECK(meetOnTheWay(bullet, Path{{20, 0, 2, 2}, {20, 0}}, Space{}));
    const Span span = spanOf(bullet, Direction::Across, Space{});
    CHECK(span.low == 0 && span.high == 52 && span.touches(Span{52, 60}) && lapOf(torus, Direction::Down) == 100);
    CHECK(gapBetween(span, Span{.low = 0, .high = 1}.shiftedBy(60), 0) == 8);
    CHECK(Shape{}.isBox() && !Shape{.points = {{0, 0}, {1, 1}}, .closed = false}.isBox());
}

/// Checks that each struct keeps its members' names and order.
inline void checkInitialisers()
{
    const ObjectSpec spec{shot, {1, 2, 3, 4}, {5, 6}, false, MovedBy::Caller, AtEdge::Leave};
    const ObjectSpec named{.type = shot,
                           .box = spec.box,
                           .velocity = {5, 6},
                           .active = false,
                           .movedBy = MovedBy::Engine,
                           .atEdge = AtEdge::Stop};
    CHECK(spec.box.height == 4 && spec.velocity == named.velocity && !spec.active && spec.atEdge == AtEdge::Leave);
    CHECK(BroadPhaseSettings{Strategy::Sweep, 32, PclRung::Linked, {true, false, true, false}, 2} ==
          BroadPhaseSettings{.strategy = Strategy::Sweep,
                             .cellSize = 32,
                             .pcl = PclRung::Linked,
                             .filters = {.active = true, .activeFirst = false, .moving = true, .matrix = false},
                             .threads = 2});
    CHECK(Space{{1, 2, 3, 4}, Edges::Bounce} == Space{.bounds = {1, 2, 3, 4}, .edges = Edges::Bounce});
    CHECK(Pair{{1, 2}, {3, 4}, true} == Pair{.a = {.slot = 1, .life = 2}, .b = {3, 4}, .inPassing = true});
    CHECK(NodeKey{1, 2, 3} == NodeKey{.column = 1, .row = 2, .tier = 3});
    CHECK(NodeBlock{{1, 2, 3}, {4, 5, 6}, 7} ==
          NodeBlock{.columns = {.first = 1, .count = 2, .lap = 3}, .rows = {4, 5, 6}, .tier = 7});
    CHECK(PoolSettings{shot, {2, 3}, 4, WhenFull::Grow, 5, false, TypeSet::all()} ==
          PoolSettings{.type = shot,
                       .size = {2, 3},
                       .capacity = 4,
                       .whenFull = WhenFull::Grow,
                       .lifetime = 5,
                       .pooled = false,
                       .stopsOn = TypeSet::all()});
    CHECK(PoolCounts{1, 2, 3, 4, 5, 6, 7, 8, 9, 10} == PoolCounts{.capacity = 1,
                                                                  .live = 2,
                                                                  .highWater = 3,
                                                                  .fired = 4,
                                                                  .refused = 5,
                                                                  .hit = 6,
                                                                  .offscreen = 7,
                                                                  .expired = 8,
                                                                  .recycled = 9,
                                                                  .created = 10});
    CHECK(WorkCounts{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13} == WorkCounts{.visited = 1,
                                                                              .active = 2,
                                                                              .moving = 3,
                                                                              .curious = 4,
                                                                              .overlapTests = 5,
                                                                              .pairsFound = 6,
                                                                              .pairsKept = 7,
                                                                              .dirtyNodes = 8,
                                                                              .pclRebuilds = 9,
                                                                              .pclHits = 10,
                                                                              .objectsCopied = 11,
                                                                              .comparisons = 12,
                                                                              .refiled = 13});
    CHECK(Funnel{1, 2, 3, 4, 5, 6} ==
          Funnel{.allSlots = 1, .active = 2, .moving = 3, .interacting = 4, .tested = 5, .overlapping = 6});
    CHECK(TriggerSettings{1, 2, 3} == TriggerSettings{.every = 1, .cooldown = 2, .shots = 3});
    CHECK(Pattern{PatternKind::Ring, 4, 5} == Pattern{.kind = PatternKind::Ring, .count = 4, .angle = 5});
    CHECK(packed::Run{1, 2, 3, 4}.row == packed::Run{.asker = 1, .begin = 2, .end = 3, .row = 4}.row);
}

}  // namespace frozen
