#include "core/level/edits/create.h"
#include "core/level/problems.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class ProblemsTest : public QObject {
    Q_OBJECT

    /// "kind: id id", a line each.
    static std::string problemsIn(const Level& level)
    {
        std::string text;
        for (const Problem& problem : findProblems(level)) {
            text += std::string(text.empty() ? "" : "\n") + std::string(nameOf(problem.kind)) + ':';
            for (const Key key : std::span(problem.subjects).first(std::min<std::size_t>(3, problem.subjects.size())))
                text += ' ' + level.idOf(key);
        }
        return text;
    }

    static Level afterFirstFix(Level level)
    {
        Edit edit = findProblems(level).at(0).fix(level);
        swapInto(level, edit);
        return level;
    }

    static Level shootingRange(const std::string& wall, const std::string& gun)
    {
        return levelOf("'interactions': [['b', 'wall']], 'objects': [{'id': 'w', 'type': 'wall', 'box': " + wall +
                       "}], 'weapons': [{'id': 'gun', 'type': 'b', 'at': [0, 50], 'stopsOn': ['wall'], 'shots': 1, " +
                       gun + "}]");
    }

private Q_SLOTS:
    void theBundledDemosAndANewLevelRaiseNone()
    {
        for (const char* name : {"platform-shooter", "asteroid-field", "bullet-storm"})
            QCOMPARE(problemsIn(demo(name)), "");
        QCOMPARE(problemsIn(starterLevel()), "");
    }

    void eachIsFoundAndItsFixCuresIt_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("expected");
        const auto one = [](const QString& rest) {
            return "'interactions': [['t', 't']], 'objects': [{'id': 'a', 'type': 't', " + rest + "}]";
        };
        QTest::newRow("oversized") << one("'box': [0, 0, 400, 10], 'velocity': [1, 0]") << "oversized: a";
        QTest::newRow("out of bounds") << one("'box': [-50, 0, 10, 10]") << "out-of-bounds: a";
        QTest::newRow("fast body") << one("'box': [0, 0, 9, 9], 'velocity': [8000, 0], 'body': 'kinematic'")
                                   << "too-fast-for-box2d: a";
        QTest::newRow("fast bullets")
            << "'interactions': [['b', 'b']], 'weapons': [{'id': 'g', 'type': 'b', 'velocity': [0, 9000]}]"
            << "too-fast-for-box2d: g";
        QTest::newRow("unused") << "'types': [{'name': 'ghost'}, {'name': 't'}], " + one("'box': [0, 0, 9, 9]")
                                << "unused-type:";
        QString crowd = "'box': [0, 0, 4, 4]";
        for (int i = 1; i < 36; ++i)
            crowd +=
                QString("}, {'id': 'n%1', 'type': 't', 'box': [%2, %3, 4, 4]").arg(i).arg(i % 6 * 10).arg(i / 6 * 10);
        QTest::newRow("crowded") << one(crowd) << "crowded-node: a n1 n2";
    }

    void eachIsFoundAndItsFixCuresIt()
    {
        QFETCH(QString, members);
        QFETCH(QString, expected);
        const Level level = levelOf(members.toStdString());
        QCOMPARE(problemsIn(level), expected.toStdString());
        QCOMPARE(problemsIn(afterFirstFix(level)), "");
    }

    void whatIsHarmlessIsLeftAlone()
    {
        QCOMPARE(problemsIn(levelOf(R"('objects': [{'id': 'floor', 'type': 't', 'box': [-100, 400, 2000, 20]},
            {'id': 'dart', 'type': 't', 'box': [0, 0, 4, 4], 'velocity': [99999, 0]}], 'script': [{'frame': 9, 'interact': ['t', 't']}])")),
                 "");
        QCOMPARE(problemsIn(shootingRange("[0, 400, 640, 1]", "'velocity': [1200, 0], 'body': 'none'")), "");
        QCOMPARE(problemsIn(shootingRange("[305, 0, 1, 400], 'body': 'static'", "'velocity': [1200, 0]")), "");
    }

    /// The warning must come exactly when some placing of the wall really is jumped.
    void aThinWallIsOneThatBulletsDoJump()
    {
        for (int thickness = 13; thickness < 20; ++thickness) {
            bool jumped = false;
            Level level;
            for (int x = 300; x < 320; ++x) {
                level = shootingRange("[" + std::to_string(x) + ", 0, " + std::to_string(thickness) + ", 400]",
                                      "'velocity': [1200, 0], 'body': 'none'");
                jumped = jumped || Run(level).step(40).pools[0].counts.hit == 0;
            }
            QCOMPARE(problemsIn(level), jumped ? "thin-wall: gun w" : "");
            if (jumped) QCOMPARE(Run(afterFirstFix(level)).step(40).pools[0].counts.hit, 1U);
        }
    }
};

BROADSCOPE_SUITE(ProblemsTest)

}  // namespace broadscope::test

#include "problems_test.moc"
