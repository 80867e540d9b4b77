#pragma once

#include <string>
#include <string_view>

namespace broadscope {

/// Throws an `InputError` if the bytes are not valid JSON, if they nest too deeply, or if an object has the same key
/// twice, which would lose one of the values. The error names `file`, and gives the line and column or the path.
void checkJson(std::string_view bytes, const std::string& file);

}  // namespace broadscope
