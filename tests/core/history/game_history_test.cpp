#include "core/frame/frame.h"
#include "core/history/event_log.h"
#include "core/history/object_tracks.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <algorithm>
#include <cmath>

namespace broadscope::test {

/// The event log, the trails and the plotted numbers of a captured game.
class GameHistoryTest : public QObject {
    Q_OBJECT

    /// A wall, and a ball that moves 10 a frame. `keys(number)` gives more of the ball's keys.
    static std::vector<FramePtr> ballFrames(int count, const std::function<std::string(int)>& keys)
    {
        return framesIn(engineTraceText("", count, [&](int number) {
            const std::string ball = "{'id': 'ball', 'type': 'ball', 'shape': {'circle': 2}, 'at': [" +
                                     std::to_string(10 * number) + ", 0]" + keys(number) + "}";
            return "'objects': [" + ball + ", {'id': 'wall', 'body': 'static', 'box': [0, 50, 9, 9]}]";
        }));
    }

private Q_SLOTS:
    void aTrailEndsAtTheFrameAndStartsAtTheLastJump()
    {
        const auto frames = ballFrames(12, [](int number) { return number == 5 ? ", 'jumped': true" : ""; });
        ObjectTracks tracks;
        for (const FramePtr& frame : frames) tracks.add(*frame);
        for (const auto& [number, start] : {std::pair(3U, 0.0F), std::pair(9U, 50.0F)}) {
            const std::vector<Trail> trails = tracks.trailsOn(*frames[number], {});
            QCOMPARE(trails.size(), 1U);
            QCOMPARE(trails[0].points.front().at.x, start);
            QCOMPARE(trails[0].points.back().at.x, 10.0F * static_cast<float>(number));
        }
    }

    void fullTracksAreThinnedAndKeepTheirPeaks()
    {
        constexpr std::size_t limit = 600;
        const auto frames = ballFrames(3000, [](int number) {
            return ", 'values': {'heat': " + std::to_string(number == 101 ? 999 : number % 7) + "}";
        });
        ObjectTracks tracks(limit);
        for (const FramePtr& frame : frames) {
            tracks.add(*frame);
            QVERIFY(tracks.size() <= limit);
        }
        QVERIFY(tracks.stride() > 1);
        const auto series = tracks.seriesOf(frames[0]->objects[0].identity.key);
        QCOMPARE(series.size(), 1U);
        const auto peak = std::ranges::max(series[0].readings, {}, &ObjectTracks::Reading::value);
        QCOMPARE(peak.frame, 101);
        QCOMPARE(peak.value, 999.0F);
    }

    void aValueThatIsNoLongerSentLeavesAGap()
    {
        const auto frames = ballFrames(4, [](int number) { return number < 2 ? ", 'values': {'heat': 5}" : ""; });
        ObjectTracks tracks;
        for (const FramePtr& frame : frames) tracks.add(*frame);
        const auto series = tracks.seriesOf(frames[0]->objects[0].identity.key);
        QCOMPARE(series.size(), 1U);
        QCOMPARE(series[0].readings.size(), 2U);
        QCOMPARE(series[0].readings[1].frame, 2);
        QVERIFY(std::isnan(series[0].readings[1].value));
    }

    void aFullLogForgetsItsOldestEntries()
    {
        const auto frames = ballFrames(21, [](int number) { return number % 2 == 1 ? ", 'asleep': true" : ""; });
        EventLog log(5);
        for (const FramePtr& frame : frames) log.add(*frame);
        QCOMPARE(log.size(), 5U);
        QCOMPARE(log.forgottenTo().value_or(0), 15);
        const EventLog::Excerpt excerpt = log.around(19, {}, 1);
        QVERIFY(excerpt.isCut);
        QCOMPARE(excerpt.entries.size(), 2U);
        QVERIFY(excerpt.entries[0].kind == EventLog::Kind::Wakes && excerpt.entries[1].kind == EventLog::Kind::Sleeps);
    }
};

BROADSCOPE_SUITE(GameHistoryTest)

}  // namespace broadscope::test

#include "game_history_test.moc"
