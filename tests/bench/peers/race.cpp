#include "tests/bench/peers/race.h"

#include "tests/bench/bench.h"

namespace broadscope::bench {
namespace {

struct Distance {
    int warmUp = 0;
    int timed = 0;
    int timedIfQuick = 0;
};

/// Fat boxes are fitted again every 6 to 48 frames, all at about the same time. In 96 frames a contender pays its full
/// share of that, whereas 30 might miss it.
constexpr Distance full{10, 30, 96};
constexpr double quickMs = 60;

Timing timeOver(const Setting& setting, const Track& track, const Distance& distance)
{
    Course course(track.kind, track.twist, track.objects);
    const std::unique_ptr<Contender> contender = setting.make(course);
    Timing timing{setting.description};

    int timed = 0;
    for (int frame = -distance.warmUp;
         frame < distance.timed || (frame < distance.timedIfQuick && timing.ms < quickMs * frame); ++frame) {
        course.advance();
        contender->takeBoxes();
        const double finding = millisecondsFor([&] { contender->findPairs(); });
        const double tracking = millisecondsFor([&] { contender->trackContacts(); });

        if (frame < 0) continue;
        ++timed;
        timing.ms += finding;
        timing.slowestMs = std::max(timing.slowestMs, finding);
        timing.trackingMs += tracking;
        if (frame >= distance.timed) continue;
        const SlotPairs pairs = contender->pairs();
        timing.pairs = pairs.size();
        timing.digest = Random(timing.digest).next();
        for (const auto& [a, b] : pairs)
            timing.digest += Random(std::uint64_t{std::min(a, b)} << 32U | std::max(a, b)).next();
    }
    timing.ms /= timed;
    timing.trackingMs /= timed;
    timing.bytes = contender->giveUpMemory();
    return timing;
}

}  // namespace

Timing race(const Entrant& entrant, const Track& track)
{
    std::vector<std::pair<double, const Setting*>> field;
    for (const Setting& setting : entrant.settings) field.emplace_back(0, &setting);
    const auto narrowTo = [&](std::size_t places, std::size_t objects, const Distance& distance) {
        if (field.size() <= places) return;
        for (auto& [ms, setting] : field)
            ms = timeOver(*setting, {track.kind, track.twist, std::min(track.objects, objects)}, distance).ms;
        std::ranges::sort(field);
        field.resize(places);
    };
    // Scenes of any size are equally dense, so a small one picks the finalists. But what fits the cache differs.
    narrowTo(entrant.keepsFatBoxes ? 1 : 4, 10'000, entrant.keepsFatBoxes ? full : Distance{2, 6});
    narrowTo(1, 100'000, {2, track.objects > 20'000 ? 10 : 30});
    return timeOver(*field.front().second, track, full);
}

Timing raceAgain(const Entrant& entrant, const Track& track, const Timing& before)
{
    const Timing again =
        timeOver(*std::ranges::find(entrant.settings, before.settings, &Setting::description), track, full);
    return again.ms < before.ms || again.digest != before.digest ? again : before;
}

}  // namespace broadscope::bench
