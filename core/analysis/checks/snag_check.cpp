#include "core/analysis/causes.h"
#include "core/analysis/faces.h"
#include "core/analysis/frame_audit.h"
#include "core/analysis/labels.h"
#include "core/frame/engine_state.h"

// A snag is judged a frame after its contact, when it is known that the object stopped. So the contact is one frame
// back, and the object's run-up is two frames back.
namespace broadscope {
namespace {

using shapes::Point;

/// A contact that stopped an object. The slots are those of the newest frame.
struct Stop {
    Slot mover = 0;
    std::vector<Slot> obstacles;  ///< One object, or all the parts of a body.
    Point normal;                 ///< From the mover toward the obstacle.
};

/// Returns an object's velocity on a recent frame. A simulated frame has none, so there it is the last step's.
std::optional<Vec2> velocityOn(const RecentFrames& recent, Slot slot, std::size_t back)
{
    const auto then = recent.sightingOf(slot, back);
    if (!then) return std::nullopt;
    if (then->frame->engine) return then->frame->engine->objects[then->slot].velocity;
    const auto before = recent.sightingOf(slot, back + 1);
    if (!before) return std::nullopt;
    return then->frame->setup->space.shortestWay(before->frame->objects[slot].box.centre(),
                                                 then->frame->objects[slot].box.centre()) *
           stepsPerSecond;
}

bool wasStopped(const RecentFrames& recent, Slot mover, Slot other, Vec2 normal)
{
    const std::optional<Vec2> before = velocityOn(recent, mover, 2);
    const std::optional<Vec2> after = velocityOn(recent, mover, 0);
    if (!before || !after) return false;
    const float closing = dot(*before - velocityOn(recent, other, 2).value_or(Vec2{}), normal);
    const float closingAfter = dot(*after - velocityOn(recent, other, 0).value_or(Vec2{}), normal);
    return closing > length(recent.now().objects[mover].box.size()) / 2 && closingAfter < closing / 2 &&
           recent.hasPath(mover, 0) && recent.hasPath(mover, 1) && recent.hasPath(other, 0) && recent.hasPath(other, 1);
}

void addStopsOfAGame(const RecentFrames& recent, Key mover, Key obstacle, Vec2 normal, std::vector<Stop>& stops)
{
    const Frame& frame = recent.now();
    for (const EngineState::Named& part : frame.engine->objectsNamed(mover)) {
        if (frame.rules->of(part.slot).body != BodyWord::Dynamic) return;
        const auto others = frame.engine->objectsNamed(obstacle);
        if (others.empty() || !frame.objects[part.slot].active ||
            !wasStopped(recent, part.slot, others.front().slot, normal))
            continue;
        Stop stop{part.slot, {}, Point::of(normal)};
        for (const EngineState::Named& other : others) {
            if (solidityOf(frame, part.slot, other.slot) == Solidity::Yes) stop.obstacles.push_back(other.slot);
        }
        if (!stop.obstacles.empty()) stops.push_back(std::move(stop));
    }
}

std::vector<Stop> stopsAmong(const RecentFrames& recent)
{
    const Frame& frame = recent.now();
    const Frame& then = *recent.at(1);
    std::vector<Stop> stops;
    for (const SolidContact& push : then.pushes) {
        const bool areThere = std::max(push.a, push.b) < frame.objects.size() && frame.objects[push.a].active &&
                              frame.objects[push.b].active;
        if (areThere && wasStopped(recent, push.a, push.b, push.normal))
            stops.push_back({push.a, {push.b}, Point::of(push.normal)});
    }
    for (const EngineContact& contact :
         then.engine ? std::span(then.engine->contacts) : std::span<const EngineContact>()) {
        if (!contact.normal || contact.sensor) continue;
        addStopsOfAGame(recent, contact.a, contact.b, *contact.normal, stops);
        addStopsOfAGame(recent, contact.b, contact.a, -*contact.normal, stops);
    }
    return stops;
}

bool isStatic(const RecentFrames& recent, Slot slot)
{
    const Frame& frame = recent.now();
    if (frame.engine) return frame.rules->of(slot).body == BodyWord::Static;
    const auto before = recent.sightingOf(slot, 2);
    return before && isSolidAsDrawn(frame, slot) && before->frame->objects[slot].box == frame.objects[slot].box;
}

/// Returns true if an object is static scenery that the mover cannot enter. A simulated frame shows that only of what
/// pushed, so there the others must be of its type, or have a reaction that blocks.
bool isScenery(const RecentFrames& recent, const Stop& stop, Slot slot)
{
    const Frame& frame = recent.now();
    if (slot == stop.mover || !frame.objects[slot].active || !isStatic(recent, slot)) return false;
    if (frame.engine) return solidityOf(frame, stop.mover, slot) == Solidity::Yes;
    const TypePair cell(frame.objects[stop.mover].type, frame.objects[slot].type);
    const Reaction* reaction = frame.setup->reactionOf(cell);
    return frame.objects[slot].type == frame.objects[stop.obstacles.front()].type ||
           (frame.matrix.interacts(cell) && reaction != nullptr && reaction->kind == ReactionKind::Block);
}

/// Returns the object whose hidden face stopped the mover, unless something that can be seen was in its way.
std::optional<Slot> hiddenObstacleOf(const RecentFrames& recent, const Stop& stop)
{
    const Frame& frame = recent.now();
    if (!std::ranges::all_of(stop.obstacles, [&](Slot slot) { return isStatic(recent, slot); })) return std::nullopt;
    const RecentFrames::Sighting mover = recent.sightingOf(stop.mover, 1).value();
    const Box& box = mover.frame->objects[mover.slot].box;
    const double tolerance = toleranceOn(frame, stop.mover) + (frame.engine ? 0 : 0.01);
    const shapes::PlacedShape shape = mover.frame->placedShapeIn(mover.slot);
    // The frame may show the mover up to a step before or after the contact.
    const double slack =
        4 * tolerance + 0.1 * length(box.size()) +
        length(velocityOn(recent, stop.mover, 2).value()) * (frame.engine ? frame.engine->dt : 1 / stepsPerSecond);

    Scenery scenery(
        frame, [&](Slot slot) { return isScenery(recent, stop, slot); }, tolerance);
    const std::vector<Scenery::Front> fronts = scenery.frontsBefore(shape, stop.normal, slack);
    const auto named = std::ranges::find_if(
        fronts, [&](const Scenery::Front& front) { return std::ranges::count(stop.obstacles, front.owner) > 0; });
    if (named == fronts.end()) return std::nullopt;
    for (const Scenery::Front& front : fronts) {
        if (front.offset <= named->offset + 2 * tolerance && !scenery.covers(front)) return std::nullopt;
    }
    return named->owner;
}

}  // namespace

void findSnags(FrameAudit& audit)
{
    const RecentFrames& recent = audit.recent();
    const Frame& frame = audit.frame();
    if (recent.at(2) == nullptr) return;
    // The parts of one body are stopped together, so a wall before any of them explains it for all.
    std::map<Identity, std::vector<Stop>> byBody;
    for (Stop& stop : stopsAmong(recent)) {
        const std::optional<Key> body = frame.rules->of(stop.mover).partOf;
        byBody[body ? Identity{*body} : frame.objects[stop.mover].identity].push_back(std::move(stop));
    }
    for (const auto& [body, stops] : byBody) {
        std::optional<Slot> obstacle;
        for (const Stop& stop : stops) {
            obstacle = hiddenObstacleOf(recent, stop);
            if (!obstacle) break;
        }
        if (!obstacle) continue;
        const Slot mover = stops.back().mover;
        Finding& finding = audit.reportPair(mover, *obstacle, {});
        finding.message =
            labelOf(frame, mover) + " caught on " + labelOf(frame, *obstacle) + ", where the surface is smooth.";
        finding.frame = finding.lastFrame = frame.number - 1;
        finding.cause = provenCause(frame, ProvenCause::InnerEdge, {mover, *obstacle},
                                    "The side of " + labelOf(frame, *obstacle) +
                                        " that stopped it is an inner edge, which other pieces cover.");
    }
}

}  // namespace broadscope
