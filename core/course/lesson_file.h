#pragma once

#include "core/course/lesson.h"
#include "core/formats/files.h"

namespace broadscope {

/// Going by how it begins, so that a lesson with a mistake further on is still told to be one.
bool isLesson(const std::filesystem::path& path);

/// `read` also gets the levels that it names.
Result<Lesson> loadLesson(const std::filesystem::path& path, const FileReader& read = readFile);

}  // namespace broadscope
