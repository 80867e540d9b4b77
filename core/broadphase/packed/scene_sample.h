#pragma once

#include "core/broadphase/packed/entry.h"
#include "core/broadphase/packed/row_layout.h"

#include <array>
#include <span>

namespace broadscope::packed {

/// What an even sample of some objects suggests. It decides how quick a search is, never what it finds.
class SceneSample {
public:
    SceneSample(const Scene& scene, std::span<const Slot> slots);

    /// Returns the types that make up nearly all of the objects and do not interact among themselves, as bullets may.
    /// It is quicker to file only the other objects, and let these query them. The set may be empty.
    [[nodiscard]] TypeSet queryOnlyTypes() const;
    /// An older name of `queryOnlyTypes`.
    [[nodiscard]] TypeSet crowdThatOnlyAsks() const { return queryOnlyTypes(); }

    /// A row's height, in typical boxes. At twelve, one box in twelve is filed twice. A query looks both ways along its
    /// row where a sweep looks one way, so it wants rows half as high.
    static constexpr float rowsToSweep = 12;
    static constexpr float rowsToProbe = 6;

    /// Returns a row layout for the objects whose types are not in `without`.
    [[nodiscard]] RowLayout layout(float boxesHigh, const TypeSet& without = {}) const;

    /// Returns a length that the sides of nearly all the objects of these types are within.
    [[nodiscard]] float usualLargest(const TypeSet& types) const;

    [[nodiscard]] float middleWidth() const;
    [[nodiscard]] float middleSide() const;
    /// Returns how far the middle object has moved along each axis in this step. It is 0 if most have not moved.
    [[nodiscard]] float middleSpeed() const;

private:
    static constexpr std::size_t mostSamples = 128;

    struct Sample {
        float width = 0;
        float height = 0;
        float speed = 0;
        TypeId type{};
    };

    /// Returns the size that `share` of the chosen samples are within, or 0 if none is chosen.
    template <typename Choose>
    float quantile(float Sample::*measure, double share, Choose choose) const;

    const Scene& m_scene;
    std::size_t m_population;
    std::size_t m_count = 0;
    std::array<Sample, mostSamples> m_samples;
};

}  // namespace broadscope::packed
