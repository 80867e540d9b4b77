#include "app/flags.h"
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

/// Adds an option that takes coordinates between commas, one for each name in `form`. Those from `firstSize` on are
/// sizes, and may not be negative.
void addCoordinates(CLI::App& group, const std::string& flag, const std::string& form, std::size_t firstSize,
                    const std::function<void(const std::vector<float>&)>& take, const std::string& help)
{
    const auto read = [=](const std::string& text) {
        const std::vector<std::string> names = CLI::detail::split(form, ',');
        const std::vector<std::string> words = CLI::detail::split(text, ',');
        if (words.size() != names.size())
            throw CLI::ValidationError(flag, inQuotes(text) + " is not of the form " + form);
        std::vector<float> numbers;
        for (const std::string& word : words) {
            const float least = numbers.size() >= firstSize ? 0 : -limits::coordinate;
            numbers.push_back(
                numberIn(CLI::detail::trim_copy(word), least, limits::coordinate, flag + ' ' + names[numbers.size()]));
        }
        take(numbers);
    };
    group.add_option_function<std::string>(flag, read, help)->type_name(form);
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

CLI::App& addQuery(CLI::App& program, QueryCommand& query)
{
    CLI::App& command = addCommand(program, "query",
                                   "List the objects that a ray, point, box or circle hits on one frame", query.input);
    addFrames(command, "--frame", query.frame, "The frame (default: 0)");
    command.add_option("--type", query.types, "Only objects of this type; repeat it for more")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_flag("--json", query.json, "Print the hits as JSON");
    CLI::App& probes = *command.add_option_group("What to ask")->require_option(1);
    addCoordinates(
        probes, "--ray", "X0,Y0,X1,Y1", 4,
        [&query](const auto& n) {
            query.probe = QueryCommand::Ray{{n[0], n[1]}, {n[2], n[3]}};
        },
        "What a ray from one point to another hits, nearest first");
    addCoordinates(
        probes, "--point", "X,Y", 2,
        [&query](const auto& n) {
            query.probe = Box{n[0], n[1], 0, 0};
        },
        "What a point is inside");
    addCoordinates(
        probes, "--box", "X,Y,W,H", 2,
        [&query](const auto& n) {
            query.probe = Box{n[0], n[1], n[2], n[3]};
        },
        "What a box overlaps");
    addCoordinates(
        probes, "--circle", "X,Y,R", 2,
        [&query](const auto& n) {
            query.probe = QueryCommand::Circle{{n[0], n[1]}, n[2]};
        },
        "What a circle overlaps");
    return command;
}

}  // namespace broadscope::app
