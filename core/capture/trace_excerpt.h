#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/capture/keep_frames.h"
#include "core/capture/trace.h"
#include "core/frame/frame_range.h"

#include <filesystem>
#include <set>

namespace broadscope {

/// Some of a trace's objects over some of its frames. Each frame is whole, so any stretch of them can be written out.
struct TraceExcerpt {
    using Ids = std::set<std::string>;

    struct WholeFrame {
        FrameNumber number = 0;  ///< As Broadscope counts, which differs from the record's after a restart.
        TraceFrame record;
        KeepFrameWriter::Objects objects;  ///< Only for version 2, in place of the record's.
    };

    TraceHeader header;
    std::vector<WholeFrame> frames;

    /// Reads the frames in a range that come after the last restart in it. Returns no frames if `progress` cancels.
    static Result<TraceExcerpt> read(const std::filesystem::path& trace, FrameRange range, const Ids& ids,
                                     const Progress& progress);

    /// Returns a trace of the frames in a range, with only these objects.
    [[nodiscard]] std::vector<TraceRecord> recordsOf(FrameRange range, const Ids& ids) const;
};

}  // namespace broadscope
