#pragma once

#include "core/base/progress.h"
#include "core/grading/assignment.h"

#include <functional>
#include <memory>

namespace broadscope {

/// One run of a student's program. Destroying it ends the program.
class ProgramRun {
public:
    virtual ~ProgramRun() = default;
    /// Sends a line, and returns the one that comes back. An error's cause is a clause such as "it crashed".
    virtual Result<std::string> ask(const std::string& line, double seconds) = 0;
    /// Ends the program, and returns the seconds of processor time that it has used.
    virtual double finish() = 0;
    /// Returns the end of what it has printed to standard error.
    [[nodiscard]] virtual std::string errorText() const = 0;
};

using StartProgram = std::function<std::unique_ptr<ProgramRun>()>;

struct SceneGrade {
    std::string name;
    bool passed = false;
    std::size_t missed = 0;  ///< Over all its frames.
    float candidates = 0;    ///< In a frame, on average.
    std::string message;
    bool broke = false;        ///< The program crashed, hung or printed something else, or was not run because of that.
    std::string trace;         ///< Its answers as a trace, if that was asked for.
    std::string smallestCase;  ///< A trace of as few objects as still make it miss a pair, if one was found.
};

struct Grade {
    bool passed = false;
    std::vector<SceneGrade> scenes;
    std::optional<float> growth;  ///< The power of the number of objects by which its processor time grows.
    bool growthPassed = true;
    std::string growthMessage;
};

enum class Traces : std::uint8_t { Dropped, Kept };

/// Returns nothing if it is cancelled.
std::optional<Grade> grade(const Assignment& assignment, const StartProgram& start, Traces traces,
                           const Progress& progress);

}  // namespace broadscope
