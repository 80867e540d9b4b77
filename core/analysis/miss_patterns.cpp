#include "core/analysis/miss_patterns.h"

#include "core/analysis/oracle.h"
#include "core/base/text.h"
#include "core/frame/frame.h"

#include <cmath>

namespace broadscope {
namespace {

using Habit = LikelyCause::Kind;

/// The traits before the node borders are numbered as their causes are.
constexpr auto firstBorder = static_cast<std::size_t>(Habit::NodeBorders);

/// Common node sizes, in pixels. The first entry stands for the game's own size, and the rest are tried if it names
/// none.
constexpr std::array<float, 14> usualNodeSizes{0, 8, 16, 20, 25, 32, 40, 48, 50, 64, 80, 100, 128, 256};

/// Games file an object by its centre or by its corner, and forget all neighbours or only the diagonal ones.
struct Border {
    std::size_t size = 0;
    bool byCorner = false;
    bool diagonal = false;

    static Border of(std::size_t trait)
    {
        const std::size_t index = trait - firstBorder;
        return {index / 4, index % 4 >= 2, index % 2 == 1};
    }

    [[nodiscard]] std::size_t trait() const { return firstBorder + 4 * size + (byCorner ? 2 : 0) + (diagonal ? 1 : 0); }
};

static_assert(firstBorder + 4 * usualNodeSizes.size() <= PairTraits::most);

void addBorderTraits(PairTraits& traits, const GameRules& rules, const Box& a, const Box& b)
{
    const std::size_t first = rules.nodeSize ? 0 : 1;
    for (std::size_t size = first; size < (rules.nodeSize ? 1 : usualNodeSizes.size()); ++size) {
        const float side = rules.nodeSize.value_or(usualNodeSizes.at(size) / rules.pixelsPerUnit);
        for (const bool byCorner : {false, true}) {
            const Vec2 one = (byCorner ? a.position() : a.centre()) / side;
            const Vec2 other = (byCorner ? b.position() : b.centre()) / side;
            const bool across = std::floor(one.x) != std::floor(other.x);
            const bool down = std::floor(one.y) != std::floor(other.y);
            traits.bits[Border{size, byCorner, false}.trait()] = across || down;
            traits.bits[Border{size, byCorner, true}.trait()] = across && down;
        }
    }
}

/// Returns how common a trait is assumed to be among correct pairs, until some have been seen. The share for a guessed
/// node size is set high, because a guess fits too easily.
double usualShareOf(std::size_t trait)
{
    constexpr std::array<double, firstBorder> shares{0, 0, 0, 0.1, 0.12, 0.2, 0.4};
    if (trait < firstBorder) return shares.at(trait);
    return Border::of(trait).size == 0 ? 0.3 : 1.5;
}

std::string percentOf(Count part, Count whole)
{
    return std::to_string(std::llround(100 * static_cast<double>(part) / static_cast<double>(whole))) + '%';
}

}  // namespace

std::string LikelyCause::text() const
{
    return "Likely cause: " + std::string(nameOf(kind)) + ". " + evidence + ' ' + remedy;
}

Cause LikelyCause::asCause() const
{
    return {nameOf(kind), Cause::Certainty::Likely, evidence, remedy};
}

PairTraits traitsOf(const Frame& frame, Slot a, Slot b)
{
    const GameSnapshot& game = *frame.game;
    const FrameObject& one = frame.objects[a];
    const FrameObject& other = frame.objects[b];
    const Box near = frame.setup->space.nearestCopy(other.box, one.box);
    const Box ownA = game.rules.inGameUnits(one.box);
    const Box ownB = game.rules.inGameUnits(other.box);
    const float large = game.rules.nodeSize.value_or(3 * game.typicalSize / game.rules.pixelsPerUnit);
    const OverlapResult overlap = overlapOn(frame, a, b);

    PairTraits traits{.cell = {one.type, other.type}};
    const auto set = [&](Habit cause, bool holds) { traits.bits[static_cast<std::size_t>(cause)] = holds; };
    set(Habit::Masks, frame.rules->masksDisagree(a, b));
    set(Habit::SharedEdge, overlap.atEnd == OverlapResult::Certainty::Yes && !overlaps(one.box, near));
    set(Habit::Seam, length(near.position() - other.box.position()) > 1);
    set(Habit::NegativeCoordinates, std::min({ownA.x, ownA.y, ownB.x, ownB.y}) < 0);
    set(Habit::LargeObjects, std::max({ownA.width, ownA.height, ownB.width, ownB.height}) > large);
    set(Habit::Speed, overlap.atStart == OverlapResult::Certainty::No);
    set(Habit::Stillness, !one.moved && !other.moved);
    addBorderTraits(traits, game.rules, ownA, ownB);
    return traits;
}

void MissPatterns::Tally::add(const PairTraits& traits)
{
    ++pairs;
    for (std::size_t trait = 0; trait < with.size(); ++trait) with[trait] += traits.bits[trait] ? 1U : 0U;
}

void MissPatterns::add(const Frame& frame, std::span<const Finding> seen)
{
    m_setup = frame.setup;
    m_rules = frame.game->rules;
    m_allTypesInteract = frame.rules->matrixAssumed;
    for (const Finding& finding : seen) {
        if (!finding.traits) continue;
        m_missed.add(*finding.traits);
        for (std::size_t trait = 0; trait < m_examples.size(); ++trait) {
            if (m_examples.at(trait).size() < 2 && (trait == PairTraits::most || finding.traits->bits[trait]))
                m_examples.at(trait).insert(finding.objects);
        }
    }
    constexpr std::size_t sampleSize = 64;
    const std::size_t every = frame.pairs.size() / sampleSize + 1;
    auto turn = static_cast<std::size_t>(frame.number);
    for (const FramePair& pair : frame.pairs) {
        m_typesReported.set({frame.objects[pair.slotA].type, frame.objects[pair.slotB].type}, true);
        if (turn++ % every != 0) continue;
        if (pairCertainty(frame, pair.slotA, pair.slotB, overlapOn(frame, pair.slotA, pair.slotB)) ==
            OverlapResult::Certainty::Yes)
            m_found.add(traitsOf(frame, pair.slotA, pair.slotB));
    }
}

std::optional<LikelyCause> MissPatterns::causeOf(const PairTraits& miss) const
{
    if (m_examples.back().size() < 2) return std::nullopt;
    constexpr Count enoughSeen = 20;
    if (m_allTypesInteract && m_found.pairs >= enoughSeen && !m_typesReported.interacts(miss.cell) &&
        !miss.bits[static_cast<std::size_t>(Habit::Masks)] && indexOf(miss.cell.second()) < m_setup->types.size()) {
        return LikelyCause{Habit::UndeclaredTypes,
                           "The game never reports a pair of " + inQuotes((*m_setup)[miss.cell.first()].name) +
                               " and " + inQuotes((*m_setup)[miss.cell.second()].name) + '.',
                           "Without a list of interactions all types are taken to collide, so send one."};
    }
    constexpr double convincing = 0.3;
    std::optional<std::size_t> best;
    for (std::size_t trait = 0; trait < PairTraits::most; ++trait) {
        if (miss.bits[trait] && scoreOf(trait) > (best ? scoreOf(*best) : convincing)) best = trait;
    }
    return best ? std::optional(describe(*best)) : std::nullopt;
}

/// Returns how much more common the trait is among the misses than among the pairs found.
double MissPatterns::scoreOf(std::size_t trait) const
{
    const double amongMisses = static_cast<double>(m_missed.with.at(trait)) / static_cast<double>(m_missed.pairs);
    // With few pairs found, the usual share below would outweigh what they show.
    constexpr double clearlyMore = 0.2;
    const double seenAmongFound =
        static_cast<double>(m_found.with.at(trait)) / static_cast<double>(std::max<Count>(1, m_found.pairs));
    if (m_examples.at(trait).size() < 2 || amongMisses < seenAmongFound + clearlyMore) return 0;
    constexpr double weightOfUsual = 8;
    const double amongFound = (static_cast<double>(m_found.with.at(trait)) + weightOfUsual * usualShareOf(trait)) /
                              (static_cast<double>(m_found.pairs) + weightOfUsual);
    return amongMisses - amongFound;
}

LikelyCause MissPatterns::describe(std::size_t trait) const
{
    constexpr auto habits =
        nameList("one object's mask accepts the other, but not the other way round", "the boxes only share an edge",
                 "the boxes meet across the seam", "a box lies partly at negative x or y", "one of the boxes is large",
                 "the boxes were still apart a frame earlier", "neither object moved");
    constexpr auto remedies =
        nameList("Set the bit in both masks. If both must accept on purpose, say so with \"masks\": \"both\".",
                 "Compare with <= everywhere, in the broad phase too.",
                 "Let the last node of a row or column be a neighbour of the first.",
                 "Round node indices down with floor: a cast to an integer rounds toward zero.",
                 "File an object in every node that it covers, or use nodes as large as the largest object.",
                 "File objects after they move and before anything is tested, and fast ones all along their path.",
                 "Keep last frame's pairs whose objects are both still.");

    LikelyCause cause{static_cast<Habit>(std::min(trait, firstBorder))};
    std::string habit;
    if (trait < firstBorder) {
        habit = habits.at(trait);
        cause.remedy = remedies.at(trait);
    } else {
        const Border border = Border::of(trait);
        habit = std::string("the boxes' ") + (border.byCorner ? "corners" : "centres") + " are in " +
                (border.diagonal ? "diagonal" : "different") + " nodes of " +
                (m_rules.nodeSize ? "the game's grid"
                                  : "a grid of " + toText(usualNodeSizes.at(border.size) / m_rules.pixelsPerUnit));
        cause.remedy = "Search all eight neighbouring nodes too, and rebuild any list cached from a node that changes.";
    }
    cause.evidence = "In " + percentOf(m_missed.with.at(trait), m_missed.pairs) + " of the misses " + habit;
    cause.evidence += m_found.pairs > 0
                          ? ", against " + percentOf(m_found.with.at(trait), m_found.pairs) + " of the pairs found."
                          : "; there are no pairs found to compare with.";
    return cause;
}

}  // namespace broadscope
