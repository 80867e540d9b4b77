#include "core/analysis/explainer.h"
#include "core/analysis/mistakes.h"
#include "core/base/text.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <fmt/format.h>

namespace broadscope::test {

/// Each row is a small game with one mistake, or a healthy one that looks much like it.
class EngineAuditTest : public QObject {
    Q_OBJECT

    using ByFrame = std::function<std::string(int)>;

    /// "error missed/broad-phase coin hero; note filtered/mask coin hero"
    static std::string verdictOn(const std::string& bytes)
    {
        std::vector<std::string> parts;
        for (const Mistake& mistake : mistakesAmong(withLikelyCauses(checkOf(bytes)))) {
            const Finding& it = mistake.summary;
            parts.push_back(fmt::format("{} {}{}{} {}", nameOf(it.severity()), nameOf(it.kind), it.cause ? "/" : "",
                                        it.cause ? it.cause->name : "", fmt::join(it.types, " ")));
        }
        return fmt::format("{}", fmt::join(parts, "; "));
    }

    static ByFrame always(const std::string& text)
    {
        return [text](int) { return text; };
    }

    static ByFrame during(int first, int last, const std::string& text)
    {
        return [=](int number) { return first <= number && number <= last ? text : ""; };
    }

    static ByFrame both(const ByFrame& one, const ByFrame& other)
    {
        return [=](int number) { return one(number) + other(number); };
    }

    /// A ball rolls through a coin, and overlaps it on frames 4 to 8 at the usual speed. Each text begins with a comma.
    struct Pass {
        std::string header;
        ByFrame frame = always("");
        ByFrame hero = always("");
        ByFrame coin = always("");
        float speed = 4;
        float y = 0;

        [[nodiscard]] std::string text() const
        {
            return engineTraceText(header, 14, [this](int n) {
                return fmt::format(
                    "'objects': [{{'id': 'h', 'type': 'hero', 'shape': {{'circle': 5}}, 'at': [{}, {}]{}}}, "
                    "{{'id': 'c', 'type': 'coin', 'shape': {{'circle': 5}}, 'at': [24, 0]{}}}]{}",
                    speed * static_cast<float>(n), y, hero(n), coin(n), frame(n));
            });
        }
    };

    /// A box slides along a floor, and stops dead on frame 4 with its front at x = 32.
    static std::string slide(const std::string& scenery, const std::string& stoppedBy)
    {
        return engineTraceText("'margin': 0.2", 8, [&](int n) {
            return fmt::format("'objects': [{{'id': 'h', 'type': 'hero', 'body': 'dynamic', 'box': [{}, 16.1, 16, 16], "
                               "'velocity': [{}, 0]}}, {}], "
                               "'contacts': [{}]",
                               4 + 3 * std::min(n, 4), n < 4 ? 180 : 0, scenery,
                               n < 4 ? "" : fmt::format("{{'pair': ['{}', 'h'], 'normal': [-1, 0]}}", stoppedBy));
        });
    }

    static std::string tile(const std::string& id, const std::string& box, const std::string& more = "")
    {
        return fmt::format("{{'id': '{}', 'type': 'tile', 'body': 'static', 'box': [{}]{}}}", id, box, more);
    }

    static std::string asking(const std::string& query, const std::string& ofTheNear = "")
    {
        return engineTraceText(
            "'margin': 0.1", 1,
            always("'objects': [{'id': 'n', 'type': 'near', 'at': [50, 0], 'angle': 45, 'shape': {'rect': [20, 20]}" +
                   ofTheNear + "}, {'id': 'f', 'type': 'far', 'box': [90, -20, 10, 40]}], 'queries': [{" + query +
                   "}]"));
    }

    static void row(const char* name, const std::string& bytes, const std::string& verdict)
    {
        QTest::newRow(name) << bytes << verdict;
    }
    static void row(const char* name, const Pass& pass, const std::string& verdict) { row(name, pass.text(), verdict); }

    inline static const std::string paired = ", 'pairs': [['h', 'c']]";
    inline static const std::string begins = ", 'events': [{'begin': ['h', 'c']}]";
    inline static const std::string ends = ", 'events': [{'end': ['c', 'h']}]";
    inline static const std::string expected = "'expect': [['coin', 'h']]";
    inline static const std::string withEvents = "'events': ['begin', 'end']";

    static void addPairRows()
    {
        row("healthy", {"", during(4, 8, paired)}, "");
        row("silent", Pass{}, "error missed coin hero");
        row("not proposed", {"", always(", 'candidates': []")}, "error missed/broad-phase coin hero");
        row("turned down", {"", always(", 'candidates': [['c', 'h']]")}, "error missed/narrow-phase coin hero");
        row("proposed at last",
            {"'lag': 1", both(during(0, 5, ", 'candidates': []"), during(6, 8, ", 'candidates': [['c', 'h']]")),
             always(""), during(7, 13, ", 'oneWay': true")},
            "error missed/broad-phase coin hero");
        row("stale bounds", {.hero = always(", 'box': [-5, -5, 10, 10]")}, "error missed/stale-bounds coin hero");
        row("late within the lag", {"'lag': 2", during(6, 10, paired)}, "");
        row("later than the lag", {"'lag': 1", during(6, 10, paired)}, "error missed coin hero");
        row("only begins", {"'pairsAre': 'begins'", during(4, 4, paired)}, "");
        row("no begin listed", Pass{"'pairsAre': 'begins'"}, "error missed coin hero");
        row("within the margin", Pass{.header = "'margin': 0.5", .y = 9.7F}, "");
        row("only the bounds meet", Pass{.header = "", .speed = 1.2F, .y = 9}, "");
        row("one-way", {.coin = always(", 'oneWay': true")}, "");
        row("partial", {.hero = always(", 'partial': true")}, "");
        row("both at rest", {.hero = always(", 'asleep': true"), .coin = always(", 'body': 'static'")}, "");
        row("one body", {.hero = always(", 'partOf': 'b'"), .coin = always(", 'partOf': 'b'")}, "");
        row("named by its body", {.frame = during(4, 8, ", 'pairs': [['h', 'b']]"), .coin = always(", 'partOf': 'b'")},
            "");
        row("ghost", {"", during(4, 12, paired)}, "error ghost coin hero");
        row("held", {"", during(4, 12, paired + ", 'contacts': [{'pair': ['h', 'c'], 'held': true}]")}, "");
        row("may have bounced", {"", during(4, 12, paired), always(", 'velocity': [-900, 0]")}, "");
        row("candidates", {"'pairsAre': 'candidates'", always(paired)}, "");
        row("tunnelled", {.speed = 48}, "warning tunnelled/too-fast coin hero");
        row("tunnelled, expected", Pass{.header = expected, .speed = 48}, "error tunnelled/too-fast coin hero");
        row("grazed", Pass{.header = expected, .speed = 48, .y = 8}, "note tunnelled/too-fast coin hero");
        row("swept", {.frame = during(1, 1, paired), .speed = 48}, "");
        row("swept, and late", Pass{.header = "'lag': 1", .frame = during(2, 2, paired), .speed = 48}, "");
        row("teleported", {.hero = always(", 'jumped': true"), .speed = 48}, "");
    }

    static void addSetUpRows()
    {
        const ByFrame refuses = always(", 'category': 2, 'mask': 1");
        row("mask", {"'masks': 'both'", always(""), refuses, always(", 'category': 4")},
            "note filtered/mask coin hero");
        row("mask, expected", {"'masks': 'both', " + expected, always(""), refuses, always(", 'category': 4")},
            "error filtered/mask coin hero");
        row("positive group",
            {"'masks': 'both'", during(4, 8, paired), always(", 'mask': 0, 'group': 2"),
             always(", 'mask': 0, 'group': 2")},
            "");
        row("negative group", {expected, always(""), always(", 'group': -2"), always(", 'group': -2")},
            "error filtered/group coin hero");
        row("ignored", {expected, always(", 'ignored': [['c', 'h', 'a joint']]")}, "error filtered/ignored coin hero");
        row("kinds of body",
            {"'never': [['kinematic', 'sensor']], " + expected, always(""), always(", 'body': 'kinematic'"),
             always(", 'sensor': true")},
            "error filtered/body-kinds coin hero");
        row("its own never list",
            {"'never': [['kinematic', 'sensor']]", during(4, 8, paired), always(", 'body': 'kinematic', 'never': []"),
             always(", 'sensor': true")},
            "");
        row("off", Pass{.header = expected, .coin = always(", 'off': 'disabled'")}, "error filtered/off coin hero");
        row("off, and fast", Pass{.header = expected, .coin = always(", 'off': 'disabled'"), .speed = 48},
            "error filtered/off coin hero");
        row("blind", Pass{.header = expected, .coin = always(", 'sensor': true, 'blind': 'not monitoring'")},
            "error filtered/off coin hero");
        row("switched off on purpose", Pass{.header = expected, .coin = during(2, 99, ", 'off': 'collected'")},
            "note filtered/off coin hero");
        row("switched on later", Pass{.header = expected, .coin = during(0, 11, ", 'off': 'pooled'")},
            "note filtered/off coin hero");
        row("left off after a respawn",
            Pass{.header = expected, .coin = both(during(1, 99, ", 'off': 'dead'"), during(2, 2, ", 'jumped': true"))},
            "error filtered/off coin hero");
        row("two statics",
            {.hero = always(", 'body': 'static', 'group': -1"), .coin = always(", 'body': 'static', 'group': -1")}, "");
        row("deaf", {expected, during(4, 8, paired), always(""), always(", 'sensor': true, 'deaf': 'no handler'")},
            "error unheard/deaf coin hero");
        row("one of two listens", {expected, during(4, 8, paired), always(""), always(", 'deaf': 'no handler'")}, "");
        for (const bool isOff : {true, false}) {
            row(isOff ? "off its sprite" : "on its sprite",
                engineTraceText(
                    "", 31,
                    always(fmt::format(
                        "'objects': [{{'id': 1, 'type': 'wall', 'box': [0, 0, 10, 10], 'drawn': [{}, 0, 10, 10]}}]",
                        isOff ? 6 : 4))),
                isOff ? "warning off-sprite wall" : "");
        }
        const ByFrame pool = both(during(0, 0, ", 'pools': [{'pool': 'p', 'fire': 0, 'id': 'h'}]"),
                                  during(4, 4, ", 'pools': [{'pool': 'p', 'free': 0}]"));
        row("hits after it is freed", {"", both(pool, during(4, 8, paired))}, "error hit-after-free coin hero");
        row("fired again",
            {"",
             both(both(pool, during(5, 5, ", 'pools': [{'pool': 'p', 'fire': 1, 'id': 'h'}]")), during(4, 8, paired))},
            "");
    }

    static void addEventRows()
    {
        const ByFrame pair = during(4, 8, paired);
        row("events", {withEvents, both(pair, both(during(4, 4, begins), during(9, 9, ends)))}, "");
        row("late events", {withEvents + ", 'lag': 1", both(pair, both(during(5, 5, begins), during(10, 10, ends)))},
            "");
        row("only begin events", {"'events': ['begin']", both(pair, during(4, 4, begins))}, "");
        row("only end events", {"'events': ['end']", both(pair, during(9, 9, ends))}, "");
        row("no begin", {withEvents, both(pair, during(9, 9, ends))}, "error missing-begin coin hero");
        row("no end", {withEvents, both(pair, during(4, 4, begins))}, "error missing-end coin hero");
        row("early end",
            {withEvents, both(both(pair, during(4, 4, begins)), both(during(6, 6, ends), during(9, 9, ends)))},
            "error stray-end coin hero");
        row("second end", {withEvents, both(both(pair, during(4, 4, begins)), during(9, 10, ends))},
            "error stray-end coin hero");
        const std::string coin = "{'id': 'c', 'type': 'coin', 'box': [0, 0, 40, 10]}";
        const auto hero = [](int x) {
            return fmt::format("{{'id': 'h', 'type': 'hero', 'at': [{}, 5], 'shape': [{{'circle': 2}}, {{'circle': 2, "
                               "'centre': [20, 0]}}]}}",
                               x);
        };
        row("removed",
            engineTraceText(
                withEvents, 3,
                [&](int n) { return "'objects': [" + hero(9) + (n == 0 ? ", " + coin + "]" + paired + begins : "]"); }),
            "error missing-end/removed coin hero");
        row("one piece leaves",
            engineTraceText(withEvents, 5,
                            [&](int n) {
                                return "'objects': [" + hero(n < 2 ? 9 : 30) + ", " + coin + "]" + paired +
                                       during(0, 0, begins)(n) + during(2, 2, ends)(n);
                            }),
            "error stray-end/other-piece coin hero");
        row("joined while they touch",
            engineTraceText(withEvents, 4,
                            [&](int n) {
                                return fmt::format("'frame': {}, 'objects': [{}, {}]{}", n + 50, hero(n < 3 ? 9 : 90),
                                                   coin, n < 3 ? paired : ends);
                            }),
            "");
    }

    static void addResponseRows()
    {
        const ByFrame dynamic = always(", 'body': 'dynamic'");
        const ByFrame wall = always(", 'body': 'static'");
        const ByFrame kinematic = always(", 'body': 'kinematic'");
        row("passed through", {"", during(4, 8, paired), dynamic, wall}, "warning passed-through coin hero");
        row("through a sensor contact",
            {"", during(4, 8, paired + ", 'contacts': [{'pair': ['h', 'c'], 'sensor': true}]"), dynamic, wall}, "");
        row("kinematic", {"", during(4, 8, paired), kinematic, wall}, "");
        row("kinematic, expected", {expected, during(4, 8, paired), kinematic, wall},
            "error passed-through/body-kinds coin hero");
        for (const int frames : {29, 30}) {
            row(frames == 30 ? "stuck" : "freed in time",
                engineTraceText(
                    "", frames,
                    always("'objects': [{'id': 'h', 'type': 'hero', 'body': 'dynamic', 'box': [2, 2, 4, 4]}, " +
                           tile("c", "0, 0, 32, 32") + "]" + paired)),
                frames == 30 ? "warning stuck hero tile" : "");
        }
        const std::string left = tile("left", "0, 32, 32, 32");
        row("snag", slide(left + ", " + tile("right", "32, 32, 32, 32"), "right"), "warning snag/inner-edge hero tile");
        row("snag on a tile map",
            slide(tile("left", "0, 32, 32, 32", ", 'partOf': 'map'") + ", " +
                      tile("right", "32, 32, 32, 32", ", 'partOf': 'map'"),
                  "map"),
            "warning snag/inner-edge hero tile");
        row("a step", slide(left + ", " + tile("right", "32, 30, 32, 34"), "right"), "");
        row("a wall on the seam",
            slide(left + ", " + tile("right", "32, 32, 32, 32") + ", " + tile("wall", "32, 0, 32, 32"), "right"), "");
        row("a wall that is there twice",
            slide(tile("wall", "32, 0, 32, 32") + ", " + tile("copy", "32, 0, 32, 32"), "wall"), "");
    }

    static void addQueryRows()
    {
        const std::string ray = "'ray': [0, 3, 200, 3], ";
        row("nearest hit", asking(ray + "'hit': 'n'"), "");
        row("a further hit", asking(ray + "'hit': 'f'"), "error missed-hit near");
        row("no hit", asking(ray + "'hit': null"), "error missed-hit near");
        row("no answer given", asking("'ray': [0, 3, 200, 3]"), "");
        row("skipped", asking(ray + "'hit': 'f', 'skip': ['n']"), "");
        row("masked", asking(ray + "'hit': 'f', 'mask': 1", ", 'category': 2"), "");
        row("switched off", asking(ray + "'hit': 'f'", ", 'off': true"), "");
        row("starts inside", asking("'ray': [50, 0, 200, 0], 'hit': 'f'"), "");
        row("one of all the hits", asking(ray + "'hits': ['n']"), "error missed-hit far");
        row("only the bounds", asking("'box': [36, -14, 3, 3], 'hits': []"), "");
        row("a hit on nothing", asking("'shape': {'circle': 2}, 'at': [0, 0], 'hits': ['f']"), "error ghost-hit far");
        row("a hit on what is gone", asking("'ray': [0, 0, 1, 0], 'hit': 'x'"), "error ghost-hit ");
    }

    static Explanation why(const Pass& pass, std::size_t number)
    {
        const FramePtr frame = framesIn(pass.text()).at(number);
        return explain(*frame, frame->identityNamed("h").value(), frame->identityNamed("c").value(), nullptr,
                       checkOf(pass.text()).log.findings());
    }

    static std::string stopOf(const Explanation& explanation)
    {
        const auto stopped =
            std::ranges::find(explanation.ladder, Explanation::Rung::Verdict::Stopped, &Explanation::Rung::verdict);
        return (stopped != explanation.ladder.end() ? stopped->name : "none") +
               (explanation.diagnosis ? ' ' + std::string(explanation.diagnosis->name) : "") +
               (explanation.wrong ? " wrong" : "");
    }

private Q_SLOTS:
    void eachGameGetsItsVerdict_data()
    {
        QTest::addColumn<std::string>("bytes");
        QTest::addColumn<std::string>("verdict");
        addPairRows();
        addSetUpRows();
        addEventRows();
        addResponseRows();
        addQueryRows();
    }

    void eachGameGetsItsVerdict()
    {
        QFETCH(std::string, bytes);
        QFETCH(std::string, verdict);
        QCOMPARE(verdictOn(bytes), verdict);
    }

    void whyStopsAtTheRungThatFailed()
    {
        QCOMPARE(stopOf(why({"", during(4, 8, paired)}, 5)), "none");
        QCOMPARE(stopOf(why({"", during(4, 8, paired)}, 0)), "broad");
        QCOMPARE(stopOf(why({.speed = 1.2F, .y = 9}, 13)), "narrow");
        QCOMPARE(stopOf(why({.header = expected, .coin = always(", 'off': 'disabled'")}, 5)), "on off wrong");
        QCOMPARE(stopOf(why({"", always(""), always(", 'group': -2"), always(", 'group': -2")}, 5)), "filters group");
        QCOMPARE(stopOf(why({"'never': [['sensor', 'sensor']]", always(""), always(", 'sensor': true"),
                             always(", 'sensor': true")},
                            5)),
                 "bodies body-kinds");
        QCOMPARE(stopOf(why({"", always(", 'candidates': []")}, 5)), "broad broad-phase wrong");
        QCOMPARE(stopOf(why({"", always(", 'candidates': [['h', 'c']]")}, 5)), "narrow narrow-phase wrong");
        QCOMPARE(stopOf(why({.speed = 48}, 1)), "narrow too-fast wrong");
        QCOMPARE(stopOf(why({"'lag': 1", during(5, 9, paired)}, 4)), "none");
        QCOMPARE(stopOf(why({withEvents, during(4, 8, paired)}, 5)), "raised wrong");
        QCOMPARE(stopOf(why({expected, during(4, 8, paired), always(""), always(", 'sensor': true, 'deaf': ''")}, 4)),
                 "heard deaf wrong");
        QCOMPARE(
            stopOf(why({"", during(4, 8, paired), always(", 'body': 'dynamic'"), always(", 'body': 'static'")}, 5)),
            "response wrong");
        QCOMPARE(why({}, 5).stage, DecidingStage::Unknown);
    }

    void whyNamesTheOneOfTwoSensorsThatDoesNotHear()
    {
        const auto asked = [&](const std::string& hero) {
            return why({expected, during(4, 8, paired), always(hero), always(", 'sensor': true, 'deaf': 'no ears'")},
                       4);
        };
        const Explanation explanation = asked(", 'sensor': true");
        QCOMPARE(stopOf(explanation), "none");
        VERIFY_CONTAINS(explanation.cause, "Nobody hears the events of coin \"c\": \"no ears\".");
        QCOMPARE(stopOf(asked(", 'sensor': true, 'deaf': ''")), "heard deaf wrong");
    }

    void oneMistakeIsOneEntryAndAPileIsOneFinding()
    {
        for (const int count : {10, 300}) {
            std::string objects;
            for (int id = 0; id < count; ++id)
                objects += fmt::format("{}{{'id': {}, 'type': 'shot', 'box': [0, 0, 4, 4]}}", id > 0 ? ", " : "", id);
            const RunCheck check = checkOf(engineTraceText("'lag': 1", 5, always("'objects': [" + objects + "]")));
            const std::vector<Mistake> mistakes = mistakesAmong(check.log.findings());
            QCOMPARE(mistakes.size(), 1U);
            QCOMPARE(mistakes[0].summary.kind, count == 10 ? FindingKind::Missed : FindingKind::Pile);
            QCOMPARE(mistakes[0].members.size(), count == 10 ? 45U : 1U);
        }
    }

    void aLikelyCauseNeedsSeveralMissesThatDifferFromTheHits()
    {
        const auto causeWith = [](int misses, int hitsAt) {
            std::string objects = "{'id': 'a', 'box': [H, 90, 4, 4]}, {'id': 'b', 'box': [H, 91, 4, 4]}";
            for (int miss = 0; miss < misses; ++miss)
                objects += fmt::format(
                    ", {{'id': 'm{0}', 'box': [-{0}7, 1, 4, 4]}}, {{'id': 'n{0}', 'box': [-{0}7, 1, 4, 4]}}", miss + 1);
            const std::string frame =
                "'objects': [" + replaced(objects, "H", std::to_string(hitsAt)) + "], 'pairs': [['a', 'b']]";
            const std::optional<Cause> cause =
                withLikelyCauses(checkOf(traceText("", {frame, frame, frame}))).at(0).cause;
            return cause ? std::string(cause->name) : "";
        };
        QCOMPARE(causeWith(3, 20), "negative coordinates");
        QCOMPARE(causeWith(1, 20), "");
        QCOMPARE(causeWith(3, -20), "");
    }

    void aSimulatedBodyThatIsWedgedIsStuck()
    {
        const auto findingsWith = [](int gap) {
            return spelled(
                checkRun(levelOf(fmt::format(
                             "'interactions': [['t', 'w']], 'objects': [{{'id': 'crate', 'type': 't', 'box': [90, 50, "
                             "20, 20], 'body': 'dynamic'}}, "
                             "{{'id': 'left', 'type': 'w', 'box': [0, -500, {}, 999], 'body': 'static'}}, {{'id': "
                             "'right', 'type': 'w', 'box': [{}, -500, 100, 999], 'body': 'static'}}]",
                             100 - gap, 100 + gap)),
                         60)
                    .findings());
        };
        VERIFY_CONTAINS(findingsWith(-4), "stuck crate");
        QCOMPARE(findingsWith(10), "");
    }
};

BROADSCOPE_SUITE(EngineAuditTest)

}  // namespace broadscope::test

#include "engine_audit_test.moc"
