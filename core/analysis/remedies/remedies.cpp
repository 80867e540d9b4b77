#include "core/analysis/remedies/remedies.h"

#include "core/analysis/remedies/engine_words.h"
#include "core/base/text.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include <bit>

namespace broadscope {
namespace {

/// `engineIsKnown` rules out advice to change the engine's own code.
std::string_view generalRemedy(const RemedyCase& it, bool engineIsKnown)
{
    switch (it.cause) {
    case ProvenCause::Off: return "Switch {a} on before they meet.";
    case ProvenCause::Ignored: return "If they should collide, take away whatever makes the game skip them.";
    case ProvenCause::Group: return "If they should collide, put one of them in another group, or in none.";
    case ProvenCause::Mask: return "If they should collide, add the category of {b} to the mask of {a}.";
    case ProvenCause::BodyKinds:
        return when::neitherIsDynamic(it) ? "Make one of them a dynamic body, or test them with a query."
                                          : "Change what kind of object one of them is, or test them with a query.";
    case ProvenCause::StaleBounds:
        return engineIsKnown ? "Move and reshape {a} only through the engine's own calls, which renew its bounds."
                             : "Work the bounding box out again whenever a shape turns or moves.";
    case ProvenCause::BroadPhase:
        return engineIsKnown ? "Check that both are in the same world, and are moved only through the engine's calls."
                             : "Look at how the broad phase files these two, and at which neighbours it searches.";
    case ProvenCause::NarrowPhase:
        return engineIsKnown
                   ? "Look for a callback that refuses the pair, and check that both shapes are valid for the engine."
                   : "Step through the exact test with these two shapes, and through any filter that comes after it.";
    case ProvenCause::TooFast:
        return "Test the fast one all along its path, slow it down, or make the other thicker. If it was teleported, "
               "mark it as jumped.";
    case ProvenCause::Deaf: return "Connect a handler to {a}, or switch its events on.";
    case ProvenCause::InnerEdge:
        if (when::firstIsRound(it))
            return "Merge the pieces into one shape or chain, or drop contacts with edges that another piece covers.";
        return "Merge the pieces into one shape or chain, drop contacts with edges that another piece covers, or round "
               "the mover's corners.";
    case ProvenCause::Removed: return "Raise the end event when an object is removed, or end its pairs yourself then.";
    case ProvenCause::OtherPiece: break;
    }
    return "Count the pieces that touch, and end the pair only when that count is back at zero.";
}

std::string remedyInTerms(std::string_view text, const RemedyCase& it, std::span<const EngineTerm> terms)
{
    fmt::dynamic_format_arg_store<fmt::format_context> blanks;
    blanks.push_back(fmt::arg("a", it.a.label));
    blanks.push_back(fmt::arg("b", it.b.label));
    for (const EngineTerm& term : terms) blanks.push_back(fmt::arg(term.key, term.words));
    return fmt::vformat(text, blanks);
}

/// Changes the two filters so that the mask of `one` accepts `other`, and returns how the game can do the same.
std::string makeMaskAccept(RemedyCase::Object& one, RemedyCase::Object& other, const MaskWords& words,
                           std::span<const std::string> layers)
{
    CollisionFilter& own = one.rules.filter.value();
    CollisionFilter& theirs = other.rules.filter.value();
    std::string remedy;
    const auto addBit = [&](CollisionFilter& filter, std::uint64_t CollisionFilter::*bits, std::uint64_t from,
                            std::string_view text) {
        const auto lowestOf = [](std::uint64_t all) { return all == 0 ? 0 : std::countr_zero(all); };
        const auto bit = static_cast<std::size_t>(lowestOf(from));
        const std::uint64_t value = std::uint64_t{1} << bit;
        filter.*bits |= value;
        const bool isNamed = bit < layers.size() && !layers[bit].empty();
        const std::string packed = fmt::format("0x{:04x}{:04x}", filter.category & 0xffffU, filter.mask & 0xffffU);
        remedy += ' ' + fmt::format(fmt::runtime(text), fmt::arg("a", one.label), fmt::arg("b", other.label),
                                    fmt::arg("bit", bit), fmt::arg("layer", bit + 1), fmt::arg("value", inHex(value)),
                                    fmt::arg("named", isNamed ? " (" + inQuotes(layers[bit]) + ')' : ""),
                                    fmt::arg("ownBit", lowestOf(own.category)), fmt::arg("packed", packed));
    };
    if (theirs.category == 0) addBit(theirs, &CollisionFilter::category, own.mask, words.addToCategory);
    if ((own.mask & theirs.category) == 0) addBit(own, &CollisionFilter::mask, theirs.category, words.addToMask);
    return remedy;
}

std::string maskRemedy(const Frame& frame, RemedyCase it, const MaskWords& words)
{
    const auto layers = frame.engine ? std::span(frame.engine->rules->layers) : std::span<const std::string>();
    std::string remedy = makeMaskAccept(it.a, it.b, words, layers);
    if (frame.rules->masks == MaskRule::Both && (!words.symmetric || remedy.empty()))
        remedy += makeMaskAccept(it.b, it.a, words, layers);
    return remedy.erase(0, 1);
}

}  // namespace

std::string remedyFor(const Frame& frame, ProvenCause cause, std::span<const Slot> objects)
{
    if (cause == ProvenCause::TooFast && frame.holds.search) {
        return "Make " + (*frame.setup)[frame.objects[objects[0]].type].name +
               " a swept type, slow it down, or make the other thicker.";
    }
    const RemedyCase it(frame, cause, objects);
    const EngineWords* engine = wordsOfEngine(engineOf(frame));
    if (cause == ProvenCause::Mask)
        return maskRemedy(frame, it, engine != nullptr ? engine->masks : MaskWords{generalRemedy(it, false)});
    if (engine != nullptr) {
        const auto rule = std::ranges::find_if(engine->rules, [&](const RemedyRule& each) { return each.fits(it); });
        if (rule != engine->rules.end()) return remedyInTerms(rule->text, it, engine->terms);
    }
    return remedyInTerms(generalRemedy(it, engine != nullptr), it, {});
}

std::string_view engineOf(const Frame& frame)
{
    if (frame.engine) return frame.engine->rules->engine;
    // Version 1 has no key for the engine, but these are what broadscope_box2d.h has always sent.
    const bool isBox2d = frame.game && frame.game->rules.name == "Box2D" && frame.pairsAreCandidates();
    return isBox2d ? "Box2D 2.4" : "";
}

}  // namespace broadscope
