#pragma once

#include "core/grading/grader.h"

namespace broadscope {

/// Measures how the program's processor time grows with the number of objects, and puts that in the grade. Returns
/// false if it is cancelled.
bool measureGrowth(const Assignment& assignment, const StartProgram& start, Grade& grade, const Progress& progress);

}  // namespace broadscope
