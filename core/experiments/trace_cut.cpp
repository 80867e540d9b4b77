#include "core/experiments/trace_cut.h"

#include "core/analysis/audit.h"
#include "core/analysis/finding_log.h"
#include "core/base/text.h"
#include "core/capture/trace_excerpt.h"
#include "core/capture/trace_reader.h"
#include "core/capture/trace_writer.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

using Ids = TraceExcerpt::Ids;

/// A finding that lasts longer than this was confirmed long before, or its start is not needed to show it.
constexpr FrameNumber longestCut = 600;

/// The frames before a finding in which other objects are looked for that may have a part in it.
constexpr FrameNumber runUp = 8;

/// Adds the objects that touch those of a finding, or that a query hit.
void addNeighbours(const Frame& frame, const Finding& finding, Ids& ids)
{
    constexpr std::size_t mostNeighbours = 200;
    std::vector<Box> areas{Box::at(finding.where, {})};
    for (const std::string& id : finding.ids) {
        const std::optional<Identity> identity = frame.identityNamed(id);
        if (const std::optional<Slot> slot = identity ? frame.slotOf(*identity) : std::nullopt)
            areas.push_back(frame.objects[*slot].box);
    }
    for (Slot slot = 0; slot < frame.objects.size() && ids.size() < mostNeighbours; ++slot) {
        const Box near = frame.objects[slot].box.grownBy(1 + 2 * frame.rules->margin);
        if (std::ranges::any_of(areas, [&](const Box& area) { return overlaps(area, near); }))
            ids.insert(frame.nameIn(slot));
    }
    if (finding.kind != FindingKind::MissedHit) return;
    for (const EngineQuery& query : frame.engine->queries) {
        if (query.answer != EngineQuery::Answer::Nearest || query.hits.empty()) continue;
        for (const EngineState::Named& hit : frame.engine->objectsNamed(query.hits.front()))
            ids.insert(frame.nameIn(hit.slot));
    }
}

struct Surroundings {
    Ids ids;
    FrameNumber last = 0;  ///< The last frame that the finding may need. It is before any restart.
};

Result<Surroundings> surroundingsOf(const std::filesystem::path& trace, const Finding& finding,
                                    const Progress& progress)
{
    TraceReader reader(trace);
    Surroundings found{{finding.ids.begin(), finding.ids.end()}};
    const FrameNumber lastNeeded = std::min(finding.lastFrame, finding.frame + longestCut);
    for (;;) {
        const Result<FramePtr> next = reader.next();
        if (!next) return next.error();
        if (!*next || !progress(reader.progress())) return found;
        const Frame& frame = **next;
        if (frame.number > finding.frame && frame.game->restarted) return found;
        found.last = frame.number;
        if (std::abs(frame.number - finding.frame) <= runUp) addNeighbours(frame, finding, found.ids);
        if (frame.number > lastNeeded + frame.rules->lag) return found;
    }
}

class TraceCutter {
public:
    TraceCutter(const TraceExcerpt& excerpt, const Finding& finding, const Expectations& expected)
        : m_excerpt(excerpt), m_finding(finding), m_expected(expected)
    {}

    /// Returns nothing if even the whole excerpt does not show the finding.
    std::optional<TraceCut> run(Ids ids)
    {
        m_ids = std::move(ids);
        const FrameNumber earliest = m_excerpt.frames.front().number;
        bool shown = false;
        for (FrameNumber lead = 2; !shown; lead *= 2) {
            const FrameNumber first = std::max(earliest, m_finding.frame - lead);
            shown = accept({first, m_excerpt.frames.back().number}, m_ids);
            if (!shown && first == earliest) return std::nullopt;
        }
        if (!accept(m_range, {m_finding.ids.begin(), m_finding.ids.end()})) {
            for (const std::string& id : Ids(m_ids)) {
                Ids fewer = m_ids;
                if (fewer.erase(id); std::ranges::count(m_finding.ids, id) == 0) accept(m_range, fewer);
            }
        }
        TraceCut cut{m_excerpt.recordsOf(m_range, m_ids), {}, m_ids.size(), m_finding.kind};
        cut.frames = {std::get<TraceFrame>(cut.records.at(1)).number, std::get<TraceFrame>(cut.records.back()).number};
        return cut;
    }

private:
    [[nodiscard]] bool isTheOne(const Finding& found) const
    {
        const auto provenCauseOf = [](const Finding& it) {
            return it.cause && it.cause->certainty == Cause::Certainty::Proven ? it.cause->name : std::string_view();
        };
        return found.kind == m_finding.kind && found.graze == m_finding.graze &&
               provenCauseOf(found) == provenCauseOf(m_finding) &&
               (found.ids == m_finding.ids || found.kind == FindingKind::Pile);
    }

    /// Keeps a cut as the best so far, if it shows the finding and no more other kinds than the last one did. Leaving
    /// objects out must not make up new mistakes.
    bool accept(FrameRange range, const Ids& ids)
    {
        const std::vector<TraceRecord> records = m_excerpt.recordsOf(range, ids);
        FrameMaker maker;
        Auditor auditor(m_expected);
        FindingLog log;
        FramePtr frame;
        std::set<FindingKind> others;
        for (const TraceRecord& record : std::span(records).subspan(1)) {
            frame = maker.make(std::get<TraceFrame>(record), frame.get(),
                               frame ? nullptr : &std::get<TraceHeader>(records.front()));
            bool shown = false;
            for (const Finding& found : log.add(auditor.audit(frame))) {
                shown = shown || isTheOne(found);
                if (!found.isHarmless() && found.kind != m_finding.kind) others.insert(found.kind);
            }
            if (!shown) continue;
            if (m_otherKinds && !std::ranges::includes(*m_otherKinds, others)) return false;
            const TraceExcerpt::WholeFrame& any = m_excerpt.frames.front();
            m_range = {range.first, frame->game->ownNumber + any.number - any.record.number};
            m_ids = ids;
            m_otherKinds = std::move(others);
            return true;
        }
        return false;
    }

    const TraceExcerpt& m_excerpt;
    const Finding& m_finding;
    const Expectations& m_expected;
    FrameRange m_range;
    Ids m_ids;
    std::optional<std::set<FindingKind>> m_otherKinds;
};

}  // namespace

std::string TraceCut::bytes(TraceForm form) const
{
    std::string all;
    for (const TraceRecord& record : records) all += writeRecord(record, form);
    return all;
}

std::string describe(const TraceCut& cut)
{
    return fmt::format("{} in {}, with the finding {}.", counted(cut.objects, "object"),
                       framesOf({.frame = cut.frames.first, .lastFrame = cut.frames.last}), nameOf(cut.kind));
}

Result<std::optional<TraceCut>> cutTrace(const std::filesystem::path& trace, const Finding& finding,
                                         const Expectations& expected, const Progress& progress)
{
    bool cancelled = false;
    const auto halfFrom = [&](double start) {
        return [&, start](double done) { return !(cancelled = cancelled || !progress(start + done / 2)); };
    };
    const Result<Surroundings> around = surroundingsOf(trace, finding, halfFrom(0));
    if (!around) return around.error();
    // An end event that never came may need a begin from long before.
    for (const FrameNumber first : {finding.frame - longestCut, FrameNumber{0}}) {
        Result<TraceExcerpt> excerpt = TraceExcerpt::read(trace, {first, around->last}, around->ids, halfFrom(0.5));
        if (!excerpt) return excerpt.error();
        if (cancelled) return std::optional<TraceCut>();
        if (excerpt->frames.empty()) break;
        for (const NamePair& pair : expected) {
            if (excerpt->header.engine && std::ranges::count(excerpt->header.engine->expect, pair) == 0)
                excerpt->header.engine->expect.push_back(pair);
        }
        if (std::optional<TraceCut> cut = TraceCutter(*excerpt, finding, expected).run(around->ids)) return cut;
    }
    return Diagnostic{
        trace.string(),
        {},
        fmt::format("the finding {} on {} does not show with only the objects near it, so the trace cannot be cut down",
                    nameOf(finding.kind), framesOf(finding))};
}

}  // namespace broadscope
