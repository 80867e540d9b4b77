#include "core/grading/growth.h"

#include "core/base/text.h"
#include "core/grading/scene_run.h"

#include <fmt/format.h>

namespace broadscope {

namespace {

/// One frame of many objects is compared with this many frames of that many times fewer. Both runs then read as many
/// boxes, so only work that grows faster than the objects makes them differ.
constexpr int growthRatio = 8;

/// Shorter times than this, in seconds, are too noisy to fail a program on.
constexpr double conclusiveTime = 0.5;

class GrowthMeter {
public:
    GrowthMeter(const Assignment& assignment, const StartProgram& start, Grade& grade)
        : m_patience(4 * assignment.patience), m_limit(assignment.mostGrowth.value_or(2)), m_start(start),
          m_grade(grade)
    {}

    /// Compares the two sizes up to three times. Other work only ever adds time, so the least of each counts. Returns
    /// true if larger sizes need not be tried.
    bool settlesAt(std::size_t objects, int frames)
    {
        constexpr int mostRounds = 3;
        constexpr double noise = 0.02;
        constexpr double slowTime = 5;
        double few = HUGE_VAL;
        double many = HUGE_VAL;
        for (int round = 1; round <= mostRounds; ++round) {
            m_startUp = std::min(m_startUp, secondsFor(evenScene(2, 1)));
            few = std::min(few, secondsFor(evenScene(objects / growthRatio, frames * growthRatio)));
            many = std::min(many, secondsFor(evenScene(objects, frames)));
            if (m_hasFailed) return true;
            const double ratio = (std::max(0.0, many - m_startUp) + noise) / (std::max(0.0, few - m_startUp) + noise);
            const double growth = 1 + std::log(ratio) / std::log(growthRatio);
            m_grade.growth = static_cast<float>(std::round(growth * 100) / 100);
            m_grade.growthPassed = growth <= m_limit || many - m_startUp < conclusiveTime;
            m_grade.growthMessage = fmt::format("From {} to {} objects, its processor time grows like n to the power "
                                                "{:.2f}. Brute force is 2, and the limit is {:g}.",
                                                grouped(objects / growthRatio), grouped(objects), growth, m_limit);
            if (m_grade.growthPassed) return few > slowTime;
            if (round > 1 && many > slowTime) break;
        }
        return true;
    }

private:
    double secondsFor(const GradedScene& scene)
    {
        if (m_hasFailed) return 0;
        const SceneRun run = runScene(scene, m_start, m_patience, Traces::Dropped);
        // A program that already fails a scene may miss pairs here too. Its time is still worth knowing.
        m_hasFailed = run.grade.broke || (!run.grade.passed && m_grade.passed);
        if (m_hasFailed) {
            m_grade.growthPassed = false;
            m_grade.growthMessage = "It failed while it was timed on " + scene.name + ". " + run.grade.message;
        }
        return run.seconds;
    }

    double m_patience;
    double m_limit;
    const StartProgram& m_start;
    Grade& m_grade;
    double m_startUp = HUGE_VAL;
    bool m_hasFailed = false;
};

}  // namespace

bool measureGrowth(const Assignment& assignment, const StartProgram& start, Grade& grade, const Progress& progress)
{
    // Brute force in a slow language shows at the first size. In a fast one it shows only at the last.
    constexpr std::array<std::pair<std::size_t, int>, 4> sizes{{{2'000, 4}, {8'000, 2}, {32'000, 1}, {128'000, 1}}};
    GrowthMeter meter(assignment, start, grade);
    double done = 0;
    for (const auto& [objects, frames] : sizes) {
        if (!progress(done++ / sizes.size())) return false;
        if (meter.settlesAt(objects, frames)) break;
    }
    return true;
}

}  // namespace broadscope
