#pragma once

#include "core/base/diagnostic.h"
#include "core/base/progress.h"
#include "core/capture/trace.h"
#include "core/level/level.h"

#include <filesystem>

namespace broadscope {

/// Returns the binary form for a name that ends in .bstrace, and JSON Lines for any other name.
TraceForm formForName(const std::filesystem::path& path);

std::string writeRecord(const TraceRecord& record, TraceForm form);

/// Called with each piece of a file's content. Returning false stops the writing.
using ByteSink = std::function<bool(std::string_view)>;

/// Copies a trace up to frame `last` into the sink, in the given form. Returns an error if the input is bad or has no
/// frame in that range. The sink or the progress callback can stop it early.
std::optional<Diagnostic> copyTrace(const std::filesystem::path& from, std::optional<FrameNumber> last, TraceForm form,
                                    const ByteSink& sink, const Progress& progress);
/// Simulates frames 0 to `last`, and writes them to the sink as a trace. The sink or the progress callback can stop it
/// early.
void writeRunAsTrace(Level level, FrameNumber last, TraceForm form, const ByteSink& sink, const Progress& progress);

}  // namespace broadscope
