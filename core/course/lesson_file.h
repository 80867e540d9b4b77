#pragma once

#include "core/course/lesson.h"
#include "core/formats/files.h"

namespace broadscope {

/// Returns true if the file is a lesson. It looks only at the start, so a lesson with a mistake is still recognised.
bool isLesson(const std::filesystem::path& path);

/// Reads a lesson. `read` is used for the lesson and for the files that it names. `language` is a name such as "de_AT".
Result<Lesson> loadLesson(const std::filesystem::path& path, const FileReader& read = readFile,
                          std::string_view language = {});

}  // namespace broadscope
