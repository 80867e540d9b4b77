#include "core/capture/frame_draft.h"
#include "core/capture/game_units.h"
#include "core/capture/setup_draft.h"

namespace broadscope {
namespace {

bool isResting(const GameObject& object)
{
    return object.body == BodyWord::Static || object.asleep;
}

bool filtersDiffer(const GameObject& a, const GameObject& b)
{
    return a.off.has_value() != b.off.has_value() || a.blind.has_value() != b.blind.has_value() ||
           a.category != b.category || a.mask != b.mask || a.group != b.group;
}

/// Returns true if a shape has changed so little that one path can stand for both.
bool isMuchTheSame(const TrueShape& a, const TrueShape& b)
{
    if (!a || !b || a == b) return a == b;
    const Box one = a.boundsAt({});
    const Box other = b.boundsAt({});
    return length(one.position() - other.position()) + length(one.size() - other.size()) < length(one.size()) / 1000;
}

/// Makes the objects of a version 2 frame from its record, and from the frame before if that is kept.
class EngineObjectMaker {
public:
    EngineObjectMaker(FrameDraft& draft, SetupDraft& setup)
        : m_draft(draft), m_frame(draft.frame), m_previous(draft.previous), m_setup(setup), m_space(setup.get()->space)
    {}

    void addAll(const EngineRecord& record)
    {
        const std::vector<Entry> entries = entriesOf(record);
        if (entries.size() > limits::objects) refuseTooManyObjects();
        m_frame.objects.reserve(entries.size());
        m_frame.poses.reserve(entries.size());
        m_draft.rules.objects.reserve(entries.size());
        m_draft.engine.objects.reserve(entries.size());
        m_shapes.reserve(entries.size());
        for (const Entry& entry : entries) add(entry, record.keep);
        for (const Key key : m_repeated) {
            m_draft.game.flaws.push_back(
                {GameSnapshot::Flaw::Kind::RepeatedId,
                 {key},
                 "More than one object has the id " + inQuotes(nameOfKey(key)) + ". Only the first is checked.",
                 m_frame.objects[m_draft.slotOf(key).value()].box.centre()});
        }
        shareShapes();
        nameBodies();
    }

private:
    struct Entry {
        Key key{};
        std::optional<Slot> before;
        const ObjectRecord* record = nullptr;
    };

    [[nodiscard]] std::string nameOfKey(Key key) const { return m_draft.ids.nameOf(key); }

    /// Lists the frame's objects in order, and gives each key its slot.
    std::vector<Entry> entriesOf(const EngineRecord& record)
    {
        IdTable& ids = m_draft.ids;
        std::vector<Entry> entries;
        const auto append = [&](const Entry& entry) {
            m_draft.slots.set(ids.rankOf(entry.key), static_cast<Slot>(entries.size()));
            entries.push_back(entry);
        };
        const std::span<const FrameObject> earlier = m_draft.earlierObjects();
        if (record.keep && m_previous != nullptr) {
            if (!m_draft.followsPrevious())
                throw InputError(
                    {.cause =
                         R"(this frame has "keep", but the frame before it is missing. After a skipped frame number, send all the objects)"});
            std::vector<bool> gone(earlier.size());
            for (const std::string& id : record.gone) {
                if (const std::optional<Slot> slot = m_draft.slotsInPrevious.find(ids.rankOf(ids.keyOf(id))))
                    gone[*slot] = true;
            }
            for (Slot slot = 0; slot < earlier.size(); ++slot) {
                if (!gone[slot]) append({ids.renewed(earlier[slot].identity, *m_previous).key, slot});
            }
        }
        for (const ObjectRecord& object : record.objects) {
            const Key key = ids.keyOf(object.id);
            const std::optional<Slot> slot = m_draft.slotOf(key);
            if (!slot) {
                append({key, record.keep ? std::nullopt : m_draft.slotsInPrevious.find(ids.rankOf(key)), &object});
            } else if (entries[*slot].record == nullptr) {
                entries[*slot].record = &object;
            } else {
                m_repeated.push_back(key);
            }
        }
        return entries;
    }

    void add(const Entry& entry, bool keeps)
    {
        const EngineObject* was = entry.before ? &m_previous->engine->objects[*entry.before] : nullptr;
        std::shared_ptr<const GameObject> sent = was != nullptr ? was->sent : nullptr;
        if (was == nullptr || entry.record != nullptr || sent->jumped || sent->from) {
            static const ObjectRecord noChange;
            const ObjectRecord& record = entry.record != nullptr ? *entry.record : noChange;
            GameObject object = keeps && sent ? changedBy(*sent, record) : record.keys;
            if (!sent || object.jumped || object.from || !(object == *sent))
                sent = std::make_shared<const GameObject>(std::move(object));
        }
        m_draft.slotsBefore.push_back(entry.before);
        if (was != nullptr && sent == was->sent && m_draft.followsPrevious() &&
            m_previous->objects[*entry.before].active) {
            addUnchanged(*entry.before);
        } else {
            addChanged(entry, std::move(sent), was);
        }

        FrameObject& object = m_frame.objects.back();
        object.identity = {entry.key};
        object.curious = object.moved;
        CollisionRules::Object& rules = m_draft.rules.objects.back();
        rules.id = rules.bodyName = entry.key;
        const std::string& partOf = m_draft.engine.objects.back().sent->partOf;
        if (!partOf.empty() && !(rules.partOf && m_draft.ids.is(*rules.partOf, partOf)))
            rules.partOf = m_draft.ids.keyOf(partOf);
        if (!rules.off) m_draft.engine.typesSeenOn.set(object.type, true);
        m_frame.counts.active += object.active ? 1U : 0U;
        m_frame.counts.moving += object.moved ? 1U : 0U;
    }

    void addUnchanged(Slot before)
    {
        EngineObject& details = m_draft.engine.objects.emplace_back(m_previous->engine->objects[before]);
        details.slotBefore = before;
        details.changed = false;
        const FrameObject& was = m_previous->objects[before];
        m_frame.objects.push_back(
            {.box = was.box, .from = was.box.position(), .type = was.type, .exists = true, .active = true});
        FramePose& pose = m_frame.poses.emplace_back(m_previous->poses[before]);
        pose.before = pose.now;
        m_shapes.push_back(m_previous->shapes->trueShapes[before]);
        CollisionRules::Object& rules = m_draft.rules.objects.emplace_back(m_previous->rules->of(before));
        rules.pathKnown = true;
        rules.resting = isResting(*details.sent);
    }

    void addChanged(const Entry& entry, std::shared_ptr<const GameObject> shared, const EngineObject* was)
    {
        const GameObject& sent = *shared;
        const GameRules& units = m_draft.game.rules;
        if (!sent.box && !sent.shape)
            throw InputError(
                {.cause = "the object " + inQuotes(nameOfKey(entry.key)) + R"( has neither a "box" nor a "shape")"});
        FrameObject& object = m_frame.objects.emplace_back();
        object.exists = true;
        object.type = was != nullptr && was->sent->type == sent.type ? m_previous->objects[*entry.before].type
                                                                     : m_setup.typeNamed(sent.type);
        place(entry, sent, was);

        EngineObject& details = m_draft.engine.objects.emplace_back();
        if (m_draft.followsPrevious()) details.slotBefore = entry.before;
        details.switched = was != nullptr && (filtersDiffer(*was->sent, sent) || (was->switched && !sent.jumped));
        details.startedOff = was != nullptr ? was->startedOff && !sent.jumped : sent.off.has_value();
        if (sent.velocity) details.velocity = inPixels(*sent.velocity, units);
        if (sent.box && sent.shape) details.usedBounds = inPixels(*sent.box, units);
        if (sent.drawn) details.drawn = inPixels(*sent.drawn, units);

        CollisionRules::Object& rules = m_draft.rules.objects.emplace_back(rulesOf(sent));
        rules.resting = isResting(sent) || (was != nullptr && isResting(*was->sent));
        rules.pathKnown = object.active && tracePath(sent, details.slotBefore);
        details.sent = std::move(shared);
    }

    [[nodiscard]] CollisionRules::Object rulesOf(const GameObject& sent) const
    {
        CollisionRules::Object rules{.exact = false,
                                     .sensor = sent.sensor,
                                     .off = sent.off.has_value(),
                                     .blind = sent.blind.has_value(),
                                     .deaf = sent.deaf.has_value(),
                                     .oneWay = sent.oneWay,
                                     .partial = sent.partial,
                                     .body = sent.body,
                                     .never = sent.never.value_or(m_draft.engine.rules->never),
                                     .group = sent.group};
        const CollisionFilter usual;
        if (sent.category || sent.mask)
            rules.filter = {sent.category.value_or(usual.category), sent.mask.value_or(usual.mask)};
        return rules;
    }

    TrueShape shapeOf(const Entry& entry, const GameObject& sent, const EngineObject* was)
    {
        if (was != nullptr && was->sent->shape == sent.shape && m_previous->poses[*entry.before].hasShape)
            return m_previous->shapes->trueShapes[*entry.before];
        ShapeInPixels made = shapeInPixels(sent.shape.parts(), m_draft.game.rules);
        if (made.crosses) {
            m_draft.engine.warnings.push_back("the polygon of " + inQuotes(nameOfKey(entry.key)) +
                                              " crosses itself, so its outline is used as a loop, with no inside");
        }
        return std::move(made.shape);
    }

    /// Gives the newest object its box, shape and pose, or else makes it inactive.
    void place(const Entry& entry, const GameObject& sent, const EngineObject* was)
    {
        const GameRules& units = m_draft.game.rules;
        FrameObject& object = m_frame.objects.back();
        FramePose& pose = m_frame.poses.emplace_back();
        TrueShape& shape = m_shapes.emplace_back();
        std::optional<Box> box;
        if (!sent.shape) {
            box = inPixels(sent.box.value(), units);
        } else if (const std::optional<shapes::Pose> where = poseInPixels(sent.at, sent.angle, sent.radians, units)) {
            shape = shapeOf(entry, sent, was);
            if (shape) box = shape.boundsAt(*where);
            pose = {*where, *where, box.has_value()};
        }
        object.active = box.has_value();
        // One that has lost its place stays where it was last seen, which is where to look.
        object.box = box.value_or(entry.before ? m_previous->objects[*entry.before].box
                                               : Box::at(m_space.bounds.position(), {}));
        object.from = object.box.position();
        object.moved = !entry.before || m_previous->objects[*entry.before].box != object.box ||
                       m_previous->poses[*entry.before].now != pose.now;
        if (box) return;
        const std::string id = nameOfKey(entry.key);
        m_draft.game.flaws.push_back(
            {GameSnapshot::Flaw::Kind::BadBox,
             {entry.key},
             sent.shape ? "The place, angle or shape of " + inQuotes(id) +
                              " has NaN or infinity in it, or lies past the limit of 10,000,000 pixels."
                        : faultOfBox(id, sent.box.value()),
             object.box.centre()});
    }

    /// Gives the newest object its path from the frame before. Returns false if it has none.
    bool tracePath(const GameObject& sent, std::optional<Slot> before)
    {
        FrameObject& object = m_frame.objects.back();
        FramePose& pose = m_frame.poses.back();
        const GameRules& units = m_draft.game.rules;
        const FrameObject* was = before ? &m_previous->objects[*before] : nullptr;
        if (was != nullptr && !(was->active && was->type == object.type &&
                                isMuchTheSame(m_previous->shapes->trueShapes[*before], m_shapes.back())))
            was = nullptr;

        std::optional<Vec2> start;
        if (sent.from && pose.hasShape) {
            start = inPixels(*sent.from, units);
        } else if (sent.from) {
            if (const std::optional<Box> box = inPixels(sent.box.value().movedTo(*sent.from), units))
                start = box->position();
        }
        const Vec2 origin = pose.hasShape ? pose.now.at : object.box.position();
        if (!start && was != nullptr && !sent.jumped) {
            start = pose.hasShape ? m_previous->poses[*before].now.at : was->box.position();
            if (m_space.wraps()) start = origin - m_space.shortestWay(*start, origin);
        }
        // A far longer path is a mistake, and in a small wrapping world it would take for ever to follow.
        constexpr float mostLaps = 16;
        if (!start || (m_space.wraps() &&
                       length(*start - origin) > mostLaps * std::min(m_space.bounds.width, m_space.bounds.height)))
            return false;
        object.from = pose.hasShape ? object.box.position() + (*start - origin) : *start;
        if (pose.hasShape)
            pose.before = {*start,
                           was != nullptr && !sent.jumped ? m_previous->poses[*before].now.angle : pose.now.angle};
        return true;
    }

    void shareShapes()
    {
        if (m_previous != nullptr && m_previous->shapes->trueShapes == m_shapes) {
            m_frame.shapes = m_previous->shapes;
        } else {
            m_frame.shapes = std::make_shared<const Shapes>(Shapes{.trueShapes = std::move(m_shapes), .bySlot = true});
        }
    }

    /// Lets each `partOf` value stand for its objects, unless it is also the id of an object of another body.
    void nameBodies()
    {
        std::vector<CollisionRules::Object>& objects = m_draft.rules.objects;
        bool asBefore = m_previous != nullptr && m_previous->objects.size() == objects.size();
        for (Slot slot = 0; slot < objects.size(); ++slot) {
            CollisionRules::Object& object = objects[slot];
            if (object.partOf) {
                const std::optional<Slot> namesake = m_draft.slotOf(*object.partOf);
                if (!namesake || objects[*namesake].partOf == object.partOf) object.bodyName = *object.partOf;
            }
            asBefore = asBefore && m_previous->rules->of(slot).id == object.id &&
                       m_previous->rules->of(slot).bodyName == object.bodyName;
        }
        if (asBefore) return void(m_draft.engine.named = m_previous->engine->named);
        std::vector<EngineState::Named> named;
        for (Slot slot = 0; slot < objects.size(); ++slot) {
            named.push_back({objects[slot].id, slot});
            if (objects[slot].bodyName != objects[slot].id) named.push_back({objects[slot].bodyName, slot});
        }
        std::ranges::sort(named);
        m_draft.engine.named = std::make_shared<const std::vector<EngineState::Named>>(std::move(named));
    }

    FrameDraft& m_draft;
    Frame& m_frame;
    const Frame* m_previous;
    SetupDraft& m_setup;
    Space m_space;
    std::vector<TrueShape> m_shapes;
    std::vector<Key> m_repeated;
};

}  // namespace

void addEngineObjects(FrameDraft& draft, SetupDraft& setup)
{
    EngineObjectMaker(draft, setup).addAll(draft.record.engine.value());
}

}  // namespace broadscope
