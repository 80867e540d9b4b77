#include "core/course/setting_overrides.h"

namespace broadscope {

bool SettingOverrides::applyTo(Setup& setup) const
{
    BroadPhaseSettings& settings = setup.broadPhase;
    settings.strategy = strategy.value_or(settings.strategy);
    settings.pcl = pcl.value_or(settings.pcl);
    settings.cellSize = cellSize.value_or(settings.cellSize);
    for (const auto& [filter, on] : filters) settings.filters.*filter = on;

    for (const auto& [fault, on] : faults) {
        if (on) setup.faults.insert(fault);
        if (!on) setup.faults.erase(fault);
    }
    for (Weapon& weapon : setup.weapons) {
        weapon.pool.capacity = capacity.value_or(weapon.pool.capacity);
        weapon.pool.whenFull = whenFull.value_or(weapon.pool.whenFull);
        weapon.pool.pooled = pooled.value_or(weapon.pool.pooled);
    }
    for (const Cell& cell : cells) {
        const std::optional<TypeId> one = setup.findType(cell.one);
        const std::optional<TypeId> other = setup.findType(cell.other);
        if (!one || !other) return false;
        setup.matrix.set({*one, *other}, cell.on);
    }
    for (const auto& [name, on] : swept) {
        const std::optional<TypeId> type = setup.findType(name);
        if (!type) return false;
        setup[*type].swept = on;
    }
    return !setup.weapons.empty() || !(capacity || whenFull || pooled);
}

bool SettingOverrides::holdIn(const Setup& setup) const
{
    Setup switched = setup;
    return applyTo(switched) && switched == setup;
}

}  // namespace broadscope
