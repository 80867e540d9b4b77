#pragma once

#include "core/objects/object_store.h"
#include "core/physics/body.h"

#include <box2d/box2d.h>

#include <optional>

namespace broadscope {

inline b2Vec2 toMetres(Vec2 pixels)
{
    return {pixels.x / pixelsPerMetre, pixels.y / pixelsPerMetre};
}

inline Vec2 toPixels(b2Vec2 metres)
{
    return {metres.x * pixelsPerMetre, metres.y * pixelsPerMetre};
}

/// What a body follows of its object.
struct BodyState : ObjectSpec {
    shapes::Pose pose;  ///< Of a true shape.
    float spin = 0;

    static BodyState of(const ObjectStore& objects, Slot slot);
};

/// One object's body in Box2D. It remembers what Box2D was last told, and passes on only what has changed since.
class Box2dBody {
public:
    /// If `stopsOn` is given, the body is a bullet, and is solid to those types alone.
    Box2dBody(b2World& world, Slot slot, const BodySpec& spec, const BodyState& object, std::optional<TypeSet> stopsOn);
    ~Box2dBody();
    Box2dBody(const Box2dBody&) = delete;
    Box2dBody& operator=(const Box2dBody&) = delete;

    static Slot slotOf(b2Fixture* fixture) { return static_cast<Slot>(fixture->GetBody()->GetUserData().pointer); }

    /// Returns true if more than the velocity changed.
    bool follow(const BodyState& object);

    /// Reads the body's new place and velocity after Box2D's step. Returns false if neither changed.
    bool catchUp();

    [[nodiscard]] BodyMotion motion() const;
    void restore(const BodyState& object, const BodyMotion& motion);
    void park();
    void refilter();
    void setStopsOn(const TypeSet& types);
    void setOwner(std::optional<Slot> owner) { m_owner = owner; }

    [[nodiscard]] bool isBullet() const { return m_stopsOn.has_value(); }
    [[nodiscard]] bool isStoppedBy(TypeId type) const { return m_stopsOn && m_stopsOn->contains(type); }
    [[nodiscard]] bool isOwnedBy(Slot slot) const { return m_owner == slot; }
    [[nodiscard]] const BodyState& known() const { return m_known; }
    [[nodiscard]] const BodySpec& spec() const { return m_spec; }
    [[nodiscard]] b2Body& body() const { return *m_body; }
    void addOutlinesTo(std::vector<BodyOutline>& outlines) const;

private:
    void shape(Vec2 size);
    void place(const BodyState& state);
    bool catchUpWithShape();

    b2Body* m_body;
    BodySpec m_spec;
    std::optional<TypeSet> m_stopsOn;
    std::optional<Slot> m_owner;
    BodyState m_known;
    b2Vec2 m_centre{0, 0};  ///< The body's origin: a box's centre, or a true shape's own origin.
    float m_radians = 0;
};

}  // namespace broadscope
