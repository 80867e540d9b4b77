#include "tests/support/shaped_level.h"
#include "tests/support/suite.h"

namespace broadscope::test {

/// Sends things that are not players at a one-way platform. Its top is at y = 200.
class OneWayTest : public QObject {
    Q_OBJECT

    struct Approach {
        const char* start;
        bool lands;
    };

    static constexpr std::array approaches{Approach{"'at': [300, 100], 'velocity': [0, 400]", true},
                                           Approach{"'at': [220, 100], 'velocity': [300, 390]", true},
                                           Approach{"'at': [300, 300], 'velocity': [0, -400]", false},
                                           Approach{"'at': [300, 296.5], 'velocity': [0, -300]", false},
                                           Approach{"'at': [220, 300], 'velocity': [300, -390]", false},
                                           Approach{"'at': [150, 206], 'velocity': [400, 0]", false}};

    static Level levelWith(const QString& platform, const QString& objects, const QString& more)
    {
        QFETCH(bool, swept);
        const QString members = "'types': [{'name': 'thing', 'swept': %1}, {'name': 'ledge'}], "
                                "'interactions': [['thing', 'ledge']], %2, "
                                "'objects': [{'id': 'ledge', 'type': 'ledge', 'oneWay': true, %3}%4]";
        return shapedLevelOf(members.arg(swept ? "true" : "false", more, platform, objects).toStdString());
    }

    static void addRows()
    {
        QTest::addColumn<QString>("platform");
        QTest::addColumn<QString>("body");
        QTest::addColumn<bool>("swept");
        for (const auto& [name, form] : {std::pair{"box", "'box': [200, 200, 200, 12]"},
                                         {"capsule", "'shape': {'capsule': [[206, 206], [394, 206]], 'radius': 6}"}}) {
            for (const auto& [body, own] : {std::pair{"none", "none"}, {"dynamic", "static"}}) {
                for (const bool swept : {false, true}) {
                    QTest::addRow("%s, body %s%s", name, body, swept ? ", swept" : "")
                        << QString("%1, 'body': '%2'").arg(form, own) << body << swept;
                }
            }
        }
    }

private Q_SLOTS:
    void aReactionActsOnlyOnWhatComesFromAbove_data() { addRows(); }
    void aReactionActsOnlyOnWhatComesFromAbove()
    {
        QFETCH(QString, platform);
        QFETCH(QString, body);
        for (const char* reaction : {"block", "bounce", "deactivate-first"}) {
            for (const Approach& approach : approaches) {
                const QString thing = ", {'id': 't', 'type': 'thing', 'shape': {'circle': 4}, 'body': '%1', %2}";
                Run run(levelWith(platform, thing.arg(body, approach.start),
                                  QString("'reactions': [{'between': ['thing', 'ledge'], 'do': '%1'}]").arg(reaction)));
                const LevelObject& start = run.level().objects[1];
                const Vec2 unhindered = start.pose.at + start.velocity * 0.75F;
                run.step(45);
                const FrameObject& end = run.object("t");
                const QByteArray name = reaction + QByteArray(", ") + approach.start;
                QVERIFY2(end.active != (approach.lands && name.startsWith("deactivate")), name);
                QVERIFY2(approach.lands ? end.box.y < 200 : length(end.box.centre() - unhindered) < 2, name);
            }
        }
    }

    void aBulletIsStoppedOnlyFromAbove_data() { addRows(); }
    void aBulletIsStoppedOnlyFromAbove()
    {
        QFETCH(QString, platform);
        QFETCH(QString, body);
        for (const char* form : {"'shape': {'circle': 4}", "'size': [4, 4]"}) {
            for (const Approach& approach : approaches) {
                const QString weapon = "'weapons': [{'id': 'gun', 'type': 'thing', 'shots': 1, 'stopsOn': ['ledge'], "
                                       "'body': '%1', %2, %3}]";
                Run run(levelWith(platform, "", weapon.arg(body, form, approach.start)));
                run.step(100);
                QVERIFY2((approach.lands ? run.pool().hit : run.pool().offscreen) == 1,
                         form + QByteArray(", ") + approach.start);
            }
        }
    }
};

BROADSCOPE_SUITE(OneWayTest)

}  // namespace broadscope::test

#include "one_way_test.moc"
