#pragma once

#include "core/course/lesson_counter.h"
#include "tests/ui/user.h"

namespace broadscope::test {

/// How a learner does one step of the built-in course.
struct Solution {
    /// What the step's answer says will become of a counter: the new figure over the old.
    struct Claim {
        LessonCounter gauge{};
        double least = 0;
        double most = 0;
    };

    std::function<void(User&)> act;  ///< It is empty for a step that is only reading or a question.
    std::optional<Claim> claim;
};

/// By the name of the lesson's file, without its number or ending.
const std::vector<Solution>& solutionsTo(const QString& lesson);

}  // namespace broadscope::test
