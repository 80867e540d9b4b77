#pragma once

#include "core/contacts/collision_world.h"
#include "core/frame/frame.h"
#include "core/inspectors/delta_coding.h"
#include "core/inspectors/inspector.h"

namespace broadscope {

/// The base of an inspector that records the broad phase `Structure` as a value of the type `Snapshot`. That type needs
/// `operator==`, and its fields listed with `BROADSCOPE_FIELDS`.
template <typename Structure, typename Snapshot>
class SnapshotInspector : public StrategyInspector {
public:
    void record(const CollisionWorld& world, Frame& frame, const Frame* previous) const final
    {
        const Snapshot none;
        frame.snapshot = {world.settings().strategy,
                          snapshotOf(dynamic_cast<const Structure&>(world.broadPhase()), world.scene(), frame.number,
                                     previous != nullptr ? orElse(previous->snapshot, none) : none)};
    }

    void pack(Packer& packer, const StrategySnapshot& snapshot, const StrategySnapshot& base) const final
    {
        const Snapshot none;
        packer.put(orElse(snapshot, none), orElse(base, none));
    }

    void unpack(Unpacker& unpacker, Strategy strategy, StrategySnapshot& snapshot,
                const StrategySnapshot& base) const final
    {
        const Snapshot none;
        Snapshot data;
        unpacker.get(data, orElse(base, none));
        snapshot = {strategy, std::move(data)};
    }

    [[nodiscard]] std::size_t sizeOf(const StrategySnapshot& snapshot) const final
    {
        const Snapshot none;
        return std::apply([](const auto&... fields) { return (bytesOfField(fields) + ...); },
                          fieldsOf(orElse(snapshot, none)));
    }

protected:
    /// Returns the broad phase's insides after a search. `previous` is empty if the last frame has no such snapshot.
    [[nodiscard]] virtual Snapshot snapshotOf(const Structure& structure, const Scene& scene, FrameNumber now,
                                              const Snapshot& previous) const = 0;

    /// Returns the snapshot of a frame that this inspector recorded.
    static const Snapshot& snapshotIn(const Frame& frame)
    {
        const auto* data = frame.snapshot.as<Snapshot>();
        if (data == nullptr) throw std::invalid_argument("broadscope: the frame was not recorded in full detail");
        return *data;
    }

private:
    static const Snapshot& orElse(const StrategySnapshot& snapshot, const Snapshot& none)
    {
        const auto* data = snapshot.as<Snapshot>();
        return data != nullptr ? *data : none;
    }

    template <typename Field>
    static std::size_t bytesOfField(const Field& field)
    {
        if constexpr (std::ranges::range<Field>) {
            return field.capacity() * sizeof(std::ranges::range_value_t<Field>);
        } else {
            return sizeof(Field);
        }
    }
};

}  // namespace broadscope
