#include "tests/support/run.h"

#include "core/base/text.h"
#include "core/formats/load_level.h"
#include "tests/support/suite.h"

#include <stdexcept>

namespace broadscope::test {
namespace {

Level soundLevel(Result<LoadedLevel> loaded)
{
    if (!loaded) throw std::invalid_argument(loaded.error().text());
    if (!loaded->notes.empty()) throw std::invalid_argument(loaded->notes.front().text());
    return std::move(loaded->level);
}

}  // namespace

std::string doubleQuoted(std::string text)
{
    std::ranges::replace(text, '\'', '"');
    return text;
}

std::string levelText(const std::string& members)
{
    const std::string version = members.starts_with("'version'") ? "" : "'version': 1, ";
    return doubleQuoted("{'format': 'broadscope-level', " + version + members + "}");
}

Level levelOf(const std::string& members)
{
    return soundLevel(parseLevel(levelText(members), "test.json"));
}

Level demo(const std::string& name)
{
    return soundLevel(loadLevel(sourceFolder() / "resources" / "levels" / (name + ".json")));
}

std::vector<BroadPhaseSettings> everyStrategy()
{
    std::vector<BroadPhaseSettings> all;
    for (const std::string_view strategy : namesOf(Strategy{})) {
        if (strategy != nameOf(Strategy::Grid)) all.push_back({.strategy = fromName<Strategy>(strategy).value()});
    }
    for (const std::string_view rung : namesOf(PclRung{})) all.push_back({.pcl = fromName<PclRung>(rung).value()});
    return all;
}

std::string spelled(const Frame& frame, const std::vector<FramePair>& pairs)
{
    std::vector<std::string> names;
    for (const FramePair& pair : pairs) {
        const std::string a = frame.nameOf(pair.a);
        const std::string b = frame.nameOf(pair.b);
        names.push_back(std::min(a, b) + '+' + std::max(a, b));
    }
    std::ranges::sort(names);
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : " ") + name;
    return text;
}

const Frame& Run::step(int frames, const Inputs& inputs)
{
    for (int i = 0; i < frames; ++i) m_simulation.step(inputs);
    return frame();
}

std::string Run::begun() const
{
    std::vector<FramePair> pairs = frame().pairs;
    std::erase_if(pairs, [](const FramePair& pair) { return pair.age > 0; });
    return spelled(frame(), pairs);
}

Count Run::tally(const std::string& oneType, const std::string& otherType) const
{
    const Setup& setup = level().setup;
    return frame().tallies.at(TypePair(setup.findType(oneType).value(), setup.findType(otherType).value()).index());
}

const FrameObject& objectIn(const Frame& frame, const std::string& id)
{
    for (const FrameObject& object : frame.objects) {
        if (object.isPresent() && frame.nameOf(object.identity) == id) return object;
    }
    throw std::invalid_argument("the frame has no object " + inQuotes(id));
}

}  // namespace broadscope::test
