#pragma once

#include "core/formats/loaded_level.h"
#include "core/formats/native/record.h"
#include "core/level/name_index.h"

namespace broadscope {

/// The state of reading a level. It resolves the names by which the level's parts refer to each other.
class ReadContext {
public:
    ReadContext(LoadedLevel& loaded, int fileVersion) : level(loaded.level), unknown(loaded.notes), version(fileVersion)
    {}

    Level& level;
    UnknownKeys unknown;
    int version;

    /// True if the file has a `types` list, so that any other type name is an error. Otherwise objects and weapons
    /// introduce their own types.
    bool typesAreListed = false;

    /// Returns the type of an object or a weapon, adding it if the file has no `types` list.
    TypeId typeOfItem(const Field& name);
    /// Returns the type with this name, which must already exist.
    TypeId typeNamed(const Field& name);
    /// Returns the matrix cell for a list of two type names. `swapped` is set to true if the cell reverses their order.
    TypePair cellNamed(const Field& names, bool* swapped = nullptr);

    /// True while reading a recorded edit, where items are identified by number, because an edit can rename them.
    bool inRecording = false;

    /// Returns the key for an object or a weapon. An id must be unique among both.
    Key keyOf(Record& item);
    [[nodiscard]] static Key keyNumbered(const Field& number);
    [[nodiscard]] Key objectNamed(const Field& id) const;

private:
    [[nodiscard]] std::optional<Key> findKey(std::string_view id) const;

    NameIndex m_keys;
    std::vector<std::string_view> m_ids;  ///< By key.
};

}  // namespace broadscope
