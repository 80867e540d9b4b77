#pragma once

#include "core/formats/map/map.h"

namespace broadscope {

/// A custom property in the form that every version of Tiled keeps.
struct ExportedProperty {
    std::string name;
    std::string type;   ///< "string", "bool", "int" or "float".
    std::string value;  ///< As plain text. A list, a record or a null is a string that holds its JSON.
};

std::vector<ExportedProperty> exportedPropertiesOf(const LevelObject& object);

/// Gives back their original form to the properties of an exported map that have not been changed in Tiled.
void restoreExportedProperties(Map& map);

}  // namespace broadscope
