#pragma once

#include "core/base/result.h"
#include "core/geometry/box.h"

#include <optional>
#include <string>
#include <vector>

namespace broadscope {

/// Boxes that a student's broad phase is tried on. A box's id is its place in the list, counted from 1.
struct GradedScene {
    struct Mover {
        Box box;
        Vec2 velocity;
        Box area;        ///< It bounces inside this.
        float snap = 0;  ///< If this is set, its corner is shown at the nearest multiple.
    };

    std::string name;
    std::string hint;  ///< What to look at if a pair is missed.
    Box world;
    int frames = 10;
    std::size_t budget = 0;  ///< The most candidates in a frame, on average.
    std::vector<Mover> movers;

    /// Returns the boxes of a frame. They lie on quarters of a pixel, which every language reads and adds exactly.
    [[nodiscard]] std::vector<Box> boxesOn(int frame) const;
};

struct Assignment {
    std::string title;
    std::vector<GradedScene> scenes;
    /// The highest power of the number of objects by which processor time may grow. With none, it is not measured.
    std::optional<double> mostGrowth = 1.65;
    double patience = 15;  ///< The seconds to wait for one answer.
};

/// `file` names it in messages.
Result<Assignment> parseAssignment(std::string_view bytes, const std::string& file);

/// Returns a scene of small boxes that is equally crowded whatever their number.
GradedScene evenScene(std::size_t objects, int frames);

}  // namespace broadscope
