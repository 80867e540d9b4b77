#pragma once

#include "core/formats/load_level.h"
#include "tests/support/run.h"

#include <stdexcept>
#include <string>
#include <utility>

namespace broadscope::test {

/// As `levelOf`, but in version 2 of the format, which has shapes.
inline Level shapedLevelOf(const std::string& members)
{
    Result<LoadedLevel> loaded =
        parseLevel(doubleQuoted("{'format': 'broadscope-level', 'version': 2, " + members + "}"), "test.json");
    if (!loaded) throw std::invalid_argument(loaded.error().text());
    if (!loaded->notes.empty()) throw std::invalid_argument(loaded->notes.front().text());
    return std::move(loaded->level);
}

}  // namespace broadscope::test
