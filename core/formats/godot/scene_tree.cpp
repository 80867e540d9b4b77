#include "core/formats/godot/scene_tree.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/input_error.h"

namespace broadscope {
namespace {

/// Scenes that hold each other many times over can make far more nodes than their files have lines.
constexpr std::size_t mostSceneNodes = 500'000;

[[noreturn]] void refuseSection(const GodotFile& scene, const GodotSection& section, std::string cause)
{
    throw InputError({scene.path.string(), "line " + std::to_string(section.line), std::move(cause)});
}

/// Finds nodes by their paths while a tree grows. It keeps indices, because the nodes move as siblings are added.
class NodeFinder {
public:
    explicit NodeFinder(SceneNode& root) : m_root(root) { note(root, {}, {}); }

    void note(const SceneNode& node, const std::string& path, std::vector<std::size_t> way)
    {
        m_ways[path] = way;
        way.push_back(0);
        for (; way.back() < node.children.size(); ++way.back()) {
            const SceneNode& child = node.children[way.back()];
            note(child, path + '/' + child.name, way);
        }
    }

    [[nodiscard]] const std::vector<std::size_t>* wayTo(const std::string& path) const
    {
        const auto found = m_ways.find(path);
        return found != m_ways.end() ? &found->second : nullptr;
    }

    [[nodiscard]] SceneNode& at(const std::vector<std::size_t>& way) const
    {
        SceneNode* node = &m_root;
        for (const std::size_t index : way) node = &node->children[index];
        return *node;
    }

private:
    SceneNode& m_root;
    std::map<std::string, std::vector<std::size_t>> m_ways;
};

}  // namespace

Affine SceneNode::transform() const
{
    if (const GodotValue* whole = properties.find("transform")) return transformIn(whole);
    // Godot saves radians in single precision, so a quarter turn is only nearly one.
    const double exact = properties.number("rotation") * 180 / std::numbers::pi + properties.number("rotation_degrees");
    const double degrees = std::abs(exact - std::round(exact)) < 1e-3 ? std::round(exact) : exact;
    const Point scale = properties.point("scale", {1, 1});
    const Affine skew{{1, 0}, Affine::rotation(properties.number("skew") * 180 / std::numbers::pi).down, {}};
    return Affine::translation(properties.point("position")) * Affine::rotation(degrees) * skew *
           Affine::scale(scale.x, scale.y);
}

SceneNode SceneTrees::build(const GodotFile& scene)
{
    const Built& whole = built(scene);
    m_nodesMade += whole.nodes;
    if (m_nodesMade > 4 * mostSceneNodes)
        refuseSection(scene, scene.sections.back(),
                      "is placed so often that it makes more than " + counted(mostSceneNodes, "node"));
    return whole.root;
}

const SceneTrees::Built& SceneTrees::built(const GodotFile& scene)
{
    if (const auto known = m_built.find(scene.path); known != m_built.end()) return known->second;
    m_building.push_back(scene.path);
    Built whole;
    std::optional<NodeFinder> finder;
    for (const GodotSection& section : scene.sections) {
        if (section.tag != "node") continue;
        if (!finder) {
            whole.root = nodeOf(section, scene, whole, 0);
            finder.emplace(whole.root);
            continue;
        }
        const std::string written = section.attributes.text("parent");
        const std::string parent = written == "." ? "" : '/' + written;
        const std::string path = parent + '/' + section.attributes.text("name");
        const bool isNew = section.attributes.find("type") != nullptr || section.attributes.find("instance") != nullptr;
        // A parent is missing if its scene could not be read, which has been noted.
        const std::vector<std::size_t>* way = finder->wayTo(isNew ? parent : path);
        if (way == nullptr) continue;
        SceneNode& found = finder->at(*way);
        if (!isNew) {
            found.properties.overrideWith(section.properties);
            continue;
        }
        std::vector<std::size_t> longer = *way;
        longer.push_back(found.children.size());
        found.children.push_back(nodeOf(section, scene, whole, longer.size()));
        finder->note(found.children.back(), path, std::move(longer));
    }
    if (!finder) throw InputError({scene.path.string(), {}, "has no nodes"});
    m_building.pop_back();
    return m_built[scene.path] = std::move(whole);
}

SceneNode SceneTrees::nodeOf(const GodotSection& section, const GodotFile& scene, Built& whole, std::size_t depth)
{
    const GodotFile* instanced = m_project.open(section.attributes.find("instance"));
    if (instanced != nullptr &&
        (std::ranges::count(m_building, instanced->path) > 0 || m_building.size() > limits::nesting))
        refuseSection(scene, section,
                      "the scene " + inQuotes(instanced->path.filename().string()) +
                          " leads back to itself, in a cycle");
    const Built* inner = instanced != nullptr ? &built(*instanced) : nullptr;
    const std::size_t nodes = inner != nullptr ? inner->nodes : 1;
    whole.nodes += nodes;
    m_nodesMade += nodes;
    whole.depth = std::max(whole.depth, depth + (inner != nullptr ? inner->depth : 0));
    if (whole.nodes > mostSceneNodes || m_nodesMade > 4 * mostSceneNodes)
        refuseSection(scene, section,
                      "with its instanced scenes, it has more than the limit of " + counted(mostSceneNodes, "node"));
    if (whole.depth > limits::nesting)
        refuseSection(scene, section, "nodes are nested deeper than the limit of " + std::to_string(limits::nesting));

    SceneNode node = inner != nullptr
                         ? inner->root
                         : SceneNode{.type = section.attributes.text("type"), .isVersion3 = scene.isVersion3};
    node.name = section.attributes.text("name");
    if (instanced != nullptr) node.scene = instanced->path.stem().string();
    if (const GodotValue* groups = section.attributes.find("groups")) {
        for (const GodotValue& group : groups->items) node.groups += group.text + ' ';
    }
    node.properties.overrideWith(section.properties);
    return node;
}

}  // namespace broadscope
