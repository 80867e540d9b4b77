#include "core/geometry/validation.h"

#include "core/base/text.h"

#include <array>
#include <stdexcept>

namespace broadscope {

void refuseValue(const char* what, Vec2 vector)
{
    throw std::invalid_argument(std::string("broadscope: ") + what + " is [" + toText(vector.x) + ", " +
                                toText(vector.y) + "]; it must be finite");
}

void refuseValue(const char* what, const Box& box)
{
    throw std::invalid_argument(std::string("broadscope: ") + what + " is [" + toText(box.x) + ", " + toText(box.y) +
                                ", " + toText(box.width) + ", " + toText(box.height) +
                                "]; it must be finite, with a width and height of 0 or more");
}

void requireAllFinite(const char* what, std::span<const Vec2> vectors)
{
    // A sum is finite only if all of its terms are. Compilers add these few sums side by side.
    std::array<Vec2, 8> sums{};
    const std::size_t whole = vectors.size() - vectors.size() % sums.size();
    for (std::size_t first = 0; first < whole; first += sums.size()) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = sums[i] + vectors[first + i];
    }
    for (const Vec2 vector : vectors.subspan(std::ranges::all_of(sums, isFinite) ? whole : 0))
        requireFinite(what, vector);
}

}  // namespace broadscope
