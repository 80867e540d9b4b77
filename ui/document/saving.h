#pragma once

#include "core/base/diagnostic.h"
#include "core/capture/trace_writer.h"

#include <QString>

#include <optional>
#include <string_view>

namespace broadscope::ui {

/// Replaces the file in one step, or leaves it exactly as it was and says why.
[[nodiscard]] std::optional<Diagnostic> saveAtomically(const QString& path, std::string_view bytes);

/// Likewise, for what is too large to hold: `write` gives it piece by piece, and may return a reason to give up.
[[nodiscard]] std::optional<Diagnostic>
saveStream(const QString& path, const std::function<std::optional<Diagnostic>(const ByteSink&)>& write);

}  // namespace broadscope::ui
