#include "core/capture/trace_excerpt.h"

#include "core/capture/trace_reader.h"
#include "core/formats/input_error.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

namespace broadscope {
namespace {

/// Takes out of frames all that is about other objects.
class ObjectFilter {
public:
    explicit ObjectFilter(TraceExcerpt::Ids ids) : m_ids(std::move(ids)), m_names(m_ids) {}

    void apply(TraceExcerpt::WholeFrame& frame)
    {
        TraceFrame& record = frame.record;
        std::erase_if(record.objects, [this](const TraceObject& object) { return !m_ids.contains(object.id); });
        std::erase_if(frame.objects, [this](const auto& object) { return !m_ids.contains(object.first); });
        for (const auto& object : frame.objects) m_names.insert(object.second.partOf);
        std::erase_if(record.pairs, [this](const NamePair& pair) { return drops(pair); });
        std::erase_if(record.ignored, [this](const TraceIgnored& ignored) { return drops(ignored.pair); });
        for (TracePcl& pcl : record.pcls) keepNames(pcl.members);
        std::erase_if(record.pcls, [](const TracePcl& pcl) { return pcl.members.empty(); });
        std::erase_if(record.pools, [this](const PoolEvent& event) { return drops(event); });
        record.dirty.clear();
        record.timings.clear();
        if (record.engine) apply(*record.engine);
    }

private:
    [[nodiscard]] bool drops(const NamePair& pair) const
    {
        return !m_names.contains(pair.first) || !m_names.contains(pair.second);
    }

    bool drops(const PoolEvent& event)
    {
        const std::pair slot(event.pool, event.number);
        if (event.kind == PoolEvent::Kind::Free) return m_othersSlots.contains(slot);
        if (event.kind != PoolEvent::Kind::Fire) return false;
        const bool isAnothers = !event.id.empty() && !m_ids.contains(event.id);
        isAnothers ? void(m_othersSlots.insert(slot)) : void(m_othersSlots.erase(slot));
        return isAnothers;
    }

    void keepNames(std::vector<std::string>& names) const
    {
        std::erase_if(names, [this](const std::string& name) { return !m_names.contains(name); });
    }

    void apply(EngineRecord& engine) const
    {
        engine.marks.clear();
        if (engine.candidates) std::erase_if(*engine.candidates, [this](const NamePair& pair) { return drops(pair); });
        std::erase_if(engine.contacts, [this](const ContactRecord& contact) { return drops(contact.pair); });
        std::erase_if(engine.events, [this](const EventRecord& event) {
            return drops(event.begin ? *event.begin : event.end.value());
        });
        // A ray that stopped at an object which is left out would seem to have missed all behind it.
        std::erase_if(engine.queries, [this](const QueryRecord& query) {
            return query.hit && !query.hit->id.empty() && !m_names.contains(query.hit->id);
        });
        for (QueryRecord& query : engine.queries) {
            if (query.hits) keepNames(*query.hits);
            keepNames(query.skip);
        }
    }

    TraceExcerpt::Ids m_ids;
    TraceExcerpt::Ids m_names;  ///< The ids, and the `partOf` values of their objects.
    std::set<std::pair<std::string, std::uint32_t>> m_othersSlots;
};

TraceExcerpt::WholeFrame wholeFrameOf(TraceFrame record, const Frame& frame, const TraceExcerpt::Ids& ids)
{
    TraceExcerpt::WholeFrame whole{frame.number, std::move(record)};
    if (!whole.record.engine) return whole;
    whole.record.engine->objects.clear();
    whole.record.engine->gone.clear();
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        std::string id = frame.nameOf(frame.objects[slot].identity);
        if (ids.contains(id)) whole.objects.emplace_back(std::move(id), *frame.engine->objects[slot].sent);
    }
    return whole;
}

}  // namespace

Result<TraceExcerpt> TraceExcerpt::read(const std::filesystem::path& trace, FrameRange range, const Ids& ids,
                                        const Progress& progress)
{
    RecordFile file(trace);
    FrameMaker maker;
    ObjectFilter filter(ids);
    TraceExcerpt excerpt;
    std::optional<TraceHeader> newHeader;
    for (FramePtr frame; !frame || frame->number < range.last;) {
        Result<std::optional<TraceRecord>> next = file.next();
        if (!next) return next.error();
        if (!progress(file.progress())) return TraceExcerpt();
        if (!*next) break;
        if (auto* header = std::get_if<TraceHeader>(&**next)) {
            newHeader = std::move(*header);
            continue;
        }
        auto& record = std::get<TraceFrame>(**next);
        try {
            frame = maker.make(record, frame.get(), newHeader ? &*newHeader : nullptr);
        } catch (const InputError& error) {
            return file.parser().diagnostic(error.diagnostic().cause);
        }
        if (frame->game->restarted) excerpt.frames.clear();
        if (newHeader) excerpt.header = *std::exchange(newHeader, std::nullopt);
        if (frame->number < range.first && record.interactions) excerpt.header.interactions = record.interactions;
        if (range.contains(frame->number))
            filter.apply(excerpt.frames.emplace_back(wholeFrameOf(std::move(record), *frame, ids)));
    }
    return excerpt;
}

std::vector<TraceRecord> TraceExcerpt::recordsOf(FrameRange range, const Ids& ids) const
{
    TraceHeader ownHeader = header;
    std::vector<TraceRecord> records(1);
    ObjectFilter filter(ids);
    KeepFrameWriter writer;
    for (const WholeFrame& each : frames) {
        if (each.number < range.first && each.record.interactions) ownHeader.interactions = each.record.interactions;
        if (!range.contains(each.number)) continue;
        WholeFrame frame = each;
        filter.apply(frame);
        if (frame.record.engine) writer.write(frame.record.number, std::move(frame.objects), *frame.record.engine);
        records.emplace_back(std::move(frame.record));
    }
    records.front() = std::move(ownHeader);
    return records;
}

}  // namespace broadscope
