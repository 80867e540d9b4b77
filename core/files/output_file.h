#pragma once

#include "core/base/diagnostic.h"
#include "core/files/file_kind.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace broadscope {

/// A file that is about to be written.
struct OutputFile {
    std::filesystem::path path;
    FileKind kind = FileKind::Unknown;
    /// The files that the output is made from. None of them may be replaced.
    std::vector<std::filesystem::path> inputs;
    /// True if the user has agreed to replace the file, as in a save dialog. A file of unknown kind may then be
    /// replaced, and a level and a saved run may replace each other. Other kinds are still protected.
    bool confirmed = false;
};

/// Returns an error if writing the output would destroy an input or a file of another kind. Saving makes this check
/// itself; call it beforehand to fail before any long work starts.
[[nodiscard]] std::optional<Diagnostic> checkOverwrite(const OutputFile& output);

/// Returns the output for an export of the level. The map that the level was imported from counts as an input.
OutputFile exportOutput(const Level& level, ExportFormat format, const std::filesystem::path& path);

}  // namespace broadscope
