#include "core/capture/trace_writer.h"

#include "core/analysis/oracle.h"
#include "core/base/text.h"
#include "core/capture/binary_form.h"
#include "core/capture/keep_frames.h"
#include "core/capture/trace_reader.h"
#include "core/sim/frame_recorder.h"
#include "core/sim/simulation.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

std::vector<NamePair> interactionsOn(const Frame& frame)
{
    std::vector<NamePair> cells;
    const Setup& setup = *frame.setup;
    forEachCell(setup.types.size(), [&](TypePair cell) {
        if (frame.matrix.interacts(cell)) cells.emplace_back(setup[cell.first()].name, setup[cell.second()].name);
    });
    return cells;
}

bool hasTrueShapes(const Frame& frame)
{
    return !frame.shapes->trueShapes.empty();
}

TraceHeader headerFor(const Frame& frame)
{
    TraceHeader header{{.name = "Broadscope"}, frame.setup->space, {}, interactionsOn(frame)};
    if (frame.grid) header.rules.nodeSize = frame.setup->broadPhase.cellSize;
    for (const TypeDef& type : frame.setup->types) header.types.push_back({type.name, type.swept, type.colour});
    if (hasTrueShapes(frame)) header.engine.emplace();
    return header;
}

TraceObject objectFor(const Frame& frame, Slot slot, const Frame* before)
{
    const FrameObject& object = frame.objects[slot];
    TraceObject result{frame.nameOf(object.identity), static_cast<std::uint32_t>(indexOf(object.type)), object.box};
    const FrameObject* was = before != nullptr && slot < before->objects.size() ? &before->objects[slot] : nullptr;
    const bool goesOn = was != nullptr && was->active && was->identity == object.identity && was->type == object.type;
    // By default a path starts at the object's position on the previous frame, so that case needs nothing more.
    if (goesOn && was->box.position() == object.from) return result;
    result.jumped = object.from == object.box.position();
    if (!result.jumped) result.from = object.from;
    return result;
}

GameObject shapedObjectFor(const Frame& frame, Slot slot, const Frame* before)
{
    const TraceObject plain = objectFor(frame, slot, before);
    GameObject object{.type = (*frame.setup)[frame.objects[slot].type].name};
    const TrueShape* shape = frame.trueShapeIn(slot);
    if (shape == nullptr) return {.type = object.type, .box = plain.box, .jumped = plain.jumped, .from = plain.from};

    std::vector<ShapePart> parts(shape->parts().begin(), shape->parts().end());
    for (ShapePart& part : parts) part.extras = {};
    object.shape = SentShape(std::move(parts));
    const FramePose& pose = frame.poses[slot];
    object.at = pose.now.at;
    if (pose.now.angle != 0) object.angle = pose.now.angle;
    if (overhangOf(frame, slot) > 0) object.box = plain.box;
    const bool goesOn = before != nullptr && slot < before->poses.size() && before->objects[slot].active &&
                        before->objects[slot].identity == frame.objects[slot].identity;
    if (goesOn && before->poses[slot].now == pose.before) return object;
    object.jumped = pose.before == pose.now;
    if (!object.jumped) object.from = pose.before.at;
    return object;
}

/// Adds the objects and candidates of a frame that has true shapes, which takes version 2.
void addShapedObjects(const Frame& frame, const Frame* before, KeepFrameWriter& writer, TraceFrame& record)
{
    KeepFrameWriter::Objects objects;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        if (frame.objects[slot].active) objects.emplace_back(frame.nameIn(slot), shapedObjectFor(frame, slot, before));
    }
    if (before == nullptr) writer.restart();
    EngineRecord& engine = record.engine.emplace();
    writer.write(frame.number, std::move(objects), engine);
    std::vector<NamePair>& candidates = engine.candidates.emplace(record.pairs);
    for (const RejectedCandidate& pair : frame.rejected)
        candidates.emplace_back(frame.nameIn(pair.slotA), frame.nameIn(pair.slotB));
}

void addPlainObjects(const Frame& frame, const Frame* before, TraceFrame& record)
{
    for (const TypeDef& type : frame.setup->types) record.types.push_back(type.name);
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        if (frame.objects[slot].active) record.objects.push_back(objectFor(frame, slot, before));
    }
}

void addGridRecords(const Frame& frame, const GridSnapshot& grid, TraceFrame& record)
{
    for (const GridSnapshot::DirtyMark& mark : grid.dirty) {
        if (mark.age == 0 && mark.key.tier == 0) record.dirty.push_back(mark.key);
    }
    for (const GridSnapshot::Node& node : grid.nodes) {
        if (node.pcl.status < PclStatus::Hit) continue;
        TracePcl& pcl = record.pcls.emplace_back(TracePcl{node.key, node.pcl.status == PclStatus::Rebuilt});
        for (const Slot member : grid.cachedPcl(node)) {
            if (frame.objects[member].active) pcl.members.push_back(frame.nameIn(member));
        }
    }
}

void addPoolRecords(const Frame& frame, const PoolSnapshot& pool, TraceFrame& record)
{
    const std::string name = frame.nameOf({pool.weapon});
    const auto addFreed = [&](const PoolSnapshot::Despawn& despawn) {
        record.pools.push_back({name, PoolEvent::Kind::Free, despawn.place, {}, despawn.why});
    };
    // A recycled bullet frees its slot before the next bullet takes it, unless it was itself fired on this frame.
    std::vector<PoolSnapshot::Despawn> despawns = pool.despawns;
    record.pools.push_back({name, PoolEvent::Kind::Capacity, static_cast<std::uint32_t>(pool.counts.capacity)});
    for (const PoolSnapshot::Spawn& spawn : pool.spawns) {
        const auto madeRoom = std::ranges::find_if(despawns, [&](const PoolSnapshot::Despawn& despawn) {
            return despawn.place == spawn.place && despawn.bullet.shot < spawn.bullet.shot;
        });
        if (madeRoom != despawns.end()) {
            addFreed(*madeRoom);
            despawns.erase(madeRoom);
        }
        record.pools.push_back({name, PoolEvent::Kind::Fire, spawn.place, frame.nameOf(spawn.bullet)});
    }
    std::ranges::for_each(despawns, addFreed);
    record.pools.insert(record.pools.end(), pool.refusedNow, {name, PoolEvent::Kind::Refuse});
}

TraceFrame recordFor(const Frame& frame, const Frame* before, KeepFrameWriter& writer)
{
    TraceFrame record{frame.number};
    for (const FramePair& pair : frame.pairs) record.pairs.emplace_back(frame.nameOf(pair.a), frame.nameOf(pair.b));
    hasTrueShapes(frame) ? addShapedObjects(frame, before, writer, record) : addPlainObjects(frame, before, record);
    if (before != nullptr && (before->matrix != frame.matrix || before->setup != frame.setup))
        record.interactions = interactionsOn(frame);
    if (frame.grid) addGridRecords(frame, *frame.grid, record);
    for (const PoolSnapshot& pool : frame.pools) addPoolRecords(frame, pool, record);
    const auto timeOf = [&](Phase phase) {
        return static_cast<float>(frame.phaseTimes.at(static_cast<std::size_t>(phase))) / 1000;
    };
    record.timings = {
        {"move", timeOf(Phase::Move)}, {"file", timeOf(Phase::File)}, {"find pairs", timeOf(Phase::FindPairs)}};
    return record;
}

/// Returns true if an edit has changed a setting that only a header can express.
bool needsNewHeader(const Frame& frame, const Frame& before)
{
    if (frame.setup == before.setup && frame.shapes == before.shapes) return false;
    TraceHeader now = headerFor(frame);
    TraceHeader then = headerFor(before);
    now.interactions = then.interactions;
    return now != then;
}

}  // namespace

TraceForm formForName(const std::filesystem::path& path)
{
    return lowerCase(path.extension().string()) == ".bstrace" ? TraceForm::Binary : TraceForm::JsonLines;
}

std::string writeRecord(const TraceRecord& record, TraceForm form)
{
    return std::visit(
        [form](const auto& each) { return form == TraceForm::Binary ? binary::write(each) : jsonl::write(each); },
        record);
}

std::optional<Diagnostic> copyTrace(const std::filesystem::path& from, std::optional<FrameNumber> last, TraceForm form,
                                    const ByteSink& sink, const Progress& progress)
{
    RecordFile file(from);
    for (bool hasFrames = false;;) {
        const Result<std::optional<TraceRecord>> record = file.next();
        if (!record) return record.error();
        if (!*record) return hasFrames ? std::nullopt : std::optional(file.parser().noFramesError());
        const auto* frame = std::get_if<TraceFrame>(&**record);
        if (frame != nullptr && last && frame->number > *last) {
            if (hasFrames) return std::nullopt;
            return Diagnostic{from.string(),
                              {},
                              fmt::format("has no frame in the range asked for; its first frame is {}", frame->number)};
        }
        hasFrames = hasFrames || frame != nullptr;
        if (!sink(writeRecord(**record, form)) || !progress(file.progress())) return std::nullopt;
    }
}

void writeRunAsTrace(Level level, FrameNumber last, TraceForm form, const ByteSink& sink, const Progress& progress)
{
    FrameRecorder recorder;
    Simulation simulation(std::move(level), &recorder);
    KeepFrameWriter writer;
    for (FramePtr before;; before = recorder.frame(), simulation.step()) {
        const Frame& frame = *recorder.frame();
        if (before && needsNewHeader(frame, *before)) before.reset();
        if (!before && !sink(writeRecord(headerFor(frame), form))) return;
        if (!sink(writeRecord(recordFor(frame, before.get(), writer), form)) || frame.number >= last) return;
        if (!progress(static_cast<double>(frame.number) / static_cast<double>(last))) return;
    }
}

}  // namespace broadscope
