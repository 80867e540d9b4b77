#include "core/formats/map/map_types.h"

#include "core/base/text.h"
#include "core/formats/input_error.h"
#include "core/level/roles.h"

namespace broadscope {
namespace {

/// Returns the colour of a role, which is the same in every map.
Colour colourOfRole(TypeRole role)
{
    switch (role) {
    case TypeRole::Solid: return Colour{0x8f, 0xa3, 0xc4};
    case TypeRole::OneWay: return Colour{0x4d, 0xd0, 0xc4};
    case TypeRole::Ladder: return Colour{0xc9, 0x96, 0x5a};
    case TypeRole::Hazard: return Colour{0xf0, 0x5a, 0x4f};
    case TypeRole::Pickup: return Colour{0xf0, 0xe4, 0x42};
    case TypeRole::Enemy: return Colour{0xe6, 0x9f, 0x00};
    case TypeRole::Door:
    case TypeRole::Goal: return Colour{0x3f, 0xcf, 0x8e};
    case TypeRole::Player: return Colour{0x56, 0xb4, 0xe9};
    case TypeRole::Marker: return Colour{0xcc, 0x79, 0xa7};
    case TypeRole::Scenery: break;
    }
    return Colour{0x80, 0x86, 0x90};
}

}  // namespace

TypeId MapTypes::typeFor(const Map::Kind& kind, const KindChoice& choice)
{
    const TypeRole role = choice.as.value_or(TypeRole::Marker);
    const Traits traits{role, kind.facts.filter, kind.facts.isLoose, !choice.cells && !kind.facts.className.empty()};
    const bool isPlainScenery =
        role == TypeRole::Scenery && kind.facts.className.empty() && choice.type == kind.usual.type;
    // A level whose type had no name could be saved, but not opened again.
    const std::string given = choice.type.empty() ? "unnamed" : choice.type;
    const std::string stem = isPlainScenery ? "scenery" : given;
    std::string name = stem;
    for (int attempt = 1; const std::optional<TypeId> known = m_setup.findType(name); ++attempt) {
        if (tryToShare(*known, traits)) return *known;
        name = stem + ' ' + std::string(nameOf(role)) + (attempt > 1 ? ' ' + std::to_string(attempt) : "");
    }
    if (m_setup.types.size() == limits::types)
        throw InputError({m_map.path.string(),
                          {},
                          "has more kinds of cell and object than the limit of " + counted(limits::types, "type")});
    m_setup.types.push_back({.name = name,
                             .colour = kind.colour.value_or(colourOfRole(role)),
                             .locked = role == TypeRole::Scenery,
                             .role = role});
    m_traits.push_back(traits);
    return typeAt(m_traits.size() - 1);
}

/// Returns true if a kind can have this type. One class stays one type even if only some of its objects are solid. It
/// then has no role, and their bodies say which.
bool MapTypes::tryToShare(TypeId type, const Traits& traits)
{
    Traits& known = m_traits[indexOf(type)];
    if (known.filter != traits.filter) return false;
    const auto isPassive = [](const Traits& each) {
        return each.isClassOfObjects && (blocksPlayers(each.role) || isInert(each.role));
    };
    // The types of an exported level are its own, whatever would be guessed of them.
    if (known.role != traits.role && !m_map.exportedFrom) {
        if (!isPassive(known) || !isPassive(traits)) return false;
        m_setup[type].role.reset();
        m_setup[type].locked = false;
        if (!blocksPlayers(known.role)) known.role = blocksPlayers(traits.role) ? traits.role : TypeRole::Marker;
    }
    known.isLoose = known.isLoose || traits.isLoose;
    return true;
}

void MapTypes::makeMarker(TypeId type)
{
    m_traits[indexOf(type)].role = TypeRole::Marker;
    m_setup[type].role = TypeRole::Marker;
    m_setup[type].colour = colourOfRole(TypeRole::Marker);
}

bool MapTypes::interact(const Traits& a, const Traits& b)
{
    const auto moves = [](const Traits& each) { return each.isLoose || each.role == TypeRole::Enemy; };
    if (!moves(a) && !moves(b)) return false;
    if (a.filter && b.filter) return a.filter->sees(*b.filter) || b.filter->sees(*a.filter);
    return (moves(a) && blocksPlayers(b.role)) || (moves(b) && blocksPlayers(a.role));
}

void MapTypes::chooseMatrix(std::optional<TypeId> player)
{
    forEachCell(m_traits.size(), [&](TypePair cell) {
        const bool withPlayer = player && cell.includes(*player);
        if (!withPlayer)
            return m_setup.matrix.set(cell,
                                      interact(m_traits[indexOf(cell.first())], m_traits[indexOf(cell.second())]));
        const Traits& own = m_traits[indexOf(*player)];
        const Traits& other = m_traits[indexOf(cell.first() == *player ? cell.second() : cell.first())];
        if (cell.first() == cell.second() || other.role == TypeRole::Scenery) return;
        const bool sees = !own.filter || !other.filter || own.filter->sees(*other.filter);
        m_setup.matrix.set(cell, sees || other.filter->sees(*own.filter));
        // In Godot, only a body whose own mask has the other's layer is stopped by it.
        if (!sees && m_setup.matrix.interacts(cell) && blocksPlayers(other.role))
            m_setup.reactions[cell] = {ReactionKind::Report};
    });
}

}  // namespace broadscope
