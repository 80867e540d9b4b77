#pragma once

#include "core/base/diagnostic.h"
#include "core/base/progress.h"
#include "core/capture/trace.h"
#include "core/frame/frame.h"

#include <filesystem>

namespace broadscope {

/// Binary for a name that ends in .bstrace, and JSON Lines for any other.
TraceForm formForName(const std::filesystem::path& path);

std::string writeRecord(const TraceRecord& record, TraceForm form);

/// Takes the next bytes of a file. Returning false stops the work.
using ByteSink = std::function<bool(std::string_view)>;

/// The sink and the progress can stop these early. A copy returns what was wrong with its input, if anything.
std::optional<Diagnostic> copyTrace(const std::filesystem::path& from, std::optional<FrameNumber> last, TraceForm form,
                                    const ByteSink& sink, const Progress& progress);
void writeRunAsTrace(Level level, FrameNumber last, TraceForm form, const ByteSink& sink, const Progress& progress);

}  // namespace broadscope
