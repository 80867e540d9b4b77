#pragma once

#include <cmath>
#include <numbers>

namespace broadscope {

/// A point or a vector, in pixels. The y axis points down.
struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr Vec2 operator/(Vec2 a, float divisor) { return {a.x / divisor, a.y / divisor}; }
};

constexpr float dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

inline float length(Vec2 vector)
{
    return std::hypot(vector.x, vector.y);
}

/// Returns the vector scaled to a length. The zero vector has no direction, and stays zero.
inline Vec2 withLength(Vec2 vector, float wanted)
{
    const float current = length(vector);
    return current > 0 ? vector / current * wanted : Vec2{};
}

/// Returns the vector turned clockwise, as seen on the screen.
inline Vec2 turned(Vec2 vector, float degrees)
{
    const float radians = degrees * (std::numbers::pi_v<float> / 180);
    const float sine = std::sin(radians);
    const float cosine = std::cos(radians);
    return {vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

}  // namespace broadscope
