#pragma once

#include "core/broadphase/broad_phase.h"
#include "core/contacts/contact_tracker.h"
#include "core/contacts/shape_tests.h"

namespace broadscope {

/// The engine's main class. It holds the objects, and finds their pairs and contact events.
///
/// A step is `beginStep`, any moving and editing of `objects()`, then `findPairs`. Everything moves before anything
/// is tested, so storage order cannot change the result.
class CollisionWorld {
public:
    explicit CollisionWorld(const Space& space = {}, const BroadPhaseSettings& settings = {},
                            BroadPhaseMaker maker = makeBroadPhase);

    [[nodiscard]] ObjectStore& objects() { return m_scene.objects; }
    [[nodiscard]] const ObjectStore& objects() const { return m_scene.objects; }
    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] const BroadPhaseSettings& settings() const { return m_settings; }
    [[nodiscard]] const BroadPhase& broadPhase() const { return *m_broadPhase; }
    [[nodiscard]] const ContactTracker& contacts() const { return m_contacts; }
    [[nodiscard]] const WorkCounts& counts() const { return m_counts; }
    [[nodiscard]] const ShapeCounts& shapeCounts() const { return m_shapeCounts; }

    /// Returns how a pair of the last search touches, with the normal from `pair.a` to `pair.b`. For a swept pair that
    /// is at the time of impact. Returns nothing if the objects have since been moved apart or destroyed.
    [[nodiscard]] std::optional<shapes::Contact> contactOf(const Pair& pair) const
    {
        return contactOfPair(m_scene, pair);
    }

    /// Throws `std::invalid_argument` for bounds that are not a valid box, or a wrapping world less than a pixel wide
    /// or high.
    void setSpace(const Space& space);
    /// Throws `std::invalid_argument` if the strategy uses nodes and their size is not above 0.
    void setSettings(const BroadPhaseSettings& settings);
    void setInteraction(TypePair cell, bool on);
    void setSwept(TypeId type, bool on);

    /// Makes a search throw `TooManyPairs` instead of finding more than this. There is no limit at first. It guards
    /// against a pile of objects on one spot, whose pairs grow with the square of their number.
    void setPairLimit(std::size_t pairs) { m_scene.pairLimit = pairs; }

    /// Replaces the correct policy, to make mistakes on purpose. Throws `std::invalid_argument` for null.
    void setPolicy(std::unique_ptr<SearchPolicy> policy);

    /// Sets the observer, which is not owned. Null removes it.
    void setObserver(SearchObserver* observer) { m_observer = observer; }

    /// Runs a whole step, for objects that only move by their velocity.
    void step();

    void beginStep();
    /// Moves objects by their velocity, then bounces or wraps everything that has travelled.
    void move();
    /// Finds this step's pairs and events. Calling it again without `beginStep` tests the same step again, as after an
    /// edit while paused. If it throws, the contacts stay as the last search left them, and it may be called again.
    void findPairs();

    /// `searchForPairs` and `trackContacts` are the two halves of `findPairs`, for timing them apart. Between them only
    /// `contacts().pairs()` is valid, and it is unsorted.
    void searchForPairs();
    void trackContacts() { m_contacts.close(); }

private:
    void fitBroadPhase(const BroadPhaseSettings& settings);
    void changeAllTypes();
    void applyTypeChanges();
    void countObjects();

    BroadPhaseMaker m_maker;
    Scene m_scene;
    BroadPhaseSettings m_settings;
    std::unique_ptr<SearchPolicy> m_policy = std::make_unique<SearchPolicy>();
    std::unique_ptr<BroadPhase> m_broadPhase;
    ContactTracker m_contacts;
    WorkCounts m_counts;
    ShapeCounts m_shapeCounts;
    TypeSet m_changedTypes;
    SearchObserver* m_observer = nullptr;
};

}  // namespace broadscope
