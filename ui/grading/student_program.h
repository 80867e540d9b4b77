#pragma once

#include "core/grading/grader.h"

#include <QStringList>

namespace broadscope::ui {

/// Returns the assignment in a file, or with no path, the bundled one.
Result<Assignment> loadAssignment(const QString& path);

/// Grades what a command starts. Returns nothing if it is cancelled.
std::optional<Grade> gradeCommand(const Assignment& assignment, const QStringList& command, Traces traces,
                                  const Progress& progress);

/// Grades a source file by its ending: .py, .js, .mjs, .java, .c or .cpp. It is compiled first if it has to be. Any
/// other file is started as it is.
std::optional<Grade> gradeFile(const Assignment& assignment, const QString& path, Traces traces,
                               const Progress& progress);

}  // namespace broadscope::ui
