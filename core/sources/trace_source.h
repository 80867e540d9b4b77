#pragma once

#include "core/sources/frame_source.h"

#include <filesystem>

namespace broadscope {

class TraceReader;

/// Reads a trace from start to end, in memory that does not grow with its length. `reader` must outlive the stream.
std::unique_ptr<FrameStream> streamTrace(TraceReader& reader);

/// Opens a trace file for scrubbing, in up to `budget` bytes of memory.
std::unique_ptr<FrameSource> openTraceFile(const std::filesystem::path& path, std::size_t budget);

/// Opens a source for a running game. What its recorder is given goes to the file `spool`, which is its history.
std::unique_ptr<FrameSource> openLiveGame(const std::filesystem::path& spool, std::size_t budget);

}  // namespace broadscope
