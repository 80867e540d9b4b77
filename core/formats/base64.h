#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace broadscope {

/// Decodes base64, and skips padding and white space. Returns nothing if the text has any other character.
std::optional<std::vector<unsigned char>> decodeBase64(std::string_view text);

}  // namespace broadscope
