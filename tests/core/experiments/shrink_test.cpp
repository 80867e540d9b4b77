#include "core/experiments/check_run.h"
#include "core/experiments/shrink.h"
#include "core/formats/load_level.h"
#include "core/formats/native/level_writer.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class ShrinkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDemoShrinksToAFewObjectsThatFailTheSameWay_data()
    {
        QTest::addColumn<QString>("name");
        for (const std::string_view fault : namesOf(FaultKind{})) {
            const bool needsItsOwn =
                fault == "edge-rebuild-storm" || fromName<FaultKind>(fault) >= FaultKind::DoubleFree;
            const QString usual = fault == "no-wrap-seam" ? "asteroid-field" : "platform-shooter";
            QTest::newRow(std::string(fault).c_str())
                << (needsItsOwn ? "faults/" + QString::fromStdString(std::string(fault)) : usual);
        }
    }

    void aDemoShrinksToAFewObjectsThatFailTheSameWay()
    {
        QFETCH(QString, name);
        Level level = demo(name.toStdString());
        level.setup.faults = {fromName<FaultKind>(QTest::currentDataTag()).value()};
        const std::set<FindingKind> kinds = kindsToKeep(checkRun(level, 600).findings());
        QVERIFY(!kinds.empty());
        const Shrunk shrunk = shrink(level, 600, kinds, [](double /*done*/) { return true; }).value();
        QVERIFY2(shrunk.level.objects.size() + shrunk.level.setup.weapons.size() <= 3,
                 writeLevel(shrunk.level).c_str());

        Level saved = parseLevel(writeLevel(shrunk.level), "small.json")->level;
        QCOMPARE(kindsToKeep(checkRun(saved, shrunk.frames).findings()), kinds);
        saved.setup.faults.clear();
        QVERIFY(std::ranges::none_of(checkRun(saved, shrunk.frames).findings(), isError, &Finding::kind));
    }

    void whatDoesNotFailOrIsCancelledGivesNothing()
    {
        QVERIFY(!shrink(demo("platform-shooter"), 50, {FindingKind::Missed}, [](double /*done*/) { return true; }));
        int calls = 0;
        QVERIFY(!shrink(demo("faults/ignore-size"), 600, {FindingKind::Missed},
                        [&](double /*done*/) { return ++calls < 90; }));
    }
};

BROADSCOPE_SUITE(ShrinkTest)

}  // namespace broadscope::test

#include "shrink_test.moc"
