#include "core/course/attempt.h"
#include "core/course/lesson_file.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class LessonTest : public QObject {
    Q_OBJECT

    static std::string twoRocks()
    {
        return levelText("'interactions': [['rock', 'rock']], 'objects': [{'id': 'hero', 'type': 'rock', 'box': [0, 0, "
                         "9, 9], 'velocity': [6, 0]}, {'id': 'b', 'type': 'rock', 'box': [5, 5, 9, 9]}]");
    }

    static Result<Lesson> lessonOf(const std::string& step, const std::string& top = "'version': 1, 'level': 'l.json'")
    {
        const MadeUpFiles files{
            {"l.json", twoRocks()},
            {"my.json", "{'format': 'broadscope-lesson', 'title': 'T', " + top + ", 'steps': [{" + step + "}]}"}};
        return loadLesson("my.json", files.options().read);
    }

    static void look(Attempt& attempt, const Run& run) { attempt.look({run.level(), run.frame()}); }

    static bool goOn(double /*done*/) { return true; }

private Q_SLOTS:
    void theFrozenSampleOfVersion2OpensWholeAndInGerman()
    {
        const Result<Lesson> lesson =
            loadLesson(sourceFolder() / "tests/samples/lessons/lesson-v2.json", readFile, "de_AT");
        QCOMPARE(lesson->title, "Kästen");
        const LessonStep& reading = lesson->steps.at(0);
        QVERIFY(reading.isOnlyReading() && reading.isMarkdown && reading.image.starts_with("<svg"));
        QVERIFY(reading.code.at(1).isShownWith({}) && !reading.code.at(2).isShownWith({}));
        QCOMPARE(lesson->steps.at(1).hints.at(1).with({}), "Zähle 0.");
        QCOMPARE(lesson->steps.at(1).plot, LessonCounter::Pairs);
        QCOMPARE(lesson->steps.at(2).prediction.value_or(Prediction()).choices.at(1), "Jenes");
        for (const double typed : {8.5, 9.5, 9.6}) {
            Attempt attempt(lesson->steps.at(1));
            attempt.predictNumber(typed);
            look(attempt, Run(attempt.startingLevel()));
            QCOMPARE(attempt.stage(), Attempt::Stage::Done);
            QCOMPARE(attempt.predictedRightly(), typed < 9.6);
        }
        VERIFY_CONTAINS(
            lessonOf("'text': 'New'", "'version': 2, 'level': 'l.json', 'translations': {'de': {'Old': 'Alt'}}")
                .error()
                .text(),
            "no such text");
    }

    void theFrozenSampleOpensWhole()
    {
        const std::filesystem::path path = sourceFolder() / "tests/samples/lessons/lesson-v1.json";
        QVERIFY(isLesson(path) && !isLesson(sourceFolder() / "tests/samples/level-v1.json"));
        const Result<Lesson> lesson = loadLesson(path);
        QVERIFY2(lesson, lesson ? "" : lesson.error().text().c_str());
        QVERIFY(lesson->isChallenge);

        const LessonStep& step = lesson->steps.at(0);
        const Level level = step.startingLevel();
        const BroadPhaseSettings settings{Strategy::Sweep, 32, PclRung::Dirty, {.moving = false}};
        QVERIFY(level.setup.broadPhase == settings && level.setup.faults == Faults{FaultKind::ReportTwice});
        QVERIFY(level.setup.matrix.interacts({typeAt(0), typeAt(1)}) && !level.setup.matrix.interacts({}));
        const PoolSettings& pool = level.setup.weapons.at(0).pool;
        QVERIFY(pool.capacity == 7 && pool.whenFull == WhenFull::Grow && !pool.pooled && level.setup[pool.type].swept);
        QCOMPARE(level.objects.size(), 7U);
        const LevelObject& made = level.objects.back();
        QVERIFY(made.box.x >= 100 && made.box.right() <= 150 && made.box.width > 4 && made.box.width < 8);
        QVERIFY(!made.active && made.velocity != Vec2{});

        const CounterValues readings(Run(level).frame(), 0);
        QCOMPARE(step.text.with({readings}), "2 are active.\n\nA {brace}.");
        QVERIFY(step.pauseAt == 2 && step.hidesFaults && step.audits && !lesson->steps.at(1).audits &&
                step.prediction->answer == 1U);
        QCOMPARE(level.idOf(step.select.at(0)), "gun");
        QVERIFY(step.show == std::vector<HighlightTarget>(
                                 {Control::Matrix, FaultKind::DoubleFree, level.find("a")->key, typeAt(1)}));
        QVERIFY(step.watch == std::vector({LessonCounter::Pairs, LessonCounter::HighWater}) &&
                step.code.at(1).moment == Moment::Test);
        const Goal& goal = step.goal;
        QVERIFY(goal.set->strategy == Strategy::Grid && goal.changed.size() == 1 && goal.selected.size() == 2);
        QVERIFY(goal.walked == Moment::Reuse && goal.opened == FindingKind::Missed && goal.found == FindingKind::Leak);
        QVERIFY(goal.budget->tests == 9 && goal.budget->frames == 20 && goal.budget->needed.size() == 1);
        QVERIFY(goal.named && goal.played == 4 && goal.counters.at(0).least == 1 && goal.counters[0].most == 3);

        const LessonStep& race = lesson->steps.at(1);
        QVERIFY(race.goal.winner && race.code.empty() && race.scene.crowds.empty() && !race.prediction->answer);
        QCOMPARE(race.prediction->choices.at(1), "Brute");
        QCOMPARE(race.outcome.with({.winner = "Sweep"}), "Sweep won.");
    }

    void aMistakeIsNamedWithItsPlace_data()
    {
        QTest::addColumn<std::string>("step");
        QTest::addColumn<std::string>("error");
        const auto row = [](const char* step, const char* error) {
            QTest::newRow(error) << std::string("'do': 'x', ") + step << doubleQuoted(error);
        };
        row("'untill': {}", "steps[0].untill: the key 'untill' is not known here; did you mean 'until'?");
        row("'until': {'strategy': 'brute'}", "is not known here; the choices are: set, changed,");
        row("'until': {'counters': {'pairs': 5}}", "counters.pairs: must be a range");
        row("'show': 'capacity'", "steps[0].show: the level has no weapon");
        row("'until': {'played': 9}", "steps[0].until: asks nothing of the learner");
        row("'until': {'set': {'strategy': 'grid'}}", "steps[0].until.set: is how the step starts");
        row("'until': {'selected': 'herp'}", "has no object or weapon 'herp'; did you mean 'hero'?");
        row("'until': {'set': {'ignore': [['rock', 'rok']]}}", "ignore[0][1]: the level has no type 'rok'");
        row("'until': {'set': {'weapons': {'pooled': false}}}", "set.weapons: the level has no weapon");
        row("'until': {'counters': {'pairs': {'atLeast': 2, 'atMost': 1}}}", "could never be done");
        row("'until': {'winner': true}", "until.winner: needs a 'race'");
        row("'until': {'named': true}", "until.named: needs a fault that is on");
        row("'text': '{overlapTest}'", "steps[0].text: there is no counter called 'overlapTest'; did you mean");
        row("'text': 'a {b'", "a { is never closed");
        row("'then': '{winner}'", "steps[0].then: {winner} is known only");
        row("'predict': {'question': 'q', 'choices': ['a', 'b'], 'answer': 'c'}", "steps[0].predict.answer");
        row("'level': 'gone.json'", "steps[0].level: gone.json");
        row("'crowds': [{'type': 'rock', 'count': 2000000}]", "the limit is 2,000,000");
    }

    void aMistakeIsNamedWithItsPlace()
    {
        QFETCH(std::string, step);
        QFETCH(std::string, error);
        const Result<Lesson> lesson = lessonOf(step);
        QVERIFY(!lesson);
        QCOMPARE(lesson.error().file, "my.json");
        VERIFY_CONTAINS(lesson.error().text(), error);
    }

    void aLaterVersionSaysSo() { VERIFY_CONTAINS(lessonOf("", "'version': 3").error().text(), "a later Broadscope"); }

    void aStepWaitsForThePredictionAnEditAndItsFrames()
    {
        const Result<Lesson> lesson =
            lessonOf("'predict': {'question': 'q', 'choices': ['a', 'b'], 'answer': 'b'}, 'do': "
                     "'x', 'until': {'counters': {'pairs': {'atLeast': 1}}, 'played': 3}");
        Attempt attempt(lesson->steps.at(0));
        Run run(attempt.startingLevel());
        look(attempt, run);
        QCOMPARE(attempt.stage(), Attempt::Stage::Predicting);
        attempt.predict(0);
        run.step(9);
        look(attempt, run);
        QCOMPARE(attempt.stage(), Attempt::Stage::Doing);

        attempt.noteEdit();
        for (int frame = 0; frame <= 3; ++frame, run.step()) {
            QCOMPARE(attempt.stage(), Attempt::Stage::Doing);
            look(attempt, run);
        }
        look(attempt, run);
        QCOMPARE(attempt.stage(), Attempt::Stage::Done);
        QCOMPARE(attempt.rightChoice(), 1U);
        QCOMPARE(attempt.finalFigures()->was[LessonCounter::Frame], 9U);
        QCOMPARE(attempt.finalFigures()->now[LessonCounter::Frame], 12U);
        QCOMPARE(attempt.figures().now[LessonCounter::Frame], 13U);
    }

    void aBudgetIsNotMetByLosingPairsOrObjects()
    {
        const Level set = lessonOf("'do': 'x', 'until': {'changed': 'b'}")->steps.at(0).startingLevel();
        QVERIFY(evaluateBudget({1}, set, set, goOn)->met);
        VERIFY_CONTAINS(evaluateBudget({0}, set, set, goOn)->message, "but the costliest frame makes 1 test.");

        Level cheat = set;
        cheat.setup.matrix.set({}, false);
        QVERIFY(!evaluateBudget({0}, set, cheat, goOn)->met);
        VERIFY_CONTAINS(evaluateBudget({0}, set, cheat, goOn)->message, "A pair is missed: hero and b, on frame 0");
        cheat = set;
        cheat.objects[0].velocity = {};
        QVERIFY(!evaluateBudget({0}, set, cheat, goOn)->met);
    }

    void aNearTieCountsForBoth()
    {
        const RaceResult race{{1.05, 1, 1.5}};
        QCOMPARE(race.winner(), 1U);
        QVERIFY(race.wonOrTied(0) && !race.wonOrTied(2));
    }
};

BROADSCOPE_SUITE(LessonTest)

}  // namespace broadscope::test

#include "lesson_test.moc"
