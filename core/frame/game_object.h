#pragma once

#include "core/base/time.h"
#include "core/frame/body_words.h"
#include "core/level/true_shape.h"

#include <variant>

/// What a version 2 trace says of its engine and of each object, in the game's own units.
namespace broadscope {

using NamePair = std::pair<std::string, std::string>;

/// Which events the frames record.
struct RecordedEvents {
    bool begins = false;
    bool ends = false;

    [[nodiscard]] bool any() const { return begins || ends; }

    friend bool operator==(const RecordedEvents&, const RecordedEvents&) = default;
};

struct EngineRules {
    static constexpr Frames longestLag = 60;

    std::string engine;  ///< Its name and version.
    float margin = 0;
    Frames lag = 0;
    NeverList never;
    RecordedEvents events;
    std::vector<NamePair> expect;
    std::vector<std::string> layers;  ///< The names of the mask bits, from the lowest.

    friend bool operator==(const EngineRules&, const EngineRules&) = default;
};

/// One of an object's own numbers, flags or texts.
struct GameValue {
    std::string name;
    std::variant<double, bool, std::string> value;

    friend bool operator==(const GameValue&, const GameValue&) = default;
};

/// A shape's pieces as they were sent. Unlike a `TrueShape`, one may cross itself. Copies share their data.
class SentShape {
public:
    SentShape() = default;
    explicit SentShape(std::vector<ShapePart> parts)
        : m_parts(std::make_shared<const std::vector<ShapePart>>(std::move(parts)))
    {}

    explicit operator bool() const { return m_parts != nullptr; }
    [[nodiscard]] std::span<const ShapePart> parts() const
    {
        return m_parts ? std::span(*m_parts) : std::span<const ShapePart>();
    }

    friend bool operator==(const SentShape& a, const SentShape& b)
    {
        return a.m_parts == b.m_parts || std::ranges::equal(a.parts(), b.parts());
    }

private:
    std::shared_ptr<const std::vector<ShapePart>> m_parts;
};

struct Radians {
    float value = 0;

    friend bool operator==(Radians, Radians) = default;
};

/// The members are named as the trace's keys are. A key that is absent has its member's default.
struct GameObject {  // NOLINT(*.Padding): the members are in the order of the trace's keys.
    std::string type;
    std::optional<Box> box;
    SentShape shape;
    Vec2 at;
    std::optional<float> angle;
    std::optional<Radians> radians;
    std::optional<Vec2> velocity;
    bool jumped = false;
    std::optional<Vec2> from;
    std::string name;
    std::optional<BodyWord> body;
    std::string partOf;
    bool sensor = false;
    std::optional<std::uint64_t> category;
    std::optional<std::uint64_t> mask;
    std::int64_t group = 0;
    std::optional<NeverList> never;
    // Each of these three is the game's reason, which may be empty.
    std::optional<std::string> off;
    std::optional<std::string> blind;
    std::optional<std::string> deaf;
    bool asleep = false;
    bool oneWay = false;
    bool partial = false;
    std::optional<Box> drawn;
    std::vector<GameValue> values;
    bool rounded = false;  ///< Accepted for the sake of version 1 clients. Version 2 always allows for rounding.

    friend bool operator==(const GameObject&, const GameObject&) = default;
};

}  // namespace broadscope
