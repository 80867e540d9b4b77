#include "core/capture/motion_types.h"

#include "core/analysis/pair_rules.h"

namespace broadscope {
namespace {

/// Returns an object's rules without those that have no bearing on what it pairs with while it is on.
CollisionRules::Object pairingRulesOf(const CollisionRules::Object& object)
{
    return {.filter = object.filter,
            .sensor = object.sensor,
            .blind = object.blind,
            .body = object.never.empty() ? std::nullopt : object.body,
            .never = object.never,
            .group = object.group};
}

bool pairAlike(const CollisionRules::Object& a, const CollisionRules::Object& b)
{
    return a.filter == b.filter && a.sensor == b.sensor && a.blind == b.blind && a.body == b.body &&
           a.never == b.never && a.group == b.group;
}

}  // namespace

TypeId MotionTypes::typeFor(const Frame& frame, Slot slot, Setup& setup)
{
    const Kind kind{frame.objects[slot].type, pairingRulesOf(frame.rules->of(slot))};
    const auto typeOf = [&](auto place) { return typeAt(static_cast<std::size_t>(place - m_kinds.begin())); };
    const auto found = std::ranges::find_if(
        m_kinds, [&](const Kind& each) { return each.type == kind.type && pairAlike(each.rules, kind.rules); });
    if (found != m_kinds.end()) return typeOf(found);
    if (m_kinds.size() == limits::types) {
        m_ranOut = true;
        return typeOf(std::min(std::ranges::find(m_kinds, kind.type, &Kind::type), m_kinds.end() - 1));
    }

    TypeDef type = (*frame.setup)[kind.type];
    for (int number = 2; setup.findType(type.name); ++number)
        type.name = (*frame.setup)[kind.type].name + '-' + std::to_string(number);
    type.colour = frame.setup->colourOf(kind.type);
    setup.types.push_back(std::move(type));
    m_kinds.push_back(kind);
    return typeAt(m_kinds.size() - 1);
}

std::vector<std::pair<TypePair, bool>> MotionTypes::followMatrix(const Frame& frame, Setup& setup)
{
    std::vector<std::pair<TypePair, bool>> switches;
    if (m_kindsWithCells == m_kinds.size() && frame.setup == m_gameSetup) return switches;
    m_gameSetup = frame.setup;
    forEachCell(m_kinds.size(), [&](TypePair cell) {
        const Kind& a = m_kinds[indexOf(cell.first())];
        const Kind& b = m_kinds[indexOf(cell.second())];
        const bool on = frame.matrix.interacts({a.type, b.type}) &&
                        exclusionBetween(*frame.rules, a.rules, b.rules) == Exclusion::None;
        if (indexOf(cell.second()) >= m_kindsWithCells) {
            // Nothing of a new type has been active yet, so its cells can be on from the start.
            setup.matrix.set(cell, on);
        } else if (on != m_matrix.interacts(cell)) {
            switches.emplace_back(cell, on);
        }
        m_matrix.set(cell, on);
    });
    m_kindsWithCells = m_kinds.size();
    return switches;
}

}  // namespace broadscope
