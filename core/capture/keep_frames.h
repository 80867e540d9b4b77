#pragma once

#include "core/capture/engine_records.h"

#include <unordered_map>

namespace broadscope {

/// Turns whole lists of objects into `keep` frames, which hold only what has changed.
class KeepFrameWriter {
public:
    using Objects = std::vector<std::pair<std::string, GameObject>>;

    /// Fills in `keep`, `gone` and `objects`. The first frame is whole, and so is one that does not follow the last.
    void write(FrameNumber number, Objects&& objects, EngineRecord& record);

    /// Makes the next frame a whole one, as it must be after a header.
    void restart() { m_last.reset(); }

private:
    std::optional<FrameNumber> m_last;
    std::unordered_map<std::string, GameObject> m_before;
};

}  // namespace broadscope
