#include "core/grading/assignment.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/base/time.h"
#include "core/course/lesson_parts.h"
#include "core/formats/input_error.h"
#include "core/grading/protocol.h"

#include <set>

namespace broadscope {

namespace {

constexpr std::string_view assignmentFormat = "broadscope-assignment";
constexpr std::int64_t mostGradedObjects = 20'000;

struct GradedCrowd {
    std::size_t count = 0;
    Vec2 size{16, 16};
    Vec2 upTo = size;
    float speed = 0;
    float snap = 0;
    Box area;

    void addTo(GradedScene& scene) const
    {
        Random random(scene.movers.size());
        for (std::size_t made = 0; made < count; ++made) {
            const Vec2 extent{random.between(size.x, upTo.x), random.between(size.y, upTo.y)};
            const Vec2 corner{area.x + random.between(0, std::max(0.0F, area.width - extent.x)),
                              area.y + random.between(0, std::max(0.0F, area.height - extent.y))};
            scene.movers.push_back(
                {Box::at(corner, extent), {random.between(-speed, speed), random.between(-speed, speed)}, area, snap});
        }
    }
};

GradedCrowd readGradedCrowd(const Field& field, const Box& world)
{
    allowOnly(field, {"count", "size", "upTo", "speed", "area", "snap"});
    GradedCrowd crowd{.count = static_cast<std::size_t>(field["count"].integer(0, mostGradedObjects)), .area = world};
    if (const auto size = field.find("size")) crowd.size = crowd.upTo = size->size();
    if (const auto upTo = field.find("upTo")) crowd.upTo = upTo->size();
    if (const auto speed = field.find("speed")) crowd.speed = speed->numberFrom(0);
    if (const auto area = field.find("area")) crowd.area = area->box();
    if (const auto snap = field.find("snap")) crowd.snap = snap->numberFrom(0.25F);
    return crowd;
}

GradedScene readGradedScene(const Field& field)
{
    allowOnly(field, {"name", "hint", "world", "frames", "budget", "objects", "crowds"});
    GradedScene scene{.name = field["name"].name(), .world = {0, 0, 640, 480}};
    if (const auto hint = field.find("hint")) scene.hint = hint->text();
    if (const auto world = field.find("world")) scene.world = world->box();
    if (scene.world.width < 1 || scene.world.height < 1) field["world"].fail("must be at least 1 pixel wide and high");
    if (const auto frames = field.find("frames")) scene.frames = static_cast<int>(frames->integer(1, 600));
    for (const Field& box : field.itemsOf("objects")) scene.movers.push_back({box.box(), {}, box.box()});
    const auto checkCount = [&] {
        if (std::ssize(scene.movers) > mostGradedObjects)
            field.fail("has more than the limit of " + counted(mostGradedObjects, "object"));
    };
    checkCount();
    for (const Field& crowd : field.itemsOf("crowds")) {
        readGradedCrowd(crowd, scene.world).addTo(scene);
        checkCount();
    }
    if (scene.movers.size() < 2) field.fail(R"(needs at least two objects, in "objects" or "crowds")");
    scene.budget = static_cast<std::size_t>(field["budget"].integer(0, 2'000'000));
    std::size_t pairs = 0;
    const std::size_t allowed = scene.budget * static_cast<std::size_t>(scene.frames);
    for (int frame = 0; frame < scene.frames && pairs <= allowed; ++frame)
        pairs += truePairsOf(scene.boxesOn(frame), allowed - pairs + 1).size();
    if (pairs > allowed)
        field["budget"].fail("is below the number of pairs that really overlap, so no program can meet it");
    return scene;
}

Assignment readAssignment(const Field& root)
{
    if (!root.isObject() || !root.find("format") || root["format"].text() != assignmentFormat)
        root.fail("is not an assignment: it needs \"format\": " + inQuotes(assignmentFormat));
    if (root["version"].integer(1, 1'000'000) > 1)
        root["version"].fail("this assignment is for a later Broadscope; this one reads version 1");
    allowOnly(root, {"format", "version", "title", "growth", "seconds", "scenes"});
    Assignment assignment{root["title"].name()};
    if (const auto growth = root.find("growth"))
        assignment.mostGrowth =
            growth->isFlag() ? (growth->flag() ? assignment.mostGrowth : std::nullopt) : growth->numberFrom(1);
    if (const auto seconds = root.find("seconds")) assignment.patience = seconds->numberFrom(0.1F);
    std::set<std::string> names;
    for (const Field& scene : root["scenes"].items()) {
        if (!names.insert(assignment.scenes.emplace_back(readGradedScene(scene)).name).second)
            scene["name"].fail("another scene has this name");
    }
    if (assignment.scenes.empty()) root["scenes"].fail("needs at least one scene");
    return assignment;
}

/// Returns where something is that has gone this far, turning round at the ends of its room.
float bounced(float start, float travelled, float low, float room)
{
    return room > 0 ? low + std::abs(std::remainder(start - low + travelled, 2 * room)) : start;
}

}  // namespace

std::vector<Box> GradedScene::boxesOn(int frame) const
{
    constexpr float quarter = 0.25F;
    const auto snapped = [](float value, float step) { return std::round(value / step) * step + 0.0F; };
    std::vector<Box> boxes;
    boxes.reserve(movers.size());
    for (const auto& [box, velocity, area, snap] : movers) {
        const Vec2 way = velocity * (static_cast<float>(frame) / stepsPerSecond);
        const float step = snapped(std::max(snap, quarter), quarter);
        boxes.push_back({snapped(bounced(box.x, way.x, area.x, area.width - box.width), step),
                         snapped(bounced(box.y, way.y, area.y, area.height - box.height), step),
                         snapped(box.width, quarter), snapped(box.height, quarter)});
    }
    return boxes;
}

Result<Assignment> parseAssignment(std::string_view bytes, const std::string& file)
{
    try {
        const JsonDocument document(bytes, file);
        return readAssignment(document.root());
    } catch (const InputError& error) {
        return error.diagnostic();
    }
}

GradedScene evenScene(std::size_t objects, int frames)
{
    const float side = std::ceil(48 * std::sqrt(static_cast<float>(objects)));
    GradedScene scene{
        .name = counted(objects, "object"), .world = {0, 0, side, side}, .frames = frames, .budget = 40 * objects};
    GradedCrowd{objects, {6, 6}, {12, 12}, 240, 0, scene.world}.addTo(scene);
    return scene;
}

}  // namespace broadscope
