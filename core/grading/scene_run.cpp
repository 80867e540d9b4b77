#include "core/grading/scene_run.h"

#include "core/base/text.h"
#include "core/formats/json/json_text.h"

#include <fmt/format.h>

namespace broadscope {

namespace {

std::string describeMiss(const GradedScene& scene, const SceneRun::Miss& miss, std::size_t missed)
{
    const std::vector<Box> boxes = scene.boxesOn(miss.frame);
    return fmt::format(
        "It left out {} that overlap. The first is on frame {}: object {} at {} and object {} at {}.{}{}",
        missed == 1 ? "two objects" : counted(missed, "pair"), miss.frame, miss.pair.first,
        json::of(boxes[miss.pair.first - 1]).text, miss.pair.second, json::of(boxes[miss.pair.second - 1]).text,
        scene.hint.empty() ? "" : " ", scene.hint);
}

}  // namespace

SceneRun runScene(const GradedScene& scene, const StartProgram& start, double patience, Traces traces)
{
    constexpr std::size_t mostTraced = 200'000;
    SceneRun run{{scene.name}};
    SceneGrade& grade = run.grade;
    const std::unique_ptr<ProgramRun> program = start();
    std::size_t candidates = 0;
    for (int frame = 0; frame < scene.frames; ++frame) {
        const std::vector<Box> boxes = scene.boxesOn(frame);
        const Result<std::string> line = program->ask(questionLine(frame, scene.world, boxes), patience);
        const Result<Answer> answer = line ? parseAnswer(*line, boxes.size()) : line.error();
        if (!answer) {
            const std::string errors = program->errorText();
            grade.broke = true;
            grade.message = fmt::format("On frame {}, {}.{}{}", frame, answer.error().cause,
                                        errors.empty() ? "" : " Its error text ends:\n", errors);
            return run;
        }
        for (const IdPair& pair : truePairsOf(boxes)) {
            if (std::ranges::binary_search(answer->candidates, pair)) continue;
            if (grade.missed++ == 0) run.firstMiss = {frame, pair};
        }
        if (traces == Traces::Kept && frame == 0) grade.trace = answersTraceHeader(scene.name, scene.world);
        if (traces == Traces::Kept && candidates < mostTraced) grade.trace += answersTraceFrame(frame, boxes, *answer);
        candidates += answer->candidates.size();
        grade.candidates = static_cast<float>(candidates) / static_cast<float>(frame + 1);
    }
    run.seconds = program->finish();
    const bool fits = candidates <= scene.budget * static_cast<std::size_t>(scene.frames);
    grade.passed = fits && grade.missed == 0;
    grade.message =
        run.firstMiss
            ? describeMiss(scene, *run.firstMiss, grade.missed)
            : fmt::format("No pair is left out, {} it gives {} a frame. The budget is {}.", fits ? "and" : "but",
                          counted(static_cast<std::size_t>(std::ceil(grade.candidates)), "candidate"),
                          grouped(scene.budget));
    return run;
}

std::string smallestFailingCase(const GradedScene& scene, const SceneRun::Miss& miss, const StartProgram& start,
                                double patience)
{
    std::vector<Box> others = scene.boxesOn(miss.frame);
    const std::array pair{others[miss.pair.first - 1], others[miss.pair.second - 1]};
    for (const std::uint32_t id : {miss.pair.second, miss.pair.first}) others.erase(others.begin() + id - 1);
    std::string smallest;
    const auto stillFails = [&](const std::vector<Box>& rest) {
        GradedScene cut{.name = scene.name, .world = scene.world, .frames = 1};
        for (const Box& box : pair) cut.movers.push_back({box, {}, box});
        for (const Box& box : rest) cut.movers.push_back({box, {}, box});
        SceneRun run = runScene(cut, start, patience, Traces::Kept);
        if (run.firstMiss) smallest = std::move(run.grade.trace);
        return run.firstMiss.has_value();
    };
    if (stillFails({}) || !stillFails(others)) return smallest;

    // Each try starts the program afresh, so there are few of them. The farthest objects are the first to go.
    constexpr int mostTries = 30;
    std::ranges::stable_sort(others, {}, [&](const Box& box) { return -length(box.centre() - pair[0].centre()); });
    std::size_t chunk = (others.size() + 1) / 2;
    std::size_t from = 0;
    for (int tries = 0; tries < mostTries && chunk > 0; ++tries) {
        std::vector<Box> rest = others;
        const auto first = rest.begin() + static_cast<std::ptrdiff_t>(from);
        rest.erase(first, first + static_cast<std::ptrdiff_t>(std::min(chunk, rest.size() - from)));
        const bool isNeeded = !stillFails(rest);
        if (!isNeeded) others = std::move(rest);
        from += isNeeded ? chunk : 0;
        if (from < others.size() && chunk < others.size()) continue;
        from = 0;
        chunk = std::min(chunk, others.size()) / 2;
    }
    return smallest;
}

}  // namespace broadscope
