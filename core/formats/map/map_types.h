#pragma once

#include "core/formats/map/map.h"

namespace broadscope {

/// Makes a level's types from a map's kinds, and decides which of them interact.
class MapTypes {
public:
    MapTypes(const Map& map, Setup& setup) : m_map(map), m_setup(setup) {}

    /// Returns the type for a kind with this choice. A name that is taken by another role gets the role added to it.
    /// Throws `InputError` past the limit on types.
    TypeId typeFor(const Map::Kind& kind, const KindChoice& choice);

    /// Makes a type with the role of player one that only marks a place.
    void makeMarker(TypeId type);

    /// Sets the matrix: by layers and masks where the map has them, and otherwise by roles.
    void chooseMatrix(std::optional<TypeId> player);

private:
    struct Traits {
        TypeRole role = TypeRole::Marker;  ///< If its objects differ, it is a solid one's.
        std::optional<LayerAndMask> filter;
        bool isLoose = false;
        bool isClassOfObjects = false;
    };

    [[nodiscard]] bool tryToShare(TypeId type, const Traits& traits);
    [[nodiscard]] static bool interact(const Traits& a, const Traits& b);

    const Map& m_map;
    Setup& m_setup;
    std::vector<Traits> m_traits;
};

}  // namespace broadscope
