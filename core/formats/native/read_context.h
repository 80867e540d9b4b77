#pragma once

#include "core/formats/loaded_level.h"
#include "core/formats/native/record.h"

#include <unordered_map>

namespace broadscope {

/// A level part-way through being read, and the names that its parts use for each other.
class ReadContext {
public:
    explicit ReadContext(LoadedLevel& loaded) : level(loaded.level), unknown(loaded.notes) {}

    Level& level;
    UnknownKeys unknown;

    /// With a `types` list a name outside it is a mistake. Without one, objects and weapons bring their own.
    bool typesAreListed = false;

    /// The type that an object or a weapon has.
    TypeId typeOfItem(const Field& name);
    /// A type that something refers to.
    TypeId typeNamed(const Field& name);
    /// From a list of two type names. `swapped` tells whether the cell has them the other way round.
    TypePair cellNamed(const Field& names, bool* swapped = nullptr);

    /// In a recorded edit, items go by their numbers, since an edit can rename them.
    bool inRecording = false;

    /// For an object or a weapon. They share their ids.
    Key keyOf(Record& item);
    [[nodiscard]] static Key keyNumbered(const Field& number);
    [[nodiscard]] Key objectNamed(const Field& id) const;

private:
    std::unordered_map<std::string_view, Key> m_keys;
};

}  // namespace broadscope
