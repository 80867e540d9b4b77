#include "core/sim/simulation.h"

#include "core/base/text.h"
#include "core/faults/faults.h"
#include "core/sim/behaviours.h"
#include "core/sim/platform_player.h"
#include "core/sim/setbacks.h"

namespace broadscope {
namespace {

/// Returns true if `Shapes` holds the same for both.
bool looksAlike(const LevelObject& a, const LevelObject& b)
{
    const auto layerOf = [](const LevelObject& object) { return object.source ? object.source->layer : std::string(); };
    return a.shape == b.shape && a.trueShape == b.trueShape && a.oneWay == b.oneWay && layerOf(a) == layerOf(b);
}

std::optional<TypeId> playerTypeOf(const LevelObject* object)
{
    return object != nullptr && object->behaviour.isPlayer() ? std::optional(object->type) : std::nullopt;
}

}  // namespace

Simulation::Simulation(Level level, StepObserver* observer, Start start)
    : m_sim(std::move(level)), m_keysUsedAtStart(m_sim.level.keysUsed)
{
    setObserver(observer);
    if (start == Start::Remembered) m_undoToStart.emplace();
    m_recording.assign(m_sim.level.recording.rbegin(), m_sim.level.recording.rend());
    m_sim.level.recording.clear();
    auto names = std::make_shared<Names>();
    names->reserve(m_sim.level.keysUsed);
    m_sim.actors.reserve(m_sim.level.keysUsed);
    for (const LevelObject& object : m_sim.level.objects) {
        m_sim.actors.add(object);
        names->set(object.key, object.id);
    }
    m_sim.names = std::move(names);
    takeNames({});
    takeShapes();

    m_sim.frame = -1;
    takeSetup({});
    m_sim.frame = 0;
    runScript();
    retest();
    replayStepsDue();
}

void Simulation::setObserver(StepObserver* observer)
{
    m_observer = observer;
    const bool watchesTests = observer != nullptr && observer->watchesTests();
    m_sim.world.setObserver(watchesTests ? observer : nullptr);
    m_sim.bulletPools.setObserver(observer);
    if (!watchesTests) m_sim.pushes.reset();
    m_sim.physics.recordContactsIn(watchesTests ? &m_sim.pushes.emplace() : nullptr);
}

Level Simulation::levelAtStart() const
{
    Level level = m_sim.level;
    Edit undo = m_undoToStart.value();
    swapInto(level, undo);
    level.keysUsed = m_keysUsedAtStart;
    return level;
}

void Simulation::step(const Inputs& inputs)
{
    const Inputs& pressed = isReplaying() || inputs == Inputs{} ? m_recordedInputs : inputs;
    ++m_sim.frame;
    beginFrame();
    m_sim.world.beginStep();
    runScript();
    m_reactions.respawnThoseDue();
    steerActors(m_sim, pressed.buttons);
    endPhase(Phase::Inputs);
    m_weapons.fire(pressed.buttons.fire);
    endPhase(Phase::Fire);
    moveObjects(pressed.held);
    endPhase(Phase::Move);
    findPairs();
    const Box viewInFrame = view();
    m_reactions.react();
    sendPlayersBack(m_sim);
    endPhase(Phase::React);
    m_sim.bulletPools.cleanUp(m_reactions.strikes(), viewInFrame);
    endPhase(Phase::Retire);
    endFrame();
    replayStepsDue();
}

void Simulation::retest()
{
    beginFrame();
    findPairs();
    endFrame();
}

void Simulation::stopReplaying()
{
    m_recordedInputs = {};
    m_recording.clear();
}

void Simulation::apply(Edit edit)
{
    swapInto(m_sim.level, edit);
    const Setup& setup = m_sim.level.setup;
    bool reshaped =
        edit.setup && (edit.setup->weapons != setup.weapons || edit.setup->hiddenLayers != setup.hiddenLayers);
    bool playersChanged = false;
    for (const auto& [key, before] : edit.objects) {
        const LevelObject* after = m_sim.level.find(key);
        reshaped = reshaped || (after != nullptr && !looksAlike(*after, before ? *before : LevelObject()));
        playersChanged = playersChanged || playerTypeOf(after) != playerTypeOf(before ? &*before : nullptr);
        if (before && after != nullptr) {
            m_sim.actors.change(*before, *after);
        } else if (before) {
            m_sim.actors.remove(key);
        } else if (after != nullptr) {
            m_sim.actors.add(*after);
        }
    }
    if (edit.setup || playersChanged) m_sim.rules = withRoleReactions(m_sim.level);
    takeNames(edit);
    if (reshaped) takeShapes();
    for (const TypePair cell : edit.forcedCells) m_sim.world.setInteraction(cell, m_sim.setup().matrix.interacts(cell));
    if (edit.setup || playersChanged) takeSetup(edit.setup ? *edit.setup : setup);
    edit.forcedCells.clear();
    if (m_undoToStart) extendUndo(*m_undoToStart, std::move(edit));
}

void Simulation::place(Key key, Vec2 corner)
{
    Actor* actor = m_sim.actors.find(key);
    if (actor == nullptr) return;
    m_sim.objects().jumpTo(actor->id, corner);
    if (m_sim.frame == 0) actor->returnsTo = corner;
}

PlayerSnapshot Simulation::snapshotOf(Key player) const
{
    const Actor& actor = *m_sim.actors.find(player);
    PlayerSnapshot snapshot{m_sim.actors.originOf(actor), m_sim.objects()[actor.id].velocity, actor.state,
                            m_sim.physics.motionOf(actor.id.slot)};
    // Box2D's contacts cannot be put back, so the snapshot keeps what they say of the ground.
    snapshot.state.landedOn = groundUnder(m_sim, actor);
    return snapshot;
}

void Simulation::restore(Key player, const PlayerSnapshot& snapshot)
{
    Actor& actor = *m_sim.actors.find(player);
    m_sim.objects().setActive(actor.id, true);
    m_sim.actors.putAt(actor, {snapshot.origin, actor.start.angle});
    m_sim.objects().setVelocity(actor.id, snapshot.velocity);
    actor.state = snapshot.state;
    m_sim.physics.restoreMotion(actor.id.slot, snapshot.motion);
}

Box Simulation::view() const
{
    const Setup& setup = m_sim.setup();
    const Actor* followed = setup.viewFollows ? m_sim.actors.find(*setup.viewFollows) : nullptr;
    if (followed == nullptr) return setup.startView();
    const Box view = Box::around(m_sim.objects()[followed->id].box.centre(), setup.startView().size());
    const Box& bounds = setup.space.bounds;
    // As a game's camera does, it stops at the world's edges, unless its object has gone past them.
    if (!bounds.contains(view.centre())) return view;
    return view.movedTo({std::max(bounds.x, std::min(view.x, bounds.right() - view.width)),
                         std::max(bounds.y, std::min(view.y, bounds.bottom() - view.height))});
}

void Simulation::runScript()
{
    for (; !m_script.empty() && m_script.back().frame <= m_sim.frame; m_script.pop_back()) {
        const auto& action = m_script.back().action;
        if (const auto* move = std::get_if<ScriptStep::Move>(&action)) runMove(*move);
        if (const auto* change = std::get_if<ScriptStep::SetActive>(&action)) {
            if (const Actor* actor = m_sim.actors.find(change->object))
                m_sim.objects().setActive(actor->id, change->active);
        }
        if (const auto* change = std::get_if<ScriptStep::Interact>(&action)) {
            m_sim.world.setInteraction(change->cell, change->on);
            takeSolidity();
        }
    }
}

void Simulation::runMove(const ScriptStep::Move& move)
{
    const Actor* actor = m_sim.actors.find(move.object);
    if (actor == nullptr) return;
    ObjectStore& objects = m_sim.objects();
    if (objects[actor->id].hasShape) {
        const shapes::Pose pose = objects.poseOf(actor->id);
        if (!move.travels) return objects.jumpToPose(actor->id, {move.to, pose.angle});
        const Box near = m_sim.setup().space.nearestCopy(Box::at(move.to, {}), Box::at(pose.at, {}));
        return objects.moveToPose(actor->id, {near.position(), pose.angle});
    }
    if (move.size) objects.resize(actor->id, *move.size);
    if (!move.travels) return objects.jumpTo(actor->id, move.to);

    // In a wrapping world it takes the short way, and is wrapped with everything else.
    const Box& box = objects[actor->id].box;
    objects.moveTo(actor->id, m_sim.level.setup.space.nearestCopy(box.movedTo(move.to), box).position());
}

void Simulation::moveObjects(const std::vector<Key>& held)
{
    m_sim.physics.step(m_sim.bulletPools);
    m_sim.world.move();
    for (const Key key : held) {
        const Actor* actor = m_sim.actors.find(key);
        if (actor == nullptr || !m_sim.objects()[actor->id].travelled()) continue;
        m_sim.actors.hold(*actor);
    }
}

void Simulation::findPairs()
{
    m_sim.physics.follow();
    try {
        search();
    } catch (const SearchAbandoned&) {
        searchQuickly();
    }
}

void Simulation::search()
{
    if (m_observer != nullptr) m_observer->searchBegins();
    m_sim.world.setPairLimit(pairLimitFor(m_sim.objects().activeCount()));
    try {
        m_sim.world.findPairs();
    } catch (const TooManyPairs& tooMany) {
        refusePile(tooMany.slot);
    }
    m_reactions.tallyBegins();
    endPhase(Phase::FindPairs);
    if (m_observer != nullptr) m_observer->pairsFound();
    if (m_sim.pushes) m_sim.pushes->clear();
}

/// Finds this frame's pairs with the packed strategy. The frame's setup names that strategy too, so that it shows what
/// was really done.
void Simulation::searchQuickly()
{
    auto quick = std::make_shared<Setup>(*m_sharedSetup);
    quick->broadPhase.strategy = Strategy::Packed;
    quick->broadPhase.filters = {};
    m_sim.world.setSettings(quick->broadPhase);
    std::shared_ptr<const Setup> chosen = std::exchange(m_sharedSetup, quick);
    search();
    m_sharedSetup = std::move(chosen);
    m_sim.world.setSettings(m_sharedSetup->broadPhase);
}

void Simulation::refusePile(Slot member) const
{
    const ObjectStore& objects = m_sim.objects();
    const Box box = objects.inSlot(member).box;
    const auto overlapping = std::ranges::count_if(objects.visited(), [&](Slot slot) {
        return slot != member && objects.inSlot(slot).active && overlaps(box, objects.inSlot(slot).box);
    });
    throw std::length_error("frame " + std::to_string(m_sim.frame) + " has more pairs than the limit of " +
                            grouped(pairLimitFor(objects.activeCount())) + ", because objects lie in a pile: " +
                            inQuotes(m_sim.names->of(m_sim.actors.identityIn(member))) + " at (" + roughly(box.x) +
                            ", " + roughly(box.y) + ") overlaps " +
                            counted(static_cast<std::size_t>(overlapping), "other") +
                            ". Spread them out, or make those that are not in use inactive");
}

void Simulation::beginFrame()
{
    if (m_observer != nullptr) m_observer->frameBegins(*this);
}

void Simulation::endFrame()
{
    if (m_observer != nullptr) m_observer->frameEnded();
}

void Simulation::endPhase(Phase phase)
{
    if (m_observer != nullptr) m_observer->phaseEnded(phase);
}

void Simulation::replayStepsDue()
{
    for (; isReplaying() && m_recording.back().after <= m_sim.frame; m_recording.pop_back()) {
        const auto& action = m_recording.back().action;
        if (const auto* inputs = std::get_if<Inputs>(&action)) m_recordedInputs = *inputs;
        if (const auto* edit = std::get_if<std::shared_ptr<const Edit>>(&action)) apply(**edit);
        if (const auto* placed = std::get_if<RecordedStep::Place>(&action)) place(placed->object, placed->to);
        if (std::holds_alternative<RecordedStep::Retest>(action)) retest();
    }
}

void Simulation::takeSetup(const Setup& before)
{
    const Setup& setup = m_sim.setup();
    CollisionWorld& world = m_sim.world;
    world.setSpace(setup.space);
    world.setSettings(setup.broadPhase);
    if (setup.faults != before.faults) {
        world.setPolicy(searchPolicyWith(setup.faults));
        m_sim.bulletPools.setPolicy(poolPolicyWith(setup.faults));
    }

    // Cells that the edit left alone stay as the script has set them, unless the types were numbered anew.
    const bool renumbered = setup.types.size() != before.types.size();
    const std::size_t types = std::max(setup.types.size(), before.types.size());
    forEachCell(types, [&](TypePair cell) {
        const bool on = setup.matrix.interacts(cell);
        if (renumbered || on != before.matrix.interacts(cell)) world.setInteraction(cell, on);
    });
    for (std::size_t type = 0; type < types; ++type) {
        world.setSwept(typeAt(type), type < setup.types.size() && setup.types[type].swept);
    }
    if (renumbered) m_reactions.resetTallies();

    TypeSet oneWay;
    m_sim.ladders = {};
    for (std::size_t type = 0; type < setup.types.size(); ++type) {
        oneWay.set(typeAt(type), setup.types[type].role == TypeRole::OneWay);
        m_sim.ladders.set(typeAt(type), setup.types[type].role == TypeRole::Ladder);
    }
    m_sim.physics.setOneWayTypes(oneWay);
    m_sim.physics.setSmoothsSeams(!setup.faults.contains(FaultKind::SeamSnag));
    m_sim.physics.setGravity(setup.gravity);
    takeSolidity();
    m_weapons.takeFromLevel();

    m_script = setup.script;
    std::erase_if(m_script, [this](const ScriptStep& step) { return step.frame <= m_sim.frame; });
    std::ranges::stable_sort(m_script, {}, &ScriptStep::frame);
    std::ranges::reverse(m_script);
    m_sharedSetup = std::make_shared<const Setup>(setup);
}

void Simulation::takeSolidity()
{
    TypeMatrix solid = m_sim.world.scene().matrix;
    for (const auto& entry : m_sim.setup().reactions) {
        if (!m_sim.setup().blocksBodies(entry.first)) solid.set(entry.first, false);
    }
    m_sim.physics.setSolid(solid);
}

void Simulation::takeShapes()
{
    auto shapes = std::make_shared<Shapes>();
    const auto take = [&](Key key, const TrueShape& shape) {
        if (!shape) return;
        if (indexOf(key) >= shapes->trueShapes.size()) shapes->trueShapes.resize(indexOf(key) + 1);
        shapes->trueShapes[indexOf(key)] = shape;
    };
    for (const LevelObject& object : m_sim.level.objects) {
        if (!object.shape.isBox()) shapes->outlines.emplace_hint(shapes->outlines.end(), object.key, object.shape);
        if (object.oneWay) shapes->oneWay.push_back(object.key);
        if (object.source && m_sim.setup().hiddenLayers.contains(object.source->layer))
            shapes->hidden.push_back(object.key);
        take(object.key, object.trueShape);
    }
    for (const Weapon& weapon : m_sim.setup().weapons) take(weapon.key, weapon.shape);
    m_shapes = std::move(shapes);
}

/// Updates the table of names after an edit. Frames share the table, so it is copied only when a name changes.
void Simulation::takeNames(const Edit& edit)
{
    std::shared_ptr<Names> changed;
    const auto name = [&](Key key, const std::string& id) {
        if (m_sim.names->has(key, id)) return;
        if (!changed) changed = std::make_shared<Names>(*m_sim.names);
        changed->set(key, id);
    };
    for (const auto& change : edit.objects) {
        if (const LevelObject* object = m_sim.level.find(change.first)) name(object->key, object->id);
    }
    for (const Weapon& weapon : m_sim.setup().weapons) name(weapon.key, weapon.id);
    if (changed) m_sim.names = std::move(changed);
}

}  // namespace broadscope
