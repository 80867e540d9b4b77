#include "core/base/text.h"
#include "core/broadphase/packed/compare.h"
#include "core/formats/json/json_text.h"
#include "tests/bench/peers/race.h"
#include "tests/bench/peers/shape_race.h"

#include <CLI/CLI.hpp>

#include <iomanip>

namespace broadscope::bench {
namespace {

struct Options {
    std::size_t objects = 100'000;
    bool json = false;
    bool twists = false;
    bool shapes = false;
    std::vector<std::string> scenes;
    std::vector<std::string> only;
};

struct Line {
    std::string scene;
    Entrant entrant;
    Timing timing;
};

bool isWanted(const std::vector<std::string>& wanted, std::string_view name)
{
    return wanted.empty() || std::ranges::find(wanted, name) != wanted.end();
}

std::vector<Entrant> entrantsFor(const Track& track)
{
    std::vector<Entrant> entrants = ourEntrants();
    if (track.twist != Twist::None) {
        std::erase_if(entrants, [](const Entrant& entrant) {
            return !entrant.name.starts_with("packed") || entrant.threads > 1;
        });
        return entrants;
    }
    const bool hasCrowd = Course(track.kind, track.twist, 1000).crowd().has_value();
    entrants.push_back(box2dEntrant(hasCrowd));
#ifdef BROADSCOPE_BOX2D3_PEER
    entrants.push_back(box2d3Entrant(hasCrowd));
#endif
    for (Entrant& entrant : chipmunkEntrants(hasCrowd)) entrants.push_back(std::move(entrant));
    return entrants;
}

void print(std::ostream& out, const Line& line)
{
    out << std::left << std::setw(19) << line.scene << std::setw(21)
        << line.entrant.name + (line.entrant.threads > 1 ? ", " + counted(line.entrant.threads, "thread") : "")
        << std::right << std::fixed << std::setprecision(3) << std::setw(10) << line.timing.ms << " ms, slowest"
        << std::setw(9) << line.timing.slowestMs << ", events" << std::setw(7) << line.timing.trackingMs
        << std::setw(11) << grouped(line.timing.pairs) << " pairs  " << line.timing.settings << std::endl;
}

json::Text asJson(const Line& line, std::size_t objects)
{
    json::Record record;
    record.add("scene", line.scene)
        .add("name", line.entrant.name)
        .add("peer", line.entrant.peer)
        .add("threads", line.entrant.threads);
    record.add("objects", objects).add("ms", static_cast<float>(line.timing.ms)).add("pairs", line.timing.pairs);
    record.add("slowestMs", static_cast<float>(line.timing.slowestMs));
    record.addUnless(std::string(), "settings", line.timing.settings);
    if (!line.entrant.peer) record.add("trackingMs", static_cast<float>(line.timing.trackingMs));
    if (line.timing.bytes) record.add("bytesPerObject", *line.timing.bytes / objects);
    return record.line();
}

/// Returns false if the contenders' pairs differ.
bool runTrack(const Track& track, const Options& options, std::vector<Line>& lines)
{
    const std::string scene =
        std::string(nameOf(track.kind)) + (track.twist == Twist::None ? "" : "+") + std::string(nameOf(track.twist));
    const std::size_t first = lines.size();
    bool agreed = true;
    for (const Entrant& entrant : entrantsFor(track)) {
        if (!isWanted(options.only, entrant.name)) continue;
        if (track.objects > entrant.mostObjects) {
            std::cerr << scene << ": left out " << entrant.name << ", which would take minutes above "
                      << counted(entrant.mostObjects, "object") << '\n';
            continue;
        }
        lines.push_back({scene, entrant, race(entrant, track)});
    }
    // A shared computer has slow spells. So all get three more runs, but for those too far behind to matter.
    const std::span field = std::span(lines).subspan(first);
    double bestPeer = std::numeric_limits<double>::infinity();
    for (const Line& line : field) bestPeer = line.entrant.peer ? std::min(bestPeer, line.timing.ms) : bestPeer;
    for (int round = 0; round < 3; ++round) {
        for (Line& line : field) {
            if (line.timing.ms < std::min(200.0, 2 * bestPeer) || line.timing.ms < 10)
                line.timing = raceAgain(line.entrant, track, line.timing);
        }
    }
    for (const Line& line : field) {
        print(options.json ? std::cerr : std::cout, line);
        if (line.timing.digest == lines[first].timing.digest) continue;
        std::cerr << "error: " << scene << ": " << line.entrant.name << " and " << lines[first].entrant.name
                  << " found different pairs\n";
        agreed = false;
    }
    return agreed;
}

/// Prints how many times as fast as the best peer one of our contenders is. It leaves out the peer called `without`.
void printLead(std::ostream& out, const std::vector<Line>& lines, std::string_view name, std::string_view without = {})
{
    double logSum = 0;
    int scenes = 0;
    for (const Line& ours : lines) {
        if (ours.entrant.name != name || ours.entrant.threads != 1) continue;
        const Line* best = nullptr;
        for (const Line& line : lines) {
            const bool counts = line.entrant.peer && line.scene == ours.scene && line.entrant.name != without;
            if (counts && (best == nullptr || line.timing.ms < best->timing.ms)) best = &line;
        }
        if (best == nullptr) continue;
        out << ours.scene << ": " << name << " is " << std::setprecision(1) << best->timing.ms / ours.timing.ms
            << " times as fast as " << best->entrant.name << '\n';
        logSum += std::log(best->timing.ms / ours.timing.ms);
        ++scenes;
    }
    if (scenes > 1)
        out << "In geometric mean: " << std::exp(logSum / scenes) << " times, with " << packed::vectorTarget() << '\n';
}

int run(const Options& options)
{
    if (options.shapes) return raceShapes(options.objects, std::cout) ? 0 : 1;
    std::vector<Line> lines;
    bool agreed = true;
    for (const std::string_view scene : namesOf(SceneKind{})) {
        for (const std::string_view twist : namesOf(Twist{})) {
            if (!isWanted(options.scenes, scene) || (!twist.empty() && !options.twists)) continue;
            agreed = runTrack({fromName<SceneKind>(scene).value(), fromName<Twist>(twist).value(), options.objects},
                              options, lines) &&
                     agreed;
        }
    }
    std::ostream& summary = options.json ? std::cerr : std::cout;
    printLead(summary, lines, nameOf(Strategy::Grid));
#ifdef BROADSCOPE_BOX2D3_PEER
    printLead(summary, lines, nameOf(Strategy::Packed), "box2d3");
#endif
    printLead(summary, lines, nameOf(Strategy::Packed));
    for (std::size_t i = 0; options.json && i < lines.size(); ++i)
        std::cout << (i == 0 ? "[\n  " : ",\n  ") << asJson(lines[i], options.objects).text;
    if (options.json) std::cout << (lines.empty() ? "[]\n" : "\n]\n");
    return agreed ? 0 : 1;
}

}  // namespace
}  // namespace broadscope::bench

int main(int argc, char** argv)
{
    using namespace broadscope;
    bench::Options options;
    std::vector<std::string> names;
    for (const bench::Entrant& entrant : bench::entrantsFor({})) names.push_back(entrant.name);
    const auto scenes = namesOf(SceneKind{});
    CLI::App program(
        "Times Broadscope's strategies against Box2D's and Chipmunk's. Exit status 1 means that their pairs differed.");
    program.add_option("--objects", options.objects, "How many (default: 100000)")
        ->check(CLI::Range(std::size_t{1}, limits::objects));
    program.add_flag("--json", options.json, "Print the results as JSON");
    program.add_flag("--twists", options.twists,
                     "Also time packed with 2% replaced each frame, with 64 types, with a far outlier, and with movers "
                     "that turn or jitter");
    program.add_option("--scene", options.scenes, "Only these scenes")
        ->check(CLI::IsMember(std::vector<std::string>(scenes.begin(), scenes.end())));
    program.add_option("--only", options.only, "Only these contenders")->check(CLI::IsMember(names));
    program
        .add_flag("--shapes", options.shapes, "Time moving and turning shapes, with the narrow phase, instead of boxes")
        ->excludes("--json", "--twists", "--scene", "--only");
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : 2;
    }
    return bench::run(options);
}
