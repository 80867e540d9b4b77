#include "core/formats/ldtk/ldtk_links.h"

#include "core/base/text.h"
#include "core/formats/map/vocabulary.h"

namespace broadscope {
namespace {

std::string textAt(const Field& object, std::string_view key)
{
    const std::optional<Field> member = object.find(key);
    return member && member->isText() ? member->text() : "";
}

std::optional<Box> placeInWorld(const Field& level)
{
    if (!level.find("worldX") || !level.find("worldY")) return std::nullopt;
    return Box{level["worldX"].number(), level["worldY"].number(), level["pxWid"].number(), level["pxHei"].number()};
}

std::string depthOfLevel(const LdtkLevel& level)
{
    const std::optional<Field> depth = level.level.find("worldDepth");
    return textAt(level.world, "identifier") + '/' + (depth ? depth->json() : "0");
}

}  // namespace

std::vector<LdtkLevel> levelsOfProject(const Field& project)
{
    std::vector<LdtkLevel> levels;
    std::map<std::string, int> uses;
    const auto addLevelsOf = [&](const Field& world, const std::string& prefix) {
        for (const Field& level : world.itemsOf("levels")) {
            const std::string own = level["identifier"].text();
            levels.push_back({level, world, own, prefix + own});
            ++uses[own];
        }
    };
    addLevelsOf(project, "");
    for (const Field& world : project.itemsOf("worlds")) addLevelsOf(world, textAt(world, "identifier") + '/');
    for (LdtkLevel& level : levels) {
        if (uses[level.name] > 1) level.name = level.nameWithWorld;
    }
    return levels;
}

bool LdtkLinks::isInARow() const
{
    return textAt(m_from.world, "worldLayout").starts_with("Linear");
}

std::vector<EdgeExit> LdtkLinks::edgeExits(float depth) const
{
    std::vector<EdgeExit> exits;
    const std::optional<Box> own = isInARow() ? std::nullopt : placeInWorld(m_from.level);
    for (const LdtkLevel& other : m_levels) {
        const std::optional<Box> beside =
            own && depthOfLevel(other) == depthOfLevel(m_from) ? placeInWorld(other.level) : std::nullopt;
        if (!beside || overlaps(*own, *beside)) continue;
        const Box wider{beside->x - depth, beside->y, beside->width + 2 * depth, beside->height};
        const Box taller{beside->x, beside->y - depth, beside->width, beside->height + 2 * depth};
        for (const Box& reach : {wider, taller}) {
            if (overlaps(*own, reach))
                exits.push_back({intersection(*own, reach).movedBy(-own->position()), other.name,
                                 own->position() - beside->position()});
        }
    }
    return exits;
}

void LdtkLinks::findDestination(const Field& entity, Source& source) const
{
    const Meaning meaning = meaningOf(textAt(entity, "__identifier"));
    if (meaning != Meaning::Door && meaning != Meaning::Goal) return;
    for (const Field& field : entity.itemsOf("fieldInstances")) {
        const std::optional<Field> value = field.find("__value");
        if (!value || !(value->isText() || value->isObject())) continue;
        const auto found = std::ranges::find_if(m_levels, [&](const LdtkLevel& level) {
            if (value->isText()) return lowerCase(value->text()) == lowerCase(textAt(level.level, "identifier"));
            return value->has("levelIid") && textAt(*value, "levelIid") == textAt(level.level, "iid");
        });
        if (found == m_levels.end()) continue;
        source.leadsTo = found->name;
        if (value->isObject()) source.arrivesAt = textAt(*value, "entityIid");
        return;
    }
    if (meaning == Meaning::Goal && isInARow() && &m_from != &m_levels.back())
        source.leadsTo = std::next(&m_from)->name;
}

}  // namespace broadscope
