#pragma once

#include "core/capture/trace_reader.h"
#include "core/experiments/check_run.h"

#include <string>
#include <vector>

namespace broadscope::test {

/// JSON Lines from the members of a header and of each frame, in single quotes. Frames are numbered from 0, unless they
/// say otherwise.
std::string traceText(const std::string& header, const std::vector<std::string>& frames);

/// The same for version 2, with `count` frames whose members `frame(number)` gives.
std::string engineTraceText(const std::string& header, int count, const std::function<std::string(int)>& frame);

TraceReader readerOf(const std::string& bytes);

// These throw if the trace cannot be read.
std::vector<TraceRecord> recordsOf(const std::string& bytes);
std::vector<FramePtr> framesIn(const std::string& bytes);
RunCheck checkOf(const std::string& bytes);
std::string bytesOf(const std::filesystem::path& path);

std::string inForm(const std::vector<TraceRecord>& records, TraceForm form);

/// "missed a b 0-2; ghost a c 1-1"
std::string spelled(const std::vector<Finding>& findings);

/// Does all that the product does with a trace. Whatever the bytes, nothing may crash, hang or throw, and what is read
/// must survive both forms. Returns the number of frames that were read.
std::size_t exerciseTrace(const std::string& bytes);

}  // namespace broadscope::test
