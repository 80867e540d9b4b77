#include "core/formats/native/level_format.h"

#include "core/level/edit.h"

namespace broadscope {
namespace {

bool needsVersion2(const LevelObject& object)
{
    return object.trueShape || object.oneWay || object.guessed || !object.behaviour.via.empty() ||
           object.behaviour.tuning != PlayerTuning{} || (object.source && !object.source->leadsTo.empty());
}

bool needsVersion2(const ImportChoices& choices)
{
    return choices.view || choices.start || !choices.tiles.empty();
}

bool needsVersion2(const Setup& setup)
{
    return std::ranges::any_of(setup.weapons, [](const Weapon& weapon) { return static_cast<bool>(weapon.shape); }) ||
           std::ranges::any_of(setup.types, [](const TypeDef& type) { return type.role.has_value(); }) || setup.pits ||
           !setup.exits.empty() || !setup.hiddenLayers.empty() || setup.testBudget != Setup::usualTestBudget ||
           (setup.link && needsVersion2(setup.link->choices)) ||
           (!setup.faults.empty() && *setup.faults.rbegin() > FaultKind::DoubleFree);
}

bool needsVersion2(const RecordedStep& step)
{
    const auto* edit = std::get_if<std::shared_ptr<const Edit>>(&step.action);
    if (edit == nullptr) return false;
    const std::optional<Setup>& setup = (*edit)->setup;
    return (setup && needsVersion2(*setup)) || std::ranges::any_of((*edit)->objects, [](const auto& change) {
               return change.second && needsVersion2(*change.second);
           });
}

}  // namespace

int lowestVersionFor(const Level& level)
{
    const auto needs = [](const auto& part) { return needsVersion2(part); };
    return needs(level.setup) || std::ranges::any_of(level.objects, needs) ||
                   std::ranges::any_of(level.recording, needs)
               ? 2
               : 1;
}

}  // namespace broadscope
