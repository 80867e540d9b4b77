#include "core/experiments/run_diff.h"

#include "core/analysis/labels.h"
#include "core/base/text.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

using SlotsById = std::vector<std::pair<std::string, Slot>>;

SlotsById slotsByIdOf(const Frame& frame)
{
    SlotsById slots;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        if (frame.objects[slot].active) slots.emplace_back(frame.nameIn(slot), slot);
    }
    std::ranges::sort(slots);
    return slots;
}

NamePair sortedNames(const Frame& frame, Identity a, Identity b)
{
    NamePair names{frame.nameOf(a), frame.nameOf(b)};
    if (names.second < names.first) names.first.swap(names.second);
    return names;
}

std::vector<NamePair> namedPairsOf(const Frame& frame)
{
    std::vector<NamePair> pairs;
    if (frame.engine) {
        for (const KeyPair pair : frame.engine->pairs)
            pairs.push_back(sortedNames(frame, {pair.first()}, {pair.second()}));
    } else {
        for (const FramePair& pair : frame.pairs) pairs.push_back(sortedNames(frame, pair.a, pair.b));
    }
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
}

/// Returns the items that only the first of two sorted lists has.
template <typename Item, typename Project = std::identity>
std::vector<Item> onlyInTheFirst(const std::vector<Item>& first, const std::vector<Item>& second, Project project = {})
{
    std::vector<Item> only;
    std::ranges::set_difference(first, second, std::back_inserter(only), {}, project, project);
    return only;
}

std::string valueText(const GameValue* given)
{
    if (given == nullptr) return "absent";
    if (const std::string* text = std::get_if<std::string>(&given->value)) return inQuotes(*text);
    return std::visit([](const auto& value) { return fmt::format("{}", value); }, given->value);
}

class FrameComparer {
public:
    FrameComparer(const Frame& a, const Frame& b, float tolerance)
        : m_a(a), m_b(b), m_inA(slotsByIdOf(a)), m_inB(slotsByIdOf(b)),
          m_tolerance(tolerance * (a.game ? a.game->rules.pixelsPerUnit : 1))
    {}

    std::optional<Difference> run()
    {
        constexpr std::array steps{&FrameComparer::compareObjects, &FrameComparer::comparePlaces,
                                   &FrameComparer::comparePairs, &FrameComparer::compareEvents,
                                   &FrameComparer::compareValues};
        for (std::size_t step = 0; step < steps.size(); ++step) {
            (this->*steps.at(step))();
            if (m_ids.empty()) continue;
            std::ranges::sort(m_ids);
            m_ids.erase(std::unique(m_ids.begin(), m_ids.end()), m_ids.end());
            if (m_count > 1)
                m_message += " The frame has " + counted(m_count - 1, "more difference") + " of this kind.";
            return Difference{m_a.number, std::move(m_ids), static_cast<Difference::What>(step), std::move(m_message)};
        }
        return std::nullopt;
    }

private:
    /// Only the first difference is put in words.
    template <typename Describe>
    void note(std::initializer_list<std::string> ids, Describe describe)
    {
        m_ids.insert(m_ids.end(), ids);
        if (m_count++ == 0) m_message = describe();
    }

    /// Needs both frames to have the same ids.
    template <typename Visit>
    void forEachObject(Visit visit)
    {
        for (std::size_t index = 0; index < m_inA.size(); ++index)
            visit(m_inA[index].first, m_inA[index].second, m_inB[index].second);
    }

    [[nodiscard]] std::string_view traitThatDiffers(Slot a, Slot b) const
    {
        if ((*m_a.setup)[m_a.objects[a].type].name != (*m_b.setup)[m_b.objects[b].type].name) return "has another type";
        if (m_a.rules->of(a).off != m_b.rules->of(b).off) return "is switched on in one run and off";
        const TrueShape* one = m_a.trueShapeIn(a);
        const TrueShape* other = m_b.trueShapeIn(b);
        return one != nullptr && other != nullptr && m_tolerance == 0 && !(one->collider() == other->collider())
                   ? "has another shape"
                   : "";
    }

    void compareObjects()
    {
        const auto idOf = [](const auto& entry) -> const std::string& { return entry.first; };
        for (const auto& entry : onlyInTheFirst(m_inA, m_inB, idOf))
            note({entry.first}, [&] { return labelOf(m_a, entry.second) + " is only in the first run."; });
        for (const auto& entry : onlyInTheFirst(m_inB, m_inA, idOf))
            note({entry.first}, [&] { return labelOf(m_b, entry.second) + " is only in the second run."; });
        if (!m_ids.empty()) return;
        forEachObject([this](const std::string& id, Slot a, Slot b) {
            const std::string_view trait = traitThatDiffers(a, b);
            if (!trait.empty())
                note({id}, [&] { return fmt::format("{} {} in the other run.", labelOf(m_a, a), trait); });
        });
    }

    void comparePlaces()
    {
        forEachObject([this](const std::string& id, Slot a, Slot b) {
            const Box& one = m_a.objects[a].box;
            const Box& other = m_b.objects[b].box;
            float apart = std::max(length(one.position() - other.position()), length(one.size() - other.size()));
            float turned = 0;
            if (m_a.trueShapeIn(a) != nullptr && m_b.trueShapeIn(b) != nullptr) {
                apart = length(m_a.poses[a].now.at - m_b.poses[b].now.at);
                turned = static_cast<float>(
                    std::abs(std::remainder(double{m_a.poses[a].now.angle} - m_b.poses[b].now.angle, 360)));
            }
            const float swung = turned * (std::numbers::pi_v<float> / 180) * length(one.size()) / 2;
            if (apart <= m_tolerance && swung <= m_tolerance) return;
            note({id}, [&] {
                return labelOf(m_a, a) +
                       (apart > m_tolerance
                            ? " is " + lengthText(m_a, apart) + " away from where it is in the other run."
                            : fmt::format(" is turned {:.3g} degrees from its angle in the other run.", turned));
            });
        });
    }

    void comparePairs()
    {
        const std::vector<NamePair> inA = namedPairsOf(m_a);
        const std::vector<NamePair> inB = namedPairsOf(m_b);
        for (const bool isFirst : {true, false}) {
            for (const NamePair& pair : isFirst ? onlyInTheFirst(inA, inB) : onlyInTheFirst(inB, inA)) {
                note({pair.first, pair.second}, [&] {
                    return fmt::format("{} and {} are a pair only in the {} run.", inQuotes(pair.first),
                                       inQuotes(pair.second), isFirst ? "first" : "second");
                });
            }
        }
    }

    /// The order counts, because a game's handlers run in it.
    void compareEvents()
    {
        if (!m_a.engine || !m_b.engine) return;
        const auto eventAt = [](const Frame& frame, std::size_t index) -> std::pair<NamePair, std::string> {
            if (index >= frame.engine->events.size()) return {{}, "none"};
            const EngineEvent& event = frame.engine->events[index];
            const NamePair names = sortedNames(frame, {event.pair.first()}, {event.pair.second()});
            return {names, fmt::format("the {} of {} and {}", event.isBegin ? "begin" : "end", inQuotes(names.first),
                                       inQuotes(names.second))};
        };
        for (std::size_t index = 0; index < std::max(m_a.engine->events.size(), m_b.engine->events.size()); ++index) {
            const auto one = eventAt(m_a, index);
            const auto other = eventAt(m_b, index);
            if (one == other) continue;
            const NamePair& names = one.first.first.empty() ? other.first : one.first;
            return note({names.first, names.second}, [&] {
                return fmt::format("Event {} is {} in the first run, and {} in the second.", index + 1, one.second,
                                   other.second);
            });
        }
    }

    void compareValues()
    {
        if (!m_a.engine || !m_b.engine) return;
        forEachObject([this](const std::string& id, Slot a, Slot b) {
            const std::vector<GameValue>& inA = m_a.engine->objects[a].sent->values;
            const std::vector<GameValue>& inB = m_b.engine->objects[b].sent->values;
            const auto find = [](const std::vector<GameValue>& values, const std::string& name) {
                const auto found = std::ranges::find(values, name, &GameValue::name);
                return found != values.end() ? &*found : nullptr;
            };
            for (const std::vector<GameValue>* values : {&inA, &inB}) {
                for (const GameValue& each : *values) {
                    const GameValue* one = find(inA, each.name);
                    const GameValue* other = find(inB, each.name);
                    if (one != nullptr && other != nullptr &&
                        (*one == *other || (valueText(one) == "nan" && valueText(other) == "nan")))
                        continue;
                    return note({id}, [&] {
                        return fmt::format("The value {} of {} is {} in the first run, and {} in the second.",
                                           inQuotes(each.name), labelOf(m_a, a), valueText(one), valueText(other));
                    });
                }
            }
        });
    }

    const Frame& m_a;
    const Frame& m_b;
    SlotsById m_inA;
    SlotsById m_inB;
    float m_tolerance;
    std::vector<std::string> m_ids;
    std::string m_message;
    std::size_t m_count = 0;
};

Difference endOfOneRun(const Frame& ofTheOther, bool firstEnded)
{
    Difference difference{ofTheOther.number};
    for (const auto& entry : slotsByIdOf(ofTheOther)) difference.objects.push_back(entry.first);
    difference.message = fmt::format("The {} run has ended, and the other goes on. They are the same until then.",
                                     firstEnded ? "first" : "second");
    return difference;
}

}  // namespace

std::optional<Difference> differenceBetween(const Frame& a, const Frame& b, float tolerance)
{
    return FrameComparer(a, b, tolerance).run();
}

Result<std::optional<Difference>> firstDifference(FrameStream& a, FrameStream& b, const DiffOptions& options,
                                                  const Progress& progress)
{
    constexpr FrameNumber usualForLevels = 600;
    const bool bothRecorded = a.fractionRead() && b.fractionRead();
    const FrameNumber last =
        options.last.value_or(a.fractionRead() || b.fractionRead() ? allFrames.last : usualForLevels);
    bool sharedAny = false;
    Result<FramePtr> one = a.next({});
    Result<FramePtr> other = b.next({});
    while (one && other && *one && *other && std::max((*one)->number, (*other)->number) <= last) {
        const FrameNumber number = std::min((*one)->number, (*other)->number);
        if ((*one)->number == (*other)->number) {
            sharedAny = true;
            if (std::optional<Difference> difference = differenceBetween(**one, **other, options.tolerance))
                return difference;
        }
        const double done = a.fractionRead().value_or(
            b.fractionRead().value_or(static_cast<double>(number) / (static_cast<double>(last) + 1)));
        if (!progress(done) || (sharedAny && number == last)) return std::optional<Difference>();
        if ((*one)->number == number) one = a.next({});
        if ((*other)->number == number) other = b.next({});
    }
    if (!one || !other) return one ? other.error() : one.error();
    if (!sharedAny)
        return Diagnostic{.cause = "the two runs have no frame number in common, so nothing could be compared"};
    const FramePtr& goingOn = *one ? *one : *other;
    if (!bothRecorded || (*one && *other) || !goingOn || goingOn->number > last) return std::optional<Difference>();
    return std::optional(endOfOneRun(*goingOn, !*one));
}

}  // namespace broadscope
