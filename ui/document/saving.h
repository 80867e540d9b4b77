#pragma once

#include "core/base/diagnostic.h"

#include <QString>

#include <optional>
#include <string_view>

namespace broadscope::ui {

/// Replaces the file in one step, or leaves it exactly as it was and says why.
[[nodiscard]] std::optional<Diagnostic> saveAtomically(const QString& path, std::string_view bytes);

}  // namespace broadscope::ui
