#pragma once

#include "core/base/diagnostic.h"
#include "core/capture/trace_writer.h"
#include "core/files/output_file.h"

#include <functional>
#include <optional>
#include <string_view>

namespace broadscope::ui {

/// Gives a file's content to the sink piece by piece. Returning an error abandons the file.
using ContentWriter = std::function<std::optional<Diagnostic>(const ByteSink&)>;

/// Writes a file. Every writer goes through here. It refuses whatever `checkOverwrite` refuses, and it replaces an
/// earlier file in one step, so an error or a kill leaves that file as it was. A pipe or a device is written directly.
[[nodiscard]] std::optional<Diagnostic> saveFile(const OutputFile& output, const ContentWriter& write);
/// Writes a file whose whole content is in memory, with the same guarantees.
[[nodiscard]] std::optional<Diagnostic> saveFile(const OutputFile& output, std::string_view bytes);

}  // namespace broadscope::ui
