#include "core/grading/grader.h"

#include "core/grading/growth.h"
#include "core/grading/scene_run.h"

#include <algorithm>

namespace broadscope {

std::optional<Grade> grade(const Assignment& assignment, const StartProgram& start, Traces traces,
                           const Progress& progress)
{
    Grade result;
    bool canBeTimed = true;
    bool isHopeless = false;
    for (const GradedScene& scene : assignment.scenes) {
        if (!progress(0.5 * static_cast<double>(result.scenes.size()) / static_cast<double>(assignment.scenes.size())))
            return std::nullopt;
        if (isHopeless) {
            result.scenes.push_back({.name = scene.name,
                                     .message = "Not run, because the program gave no answers in the first scene.",
                                     .broke = true});
            continue;
        }
        SceneRun run = runScene(scene, start, assignment.patience, traces);
        if (run.firstMiss && !run.grade.broke && traces == Traces::Kept)
            run.grade.smallestCase = smallestFailingCase(scene, *run.firstMiss, start, assignment.patience);
        isHopeless = run.grade.broke && result.scenes.empty();
        // With so many candidates, the answers for a large scene would not fit in memory.
        canBeTimed = canBeTimed && !run.grade.broke && run.grade.candidates <= static_cast<float>(scene.budget);
        result.scenes.push_back(std::move(run.grade));
    }
    result.passed = std::ranges::all_of(result.scenes, &SceneGrade::passed);
    if (!assignment.mostGrowth) return result;
    if (!canBeTimed) {
        result.growthMessage = "Its time is measured once it answers every scene within the budget.";
        result.growthPassed = false;
    } else if (!measureGrowth(assignment, start, result, [&](double done) { return progress(0.5 + done / 2); })) {
        return std::nullopt;
    }
    result.passed = result.passed && result.growthPassed;
    return result;
}

}  // namespace broadscope
