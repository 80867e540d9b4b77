#pragma once

#include "core/formats/map/map.h"

#include <map>

namespace broadscope {

/// Gives objects the geometry that a map has for them, and keeps the notes on what had to be changed.
class ShapeMaker {
public:
    explicit ShapeMaker(std::filesystem::path map) : m_map(std::move(map)) {}

    /// Sets the box and shape of an object that has a source. Throws `InputError` if the geometry is past a limit.
    void give(LevelObject& object, MapGeometry geometry);

    [[nodiscard]] std::vector<Diagnostic> notes() const;

private:
    [[nodiscard]] Diagnostic about(const LevelObject& object, std::string cause) const;
    void checkLimits(const LevelObject& object, const MapGeometry& geometry) const;
    TrueShape make(const LevelObject& object, std::vector<ShapePart> parts);

    std::filesystem::path m_map;
    /// The shapes of cells, by their numbers. A map repeats a few of them many times, so its cells share them.
    std::map<std::vector<float>, TrueShape> m_ofCells;
    std::vector<Diagnostic> m_notes;
    std::size_t m_crossings = 0;
    std::size_t m_curves = 0;
};

/// Returns true if a box's position and size are within the limit on coordinates.
bool isWithinCoordinateLimit(const Box& box);

/// Returns the cause to give for something that is not.
std::string pastCoordinateLimit(const std::string& what);

}  // namespace broadscope
