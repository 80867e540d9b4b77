#include "core/formats/map/map.h"

#include "core/base/text.h"
#include "core/formats/input_error.h"

#include <fmt/format.h>

namespace broadscope {

std::uint32_t Map::kindOf(const Kind& kind)
{
    constexpr std::size_t maxKinds = 16 * limits::types;
    const auto [known, isNew] =
        m_kindsByName.try_emplace({kind.usual.layer, kind.usual.name, kind.usual.cells}, kinds.size());
    if (isNew) kinds.push_back(kind);
    KindFacts& facts = kinds[known->second].facts;
    if (facts.objectName != kind.facts.objectName) facts.objectName.clear();
    facts.isPoint = facts.isPoint && kind.facts.isPoint;
    facts.hasSprite = facts.hasSprite && kind.facts.hasSprite;
    facts.hasShapes = facts.hasShapes && kind.facts.hasShapes;
    if (kinds.size() > maxKinds)
        throw InputError({path.string(),
                          {},
                          fmt::format("has more than {} kinds of cell and object; the limit is {}", grouped(maxKinds),
                                      counted(limits::types, "type"))});
    return known->second;
}

std::uint32_t Map::tileOf(const Tile& tile)
{
    const auto [known, isNew] = m_tilesByName.try_emplace({tile.tileset, tile.id}, tiles.size());
    if (isNew) tiles.push_back(tile);
    return known->second;
}

void Map::noteFile(const std::filesystem::path& file, std::string_view bytes)
{
    files.push_back(file);
    // The fingerprint is an FNV-1a hash.
    for (const char byte : bytes) fingerprint = (fingerprint ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
}

Result<std::string> Map::readNamed(const std::filesystem::path& file, const FileReader& read)
{
    // A pipe or a device could keep the reader waiting for ever.
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored)) return Diagnostic{file.string(), {}, "is not an ordinary file"};
    Result<std::string> bytes = read(file);
    if (bytes) noteFile(file, *bytes);
    return bytes;
}

}  // namespace broadscope
