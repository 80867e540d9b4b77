#pragma once

#include "core/broadphase/grid/grid.h"
#include "core/frame/grid_picture.h"

#include <optional>

namespace broadscope {

/// Takes pictures of a grid, and remembers what the grid itself has no use for: how long ago things happened.
class GridRecorder {
public:
    /// Call it after every search. `timePassed` is false for an edit to a paused frame.
    void watch(const Grid& grid, bool timePassed);

    [[nodiscard]] GridPicture picture(const Grid& grid, PclRung rung) const;

private:
    [[nodiscard]] Frames framesSince(SearchNumber search, SearchNumber now) const;

    std::vector<GridPicture::DirtyMark> m_dirty;  ///< In the order of their keys.
    std::vector<SearchNumber> m_retests;
};

}  // namespace broadscope
