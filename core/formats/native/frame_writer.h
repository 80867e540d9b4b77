#pragma once

#include "core/frame/frame.h"

#include <string>

namespace broadscope {

/// Returns a frame as one line of `broadscope run --json`, without the line end. Ids and pairs are sorted as byte
/// strings.
/// Contacts need a frame of full detail.
std::string writeFrameLine(const Frame& frame, bool withContacts = false);

}  // namespace broadscope
