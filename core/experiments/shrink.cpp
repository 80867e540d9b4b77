#include "core/experiments/shrink.h"

#include "core/base/text.h"
#include "core/experiments/check_run.h"
#include "core/frame/frame.h"
#include "core/frame/pair_test_log.h"
#include "core/level/edits/remove.h"

#include <utility>

namespace broadscope {
namespace {

Level changedBy(Level level, Edit edit)
{
    swapInto(level, edit);
    return level;
}

/// Returns a level that reaches this frame after a few steps, with each active object moving and turning evenly.
Level levelLeadingTo(const Frame& next, FrameNumber steps)
{
    Level level;
    level.setup = *next.setup;
    level.setup.matrix = next.matrix;
    level.setup.viewFollows.reset();
    level.setup.reactions.clear();
    level.setup.weapons.clear();
    level.setup.script.clear();
    const auto back = static_cast<float>(steps);
    for (Slot slot = 0; slot < next.objects.size(); ++slot) {
        const FrameObject& seen = next.objects[slot];
        if (!seen.active) continue;
        LevelObject object{.id = next.nameOf(seen.identity), .type = seen.type, .box = seen.box};
        Vec2 stride = seen.box.position() - seen.from;
        if (const TrueShape* shape = next.trueShapeIn(slot)) {
            const FramePose& pose = next.poses[slot];
            const float turn = std::remainder(pose.now.angle - pose.before.angle, 360.0F);
            stride = pose.now.at - pose.before.at;
            object.setShape(*shape, {pose.now.at, pose.now.angle - turn * back});
            object.spin = turn * stepsPerSecond;
        }
        object.moveBy(-stride * back);
        object.velocity = stride * stepsPerSecond;
        if (std::max({std::abs(object.box.x), std::abs(object.box.y), std::abs(object.velocity.x),
                      std::abs(object.velocity.y)}) <= limits::coordinate)
            level.add(std::move(object));
    }
    return level;
}

/// Adds a script that makes the objects query in the same order as in the frame. They query in the order that they were
/// activated, and a fault may depend on that.
Level askingAsIn(const Frame& frame, Level level)
{
    std::map<std::string, LevelObject*> byId;
    for (LevelObject& object : level.objects) byId[object.id] = &object;
    for (const PairTestLog::Entry& entry : frame.queries->entries) {
        const auto querier = byId.find(frame.nameIn(entry.querier));
        if (querier == byId.end() || !std::exchange(querier->second->active, false)) continue;
        level.setup.script.push_back({0, ScriptStep::SetActive{querier->second->key, true}});
    }
    return level;
}

class Shrinker {
public:
    Shrinker(const std::set<FindingKind>& kinds, const Progress& progress) : m_kinds(kinds), m_progress(progress) {}

    std::optional<Shrunk> run(const Level& level, FrameNumber last)
    {
        m_best.frames = last;
        // What is left of it will be no import of its map.
        Level unlinked = level;
        changeEverySetup(unlinked, [](Setup& setup) { setup.link.reset(); });
        if (!accept(std::move(unlinked))) return std::nullopt;
        m_firstSize = size();
        startLater();
        for (std::size_t before = size() + 1; size() < before && !m_cancelled;) {
            before = size();
            removeParts([](const Level& it) { return it.recording.size(); }, withoutRecordedSteps);
            removeParts([](const Level& it) { return it.objects.size() + it.setup.weapons.size(); }, withoutItems);
            removeParts([](const Level& it) { return it.setup.script.size(); }, withoutScriptSteps);
        }
        simplify();
        return m_cancelled ? std::nullopt : std::optional(std::move(m_best));
    }

private:
    [[nodiscard]] std::size_t size() const
    {
        const Level& level = m_best.level;
        return level.objects.size() + level.setup.weapons.size() + level.setup.script.size() + level.recording.size();
    }

    static bool hasRecordedEdits(const Level& level)
    {
        return std::ranges::any_of(level.recording, [](const RecordedStep& step) {
            return std::holds_alternative<std::shared_ptr<const Edit>>(step.action);
        });
    }

    /// Keeps the candidate as the best so far, and returns true, if it fails the same way and no later.
    bool accept(Level candidate)
    {
        const double done = 1 - std::log1p(static_cast<double>(size())) /
                                    std::log1p(static_cast<double>(std::max(size(), m_firstSize) + 1));
        std::set<FindingKind> lacking = m_kinds;
        std::size_t read = 0;
        FrameNumber reached = 0;
        checkRun(candidate, m_best.frames, [&](const Frame& frame, const FindingLog& log) {
            for (; read < log.findings().size(); ++read) {
                if (!log.findings()[read].isHarmless()) lacking.erase(log.findings()[read].kind);
            }
            reached = frame.number;
            m_cancelled = m_cancelled || !m_progress(m_firstSize > 0 ? done : 0);
            return !lacking.empty() && !m_cancelled;
        });
        if (!lacking.empty()) return false;
        std::erase_if(candidate.recording, [&](const RecordedStep& step) { return step.after > reached; });
        m_best = {std::move(candidate), reached};
        return true;
    }

    /// Tries starting the level just before its failure. Most failures need only their last few frames, and every later
    /// trial is then short too.
    void startLater()
    {
        constexpr FrameNumber furthestBack = 64;
        const FramePtr failing = frameOf(m_best.level, m_best.frames);
        for (FrameNumber back = 1; back <= std::min(furthestBack, failing->number) && !m_cancelled; back *= 2) {
            const FrameNumber allowed = std::exchange(m_best.frames, std::min(m_best.frames, back + 2));
            const Level later = levelLeadingTo(*failing, back);
            if (accept(later) || accept(askingAsIn(*failing, later))) return;
            m_best.frames = allowed;
        }
    }

    /// Tries removing half of the parts, then a quarter, and so on down to single parts.
    template <typename CountOf, typename Without>
    void removeParts(CountOf countOf, Without without)
    {
        for (std::size_t chunk = countOf(m_best.level); chunk > 0 && !m_cancelled;
             chunk = chunk == 1 ? 0 : (chunk + 1) / 2) {
            for (std::size_t first = 0; first < countOf(m_best.level) && !m_cancelled;) {
                std::optional<Level> candidate =
                    without(m_best.level, first, std::min(chunk, countOf(m_best.level) - first));
                if (!candidate || !accept(std::move(*candidate))) first += chunk;
            }
        }
    }

    template <typename Steps>
    static void erase(Steps& steps, std::size_t first, std::size_t count)
    {
        steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(first),
                    steps.begin() + static_cast<std::ptrdiff_t>(first + count));
    }

    static std::optional<Level> withoutRecordedSteps(Level level, std::size_t first, std::size_t count)
    {
        erase(level.recording, first, count);
        // A later edit may use a type that a dropped one added.
        Level edited{level.setup, level.objects};
        for (const RecordedStep& step : level.recording) {
            const auto* recorded = std::get_if<std::shared_ptr<const Edit>>(&step.action);
            if (recorded == nullptr) continue;
            edited = changedBy(std::move(edited), **recorded);
            if (std::ranges::any_of(edited.objects, [&](const LevelObject& object) {
                    return indexOf(object.type) >= edited.setup.types.size();
                }))
                return std::nullopt;
        }
        return level;
    }

    static std::optional<Level> withoutScriptSteps(Level level, std::size_t first, std::size_t count)
    {
        erase(level.setup.script, first, count);
        return level;
    }

    static std::optional<Level> withoutItems(const Level& level, std::size_t first, std::size_t count)
    {
        std::vector<Key> keys;
        for (std::size_t i = first; i < first + count; ++i)
            keys.push_back(i < level.objects.size() ? level.objects[i].key
                                                    : level.setup.weapons[i - level.objects.size()].key);
        return changedBy(level, removeItems(level, keys));
    }

    template <typename Change>
    void attempt(Change change)
    {
        Level candidate = m_best.level;
        change(candidate);
        if (!m_cancelled && (candidate.setup != m_best.level.setup || candidate.objects != m_best.level.objects))
            accept(std::move(candidate));
    }

    /// Removes the settings that the failure does not need, so that what is left is easy to read.
    void simplify()
    {
        attempt([](Level& level) { level.setup.reactions.clear(); });
        attempt([](Level& level) { level.setup.gravity = {}; });
        for (std::size_t i = 0; i < m_best.level.objects.size(); ++i) {
            attempt([i](Level& level) {
                level.objects[i].active = true;
                std::erase_if(level.setup.script, [&](const ScriptStep& step) {
                    const auto* change = std::get_if<ScriptStep::SetActive>(&step.action);
                    return change != nullptr && change->object == level.objects[i].key;
                });
            });
            attempt([i](Level& level) { level.objects[i].behaviour = {}; });
            attempt([i](Level& level) { level.objects[i].body = BodyKind::None; });
            attempt([i](Level& level) { level.objects[i].velocity = {}; });
            attempt([i](Level& level) { level.objects[i].spin = 0; });
            attempt([i](Level& level) { level.objects[i].setShape({}, {}); });
            attempt([i](Level& level) {
                LevelObject& object = level.objects[i];
                const Vec2 origin{std::round(object.origin().x), std::round(object.origin().y)};
                object.box = object.box.movedTo(origin);
                object.setShape(object.trueShape, {origin, std::round(object.pose.angle)});
                object.spin = std::round(object.spin);
                object.velocity = {std::round(object.velocity.x), std::round(object.velocity.y)};
            });
        }
        for (const FaultKind fault : Faults(m_best.level.setup.faults))
            attempt([fault](Level& level) { level.setup.faults.erase(fault); });
        if (hasRecordedEdits(m_best.level)) return;
        for (std::size_t type = m_best.level.setup.types.size(); type-- > 0;) {
            if (!m_best.level.itemsOfType(typeAt(type)).empty()) continue;
            attempt([type](Level& level) { level = changedBy(level, removeType(level, typeAt(type), std::nullopt)); });
        }
    }

    const std::set<FindingKind>& m_kinds;
    const Progress& m_progress;
    Shrunk m_best;
    std::size_t m_firstSize = 0;
    bool m_cancelled = false;
};

}  // namespace

std::string describe(const Shrunk& shrunk, const std::set<FindingKind>& kinds)
{
    const Level& level = shrunk.level;
    std::string text = counted(level.objects.size(), "object");
    if (!level.setup.weapons.empty()) text += ", " + counted(level.setup.weapons.size(), "weapon");
    if (const std::size_t steps = level.setup.script.size() + level.recording.size(); steps > 0)
        text += ", " + counted(steps, "script step");
    for (const FindingKind kind : kinds)
        text += (kind == *kinds.begin() ? ", with the finding " : " and ") + std::string(nameOf(kind));
    return text + " by frame " + std::to_string(shrunk.frames) + '.';
}

std::set<FindingKind> kindsToKeep(std::span<const Finding> findings)
{
    std::set<FindingKind> kinds;
    for (const Finding& finding : findings) {
        if (finding.isError()) kinds.insert(finding.kind);
    }
    const auto warning = std::ranges::find(findings, false, &Finding::isHarmless);
    if (kinds.empty() && warning != findings.end()) kinds.insert(warning->kind);
    return kinds;
}

std::optional<Shrunk> shrink(const Level& level, FrameNumber last, const std::set<FindingKind>& kinds,
                             const Progress& progress)
{
    return Shrinker(kinds, progress).run(level, last);
}

}  // namespace broadscope
