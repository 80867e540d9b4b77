#pragma once

#include "core/grading/grader.h"
#include "core/grading/protocol.h"

namespace broadscope {

/// What came of running a program on one scene.
struct SceneRun {
    struct Miss {
        int frame = 0;
        IdPair pair;
    };

    SceneGrade grade;
    std::optional<Miss> firstMiss;
    double seconds = 0;  ///< Of processor time.
};

SceneRun runScene(const GradedScene& scene, const StartProgram& start, double patience, Traces traces);

/// Takes objects out of the frame with the miss, for as long as the program still misses a pair. Returns that case as a
/// trace, or nothing if the miss needs the earlier frames.
std::string smallestFailingCase(const GradedScene& scene, const SceneRun::Miss& miss, const StartProgram& start,
                                double patience);

}  // namespace broadscope
