#include "core/level/edits/reimport.h"

#include "core/base/text.h"
#include "core/level/edits/remove.h"
#include "core/level/unique_ids.h"

#include <deque>

namespace broadscope {
namespace {

Diagnostic tooManyTypes()
{
    return {.cause = "together with the level's own, that is more than the limit of " + counted(limits::types, "type")};
}

using Place = std::tuple<std::string, std::size_t, std::string, std::int64_t, std::int64_t>;

/// Returns where in the map an object came from, or nothing if the user added it.
std::optional<Place> placeOf(const LevelObject& object)
{
    if (object.guessed) return Place{{}, std::variant_npos, {}, 0, 0};
    if (!object.source) return std::nullopt;
    const Source& source = *object.source;
    const auto* number = std::get_if<std::int64_t>(&source.item);
    const auto* id = std::get_if<std::string>(&source.item);
    const auto* cell = std::get_if<Source::Cell>(&source.item);
    // A text id is unique across layers, so it still matches after the object moves to another layer. A number may be
    // only a position in one layer's list, as in LDtk's oldest files.
    if (id != nullptr) return Place{{}, source.item.index(), *id, 0, 0};
    return Place{source.layer,
                 source.item.index(),
                 {},
                 number != nullptr ? *number : (cell != nullptr ? cell->column : 0),
                 cell != nullptr ? cell->row : 0};
}

/// Gives an object the box or the shape that the map has for it. One that spins stays a shape, since a plain box cannot
/// turn.
void takeGeometry(LevelObject& object, const LevelObject& fresh)
{
    if (object.spin != 0 && !fresh.trueShape && fresh.shape.isBox()) {
        if (object.box == fresh.box) return;
        return object.setShape(TrueShape(ShapePart{.kind = ShapePart::Kind::Rect, .size = fresh.box.size()}),
                               {fresh.box.centre()});
    }
    object.setShape(fresh.trueShape, fresh.pose);
    object.box = fresh.box;
    object.shape = fresh.shape;
}

class Reimporter {
public:
    Reimporter(const Level& level, const Level& fresh)
        : m_level(level), m_fresh(fresh),
          m_sameChoices(level.setup.link && fresh.setup.link && level.setup.link->choices == fresh.setup.link->choices)
    {}

    Result<Edit> run()
    {
        m_edit = removeItems(m_level, match());
        if (!m_edit.setup) m_edit.setup = m_level.setup;
        if (!mapTypes(*m_edit.setup)) return tooManyTypes();
        m_edit.setup->link = m_fresh.setup.link;
        m_edit.setup->space.bounds = m_fresh.setup.space.bounds;
        m_edit.setup->exits = m_fresh.setup.exits;
        if (changed(&ImportChoices::view) ||
            (m_level.firstPlayer() == nullptr && m_level.setup.gravity == Vec2{} && gainsPlayer())) {
            m_edit.setup->gravity = m_fresh.setup.gravity;
            m_edit.setup->pits = m_fresh.setup.pits;
        }
        if (m_level.slotCount() + m_gained > limits::objects + m_lost)
            return Diagnostic{.cause = "together with the level's own, that is more than the limit of " +
                                       counted(limits::objects, "object")};
        putObjects();
        adjustMoves();
        return std::move(m_edit);
    }

private:
    template <typename Choice>
    [[nodiscard]] bool changed(Choice ImportChoices::*choice) const
    {
        return m_level.setup.link && m_fresh.setup.link &&
               m_level.setup.link->choices.*choice != m_fresh.setup.link->choices.*choice;
    }

    /// Returns true for a player that the import has added, if the level has one of the user's own or has done without.
    [[nodiscard]] bool isUnwanted(const LevelObject& fresh) const
    {
        const LevelObject* own = m_level.firstPlayer();
        if (!fresh.guessed ||
            std::ranges::any_of(m_level.objects, [](const LevelObject& each) { return each.guessed.has_value(); }))
            return false;
        return own != nullptr ? !own->source || m_sameChoices : m_sameChoices && fresh.guessed == Guessed::Start;
    }

    /// Matches each newly imported object with an existing one. Returns the objects that the map no longer has.
    std::vector<Key> match()
    {
        std::map<Place, std::deque<const LevelObject*>> waiting;
        for (const LevelObject& object : m_level.objects) {
            if (const std::optional<Place> place = placeOf(object)) waiting[*place].push_back(&object);
        }
        for (const LevelObject& object : m_fresh.objects) {
            const std::optional<Place> place = placeOf(object);
            const auto found = place ? waiting.find(*place) : waiting.end();
            const bool isNew = found == waiting.end() || found->second.empty();
            m_matches.push_back(isNew ? nullptr : found->second.front());
            isNew ? void(++m_gained) : found->second.pop_front();
        }
        std::vector<Key> gone;
        for (const auto& entry : waiting) {
            for (const LevelObject* object : entry.second) gone.push_back(object->key);
        }
        m_lost = gone.size();
        return gone;
    }

    [[nodiscard]] bool gainsPlayer() const
    {
        const LevelObject* player = m_fresh.firstPlayer();
        return player != nullptr && !isUnwanted(*player) &&
               m_matches.at(static_cast<std::size_t>(player - m_fresh.objects.data())) == nullptr;
    }

    /// Finds a type that the user has renamed since the last import, by looking at its matched objects.
    [[nodiscard]] std::optional<TypeId> renamedFrom(TypeId freshType) const
    {
        for (std::size_t i = 0; m_sameChoices && i < m_matches.size(); ++i) {
            if (m_matches[i] != nullptr && m_fresh.objects[i].type == freshType &&
                !m_fresh.setup.findType(m_level.setup[m_matches[i]->type].name))
                return m_matches[i]->type;
        }
        return std::nullopt;
    }

    bool mapTypes(Setup& setup)
    {
        TypeSet added;
        for (const TypeDef& type : m_fresh.setup.types) {
            std::optional<TypeId> own = m_level.setup.findType(type.name);
            if (!own) own = renamedFrom(typeAt(m_types.size()));
            // A type that the new choices give another role is set up afresh.
            if (own && !m_sameChoices && setup[*own].role != type.role) {
                setup[*own].role = type.role;
                setup[*own].locked = type.locked;
                setup[*own].colour = type.colour;
                added.set(*own);
            }
            if (!own) {
                if (setup.types.size() == limits::types) return false;
                own = typeAt(setup.types.size());
                setup.types.push_back(type);
                added.set(*own);
            }
            m_types.push_back(*own);
        }
        if (gainsPlayer()) added.set(m_types[indexOf(m_fresh.firstPlayer()->type)]);
        forEachCell(m_types.size(), [&](TypePair freshCell) {
            const TypePair cell(m_types[indexOf(freshCell.first())], m_types[indexOf(freshCell.second())]);
            const Reaction* reaction = m_fresh.setup.reactionOf(freshCell);
            const Reaction* own = setup.reactionOf(cell);
            const bool isNew = added.contains(cell.first()) || added.contains(cell.second());
            if (isNew) setup.matrix.set(cell, m_fresh.setup.matrix.interacts(freshCell));
            // A reaction is what makes cells passable, so new choices of what is solid must update that reaction.
            const bool onlySolidity = own == nullptr || own->kind == ReactionKind::Report;
            if (!isNew && (m_sameChoices || !onlySolidity || !m_fresh.setup.matrix.interacts(freshCell))) return;
            setup.reactions.erase(cell);
            if (reaction != nullptr) setup.reactions[cell] = *reaction;
        });
        return true;
    }

    void putObjects()
    {
        UniqueIds ids(m_level);
        std::size_t keys = m_level.keysUsed;
        for (std::size_t i = 0; i < m_matches.size(); ++i) {
            const LevelObject& fresh = m_fresh.objects[i];
            const LevelObject* old = m_matches[i];
            if (isUnwanted(fresh)) continue;
            // Removing other objects may already have changed this one, for example by clearing its chase target.
            const auto edited = old != nullptr ? m_edit.objects.find(old->key) : m_edit.objects.end();
            LevelObject object =
                edited != m_edit.objects.end() ? edited->second.value() : (old != nullptr ? *old : fresh);
            object.type = m_types[indexOf(fresh.type)];
            if (old == nullptr) {
                object.key = keyAt(keys++);
                object.id = weaponOfBulletId(fresh.id, m_level.setup) != nullptr
                                ? ids.takeNumbered(m_fresh.setup[fresh.type].name)
                                : ids.take(fresh.id);
            } else {
                update(object, *old, fresh);
            }
            if (old == nullptr || object != *old) m_edit.put(object);
        }
    }

    void update(LevelObject& object, const LevelObject& old, const LevelObject& fresh)
    {
        object.source = fresh.source;
        if (fresh.guessed != Guessed::Start || changed(&ImportChoices::view)) object.guessed = fresh.guessed;
        // Where a guessed player is, and how large, is the user's to change.
        if (!fresh.guessed || changed(&ImportChoices::view)) {
            takeGeometry(object, fresh);
        } else if (fresh.guessed == Guessed::Size) {
            object.moveBy(fresh.box.centre() - object.box.centre());
        }
        if (static_cast<bool>(object.trueShape) != static_cast<bool>(old.trueShape))
            m_originShifts[old.key] = (object.origin() - object.box.position()) - (old.origin() - old.box.position());
        if (m_sameChoices) return;
        const bool hasNewRole =
            m_level.setup[old.type].role && m_level.setup[old.type].role != m_fresh.setup[fresh.type].role;
        const bool playsOtherwise =
            fresh.behaviour.isPlayer() && (!old.behaviour.isPlayer() || changed(&ImportChoices::view));
        if (hasNewRole || playsOtherwise) object.behaviour = fresh.behaviour;
        if (hasNewRole || playsOtherwise || !old.isMobile()) object.body = fresh.body;
    }

    /// A scripted move places a box by its corner and a shape by its origin. This keeps the moves of an object that has
    /// changed from one to the other going where they went.
    void adjustMoves()
    {
        for (ScriptStep& step : m_edit.setup.value().script) {
            auto* move = std::get_if<ScriptStep::Move>(&step.action);
            const auto shift = move != nullptr ? m_originShifts.find(move->object) : m_originShifts.end();
            if (shift == m_originShifts.end()) continue;
            move->to = move->to + shift->second;
            move->size.reset();
        }
    }

    const Level& m_level;
    const Level& m_fresh;
    bool m_sameChoices;
    Edit m_edit;
    std::vector<const LevelObject*> m_matches;  ///< The existing object for each newly imported one, or null.
    std::vector<TypeId> m_types;                ///< The level's type for each newly imported type.
    std::map<Key, Vec2> m_originShifts;
    std::size_t m_gained = 0;
    std::size_t m_lost = 0;
};

}  // namespace

Result<Edit> reimport(const Level& level, const Level& fresh)
{
    return Reimporter(level, fresh).run();
}

Result<Edit> adoptLayers(const Setup& setup, const Setup& from, bool withMatrix)
{
    Setup changed = setup;
    for (TypeDef& type : changed.types) type.layer.reset();
    std::vector<TypeId> types;
    for (const TypeDef& type : from.types) {
        const auto alike = std::ranges::find(setup.types, lowerCase(type.name),
                                             [](const TypeDef& own) { return lowerCase(own.name); });
        const bool isFree = alike != setup.types.end() && !from.findType(alike->name) &&
                            !changed.types[static_cast<std::size_t>(alike - setup.types.begin())].layer;
        const std::optional<TypeId> own =
            changed.ensureType(isFree && !setup.findType(type.name) ? alike->name : type.name);
        if (!own) return tooManyTypes();
        changed[*own].layer = type.layer;
        types.push_back(*own);
    }
    forEachCell(withMatrix ? types.size() : 0, [&](TypePair cell) {
        changed.matrix.set({types[indexOf(cell.first())], types[indexOf(cell.second())]}, from.matrix.interacts(cell));
    });
    changed.unityMatrix = from.unityMatrix;
    return Edit{.setup = std::move(changed)};
}

}  // namespace broadscope
