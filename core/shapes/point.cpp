#include "core/shapes/point.h"

#include <array>
#include <cstdint>
#include <limits>

namespace broadscope::shapes {
namespace {

constexpr double inverseFactorial(int n)
{
    double factorial = 1;
    for (int factor = 2; factor <= n; ++factor) factorial *= factor;
    return 1 / factorial;
}

/// Sums the Taylor series of cos x if `first` is 0, or of sin x / x if it is 1. Eight terms give every digit of a
/// double up to 45 degrees.
template <int first>
double taylorSeries(double squared)
{
    constexpr std::array terms = [] {
        std::array<double, 8> each{};
        for (std::size_t index = 0; index < each.size(); ++index)
            each.at(index) = inverseFactorial(first + 2 * static_cast<int>(index) + 2);
        return each;
    }();
    const double fourth = squared * squared;
    const double low = (terms[0] - squared * terms[1]) + fourth * (terms[2] - squared * terms[3]);
    const double high = (terms[4] - squared * terms[5]) + fourth * (terms[6] - squared * terms[7]);
    return 1 - squared * (low + fourth * fourth * high);
}

}  // namespace

// With the library's sine and cosine, this took a third of the time of a step of turning shapes. Degrees reduce to one
// quadrant exactly, which leaves only a short series and no branch to mispredict.
Point Transform::axisAt(double degrees)
{
    if (!(std::abs(degrees) < 1e9)) [[unlikely]] {
        constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
        return std::isfinite(degrees) ? axisAt(std::fmod(degrees, 360)) : Point{notANumber, notANumber};
    }
    const auto quarters = static_cast<std::int32_t>(degrees * (1.0 / 90) + std::copysign(0.5, degrees));
    const double radians = (degrees - 90.0 * quarters) * (std::numbers::pi / 180);
    const double cosine = taylorSeries<0>(radians * radians);
    const double sine = radians * taylorSeries<1>(radians * radians);
    const std::array cycle{cosine, sine, -cosine, -sine};
    const auto turns = static_cast<std::uint32_t>(quarters);
    return {cycle[(0 - turns) % 4], cycle[(1 - turns) % 4]};
}

}  // namespace broadscope::shapes
