#include "core/broadphase/packed/scene_sample.h"

namespace broadscope::packed {

SceneSample::SceneSample(const Scene& scene, std::span<const Slot> slots) : m_scene(scene), m_population(slots.size())
{
    const std::size_t wanted = std::min(slots.size(), std::clamp<std::size_t>(slots.size() / 32, 32, mostSamples));
    for (std::size_t i = 0; i < wanted; ++i) {
        // Each from its own stretch of the list, at an uneven place, because levels repeat in patterns.
        const std::size_t first = i * slots.size() / wanted;
        const std::size_t length = (i + 1) * slots.size() / wanted - first;
        const Object& object = scene.objects.inSlot(slots[first + (i * i * 7919) % length]);
        if (!scene.canBeInPair(object)) continue;
        const Vec2 way = object.box.position() - scene.reach(object).from;
        const Vec2 step = object.box.position() - object.from;
        m_samples[m_count++] = {object.box.width + std::abs(way.x), object.box.height + std::abs(way.y),
                                (std::abs(step.x) + std::abs(step.y)) / 2, object.type};
    }
}

template <typename Choose>
float SceneSample::quantile(float Sample::*measure, double share, Choose choose) const
{
    std::array<float, mostSamples> values{};
    std::size_t count = 0;
    for (const Sample& sample : std::span(m_samples.data(), m_count)) {
        if (choose(sample.type)) values[count++] = sample.*measure;
    }
    if (count == 0) return 0;
    const auto place = static_cast<std::size_t>(share * static_cast<double>(count - 1));
    std::nth_element(values.data(), values.data() + place, values.data() + count);
    return values[place];
}

TypeSet SceneSample::queryOnlyTypes() const
{
    if (!m_scene.filters.matrix) return {};
    std::array<std::uint8_t, limits::types> heads{};
    std::array<TypeId, mostSamples> types{};
    std::size_t typeCount = 0;
    for (const Sample& sample : std::span(m_samples.data(), m_count)) {
        if (heads[indexOf(sample.type)]++ == 0) types[typeCount++] = sample.type;
    }
    const std::span seen(types.data(), typeCount);
    std::ranges::sort(seen, std::greater(), [&](TypeId type) { return std::pair(heads[indexOf(type)], type); });

    TypeSet crowd;
    std::size_t inCrowd = 0;
    for (const TypeId type : seen) {
        const auto clashes = [&](TypeId other) {
            return (other == type || crowd.contains(other)) && m_scene.matrix.interacts({type, other});
        };
        if (std::ranges::any_of(seen, clashes)) continue;
        crowd.set(type);
        inCrowd += heads[indexOf(type)];
    }
    return 8 * inCrowd >= 7 * m_count ? crowd : TypeSet{};
}

RowLayout SceneSample::layout(float boxesHigh, const TypeSet& without) const
{
    const auto isFiled = [&](TypeId type) { return !without.contains(type); };
    const auto any = [](TypeId /*type*/) { return true; };
    // The second term keeps tall boxes from being filed in very many rows.
    const float wanted = std::max(
        {boxesHigh * quantile(&Sample::height, 0.5, any), 2 * quantile(&Sample::height, 0.97, isFiled), 0x1p-10F});
    // In steps of 64, 96, 128, so that the rows do not shift with every sample.
    const float step = std::exp2(std::floor(std::log2(std::min(wanted, 0x1p40F)))) / 2;
    return {step * std::min(4.0F, std::round(wanted / step)), RowLayout::bucketsFor(m_population)};
}

float SceneSample::usualLargest(const TypeSet& types) const
{
    const auto isAmong = [&](TypeId type) { return types.contains(type); };
    return std::max(quantile(&Sample::width, 0.97, isAmong), quantile(&Sample::height, 0.97, isAmong));
}

float SceneSample::middleWidth() const
{
    return quantile(&Sample::width, 0.5, [](TypeId /*type*/) { return true; });
}

float SceneSample::middleSide() const
{
    return (middleWidth() + quantile(&Sample::height, 0.5, [](TypeId /*type*/) { return true; })) / 2;
}

float SceneSample::middleSpeed() const
{
    return quantile(&Sample::speed, 0.5, [](TypeId /*type*/) { return true; });
}

}  // namespace broadscope::packed
