#include "app/input_frames.h"
#include "core/base/text.h"
#include "core/experiments/frame_queries.h"
#include "core/formats/json/json_text.h"

#include <iostream>

namespace broadscope::app {
namespace {

struct NamedHit {
    std::string id;
    std::optional<shapes::RayHit> onRay;
};

struct QueryAnswer {
    std::vector<NamedHit> hits;
    Count visited = 0;
};

QueryAnswer answerQuery(const QueryCommand& query, const Frame& frame, const TypeSet& types)
{
    const FrameQueries filed(frame, types);
    const auto nameOfHit = [&](ObjectId id) { return frame.nameOf(filed.identityOf(id)); };
    QueryAnswer answer;
    if (const auto* ray = std::get_if<QueryCommand::Ray>(&query.probe)) {
        const RayQueryResult result = queryRay(filed.world(), ray->from, ray->to);
        for (const RayQueryResult::Hit& hit : result.hits)
            answer.hits.push_back({nameOfHit(hit.id), static_cast<const shapes::RayHit&>(hit)});
        answer.visited = result.visited;
    } else {
        const auto* circle = std::get_if<QueryCommand::Circle>(&query.probe);
        const AreaQueryResult result = circle != nullptr ? queryCircle(filed.world(), circle->centre, circle->radius)
                                                         : queryBox(filed.world(), std::get<Box>(query.probe));
        for (const ObjectId id : result.hits) answer.hits.push_back({nameOfHit(id)});
        answer.visited = result.visited;
    }
    std::ranges::sort(answer.hits, {}, [](const NamedHit& hit) {
        return std::pair<float, std::string_view>(hit.onRay ? hit.onRay->fraction : 0, hit.id);
    });
    return answer;
}

void printAnswerJson(const QueryAnswer& answer)
{
    std::vector<json::Text> hits;
    for (const NamedHit& hit : answer.hits) {
        json::Record record;
        record.add("id", hit.id);
        if (hit.onRay)
            record.add("fraction", hit.onRay->fraction).add("point", hit.onRay->point).add("normal", hit.onRay->normal);
        hits.push_back(record.line());
    }
    std::cout << json::Record().add("hits", json::list(hits)).add("visited", answer.visited).line().text << '\n';
}

void printAnswer(const QueryAnswer& answer, FrameNumber frame)
{
    const auto spelled = [](Vec2 point) { return '(' + roughly(point.x) + ", " + roughly(point.y) + ')'; };
    std::cout << "Frame " << frame << ": " << counted(answer.hits.size(), "hit") << ", after looking at "
              << counted(answer.visited, "object") << ".\n";
    for (const NamedHit& hit : answer.hits) {
        std::cout << "  " << inQuotes(hit.id);
        if (hit.onRay) std::cout << " at " << spelled(hit.onRay->point) << ", facing " << spelled(hit.onRay->normal);
        std::cout << '\n';
    }
}

}  // namespace

Exit QueryCommand::execute() const
{
    std::optional<InputFrames> frames = InputFrames::open(input);
    if (!frames) return Exit::BadInput;
    const std::optional<InputFrames::Found> found = frames->find(frame, 0);
    if (!found) return Exit::BadInput;

    const Setup& setup = *found->frame->setup;
    TypeSet wanted = types.empty() ? TypeSet::all() : TypeSet();
    for (const std::string& name : types) {
        if (const std::optional<TypeId> type = setup.findType(name)) {
            wanted.set(*type);
            continue;
        }
        std::vector<std::string_view> known;
        for (const TypeDef& type : setup.types) known.emplace_back(type.name);
        return refuse({input.file, {}, "has no type " + inQuotes(name) + suggestion(name, known)});
    }
    const QueryAnswer answer = answerQuery(*this, *found->frame, wanted);
    json ? printAnswerJson(answer) : printAnswer(answer, frame);
    return finishOutput();
}

}  // namespace broadscope::app
