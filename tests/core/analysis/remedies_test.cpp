#include "core/analysis/remedies/engine_words.h"
#include "core/analysis/remedies/remedies.h"
#include "core/base/text.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <array>

namespace broadscope::test {

class RemediesTest : public QObject {
    Q_OBJECT

    static constexpr auto engines =
        nameList("Box2D 2.4.0", "Box2D 3.1.1", "planck 1.4.2", "love.physics 11.4", "Chipmunk 7.0.3", "pymunk 7.1",
                 "Godot 3.2.3", "Godot 4.3", "matter-js 0.20.0", "phaser-matter 3.90.0", "phaser-arcade 3.90.0",
                 "rapier2d 0.21.0", "Unity 6000.0");

    /// Two overlapping objects, "hero" and "coin", with keys of their own. Non-dynamic bodies are never tested, unless
    /// `header` says otherwise.
    struct Scene {
        std::string engine;
        std::string hero;
        std::string coin;
        std::string header = "'masks': 'both', 'never': [['static', 'static'], ['static', 'kinematic']]";
        std::string frame;

        [[nodiscard]] std::string trace() const
        {
            const auto more = [](const std::string& keys) { return keys.empty() ? keys : ", " + keys; };
            const std::string objects = "'objects': [{'id': 'hero', 'type': 'hero', 'box': [0, 0, 9, 9]" + more(hero) +
                                        "}, {'id': 'coin', 'type': 'coin', 'box': [4, 4, 9, 9]" + more(coin) + "}]";
            return replaced(traceText("'engine': '" + engine + "'" + more(header), {objects + more(frame)}),
                            "\"version\": 1", "\"version\": 2");
        }

        [[nodiscard]] std::string remedy(ProvenCause cause) const
        {
            return remedyFor(*framesIn(trace()).at(0), cause, std::array<Slot, 2>{0, 1});
        }

        /// Returns the remedy of the audit's one finding.
        [[nodiscard]] std::string audited() const { return checkOf(trace()).log.findings().at(0).cause.value().remedy; }
    };

    static bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

    const std::string m_dynamic = "'body': 'dynamic'";
    const std::string m_kinematic = "'body': 'kinematic'";
    const std::string m_round = "'shape': {'circle': 4}, 'at': [4, 4]";
    const std::string m_static = "'body': 'static'";
    const std::string m_sensor = "'body': 'static', 'sensor': true";

private Q_SLOTS:
    void anEngineIsKnownByWholeWordsAndItsMajorVersion()
    {
        QCOMPARE(wordsOfEngine("GODOT Engine v4.2.1-stable"), &godot4Words);
        QCOMPARE(wordsOfEngine("Godot 3.5 (Box2D 2.4)"), &godot3Words);
        QCOMPARE(wordsOfEngine("box2d v3.1"), &box2d3Words);
        QCOMPARE(wordsOfEngine("LÖVE 11.4, Box2D 2.3"), &loveWords);
        QCOMPARE(wordsOfEngine("Pymunk 6.6 on Chipmunk 7"), &pymunkWords);
        QCOMPARE(wordsOfEngine("Matter.js"), &matterWords);
        QCOMPARE(wordsOfEngine("Phaser 3 Matter"), &phaserMatterWords);
        for (const char* unknown : {"", "Godot 5.0", "Godot", "Box2D 30", "Antimatter 2", "Community Glove", "Phaser"})
            QVERIFY2(wordsOfEngine(unknown) == nullptr, unknown);
    }

    void everyRuleCanBeReachedAndHasAllItsTerms()
    {
        for (const std::string_view engine : engines) {
            for (const RemedyRule& rule : wordsOfEngine(engine)->rules) {
                const std::string reason = "'" + std::string(rule.clue.substr(0, rule.clue.find('|'))) + "'";
                const std::string hero = rule.cause == ProvenCause::Deaf ? ", 'deaf': " : ", 'off': ";
                std::vector<Scene> scenes;
                const std::array kinds{m_dynamic, m_kinematic, m_static, m_sensor, m_round, std::string("'name': ''")};
                for (std::size_t index = 0; index < kinds.size() * kinds.size(); ++index) {
                    Scene scene{std::string(engine), kinds.at(index / kinds.size()), kinds.at(index % kinds.size())};
                    if (rule.cause == ProvenCause::Ignored)
                        scene.frame = "'ignored': [['hero', 'coin', " + reason + "]]";
                    if (rule.cause == ProvenCause::Off) scenes.push_back({scene.engine, "'blind': " + reason});
                    if (rule.cause == ProvenCause::Off || rule.cause == ProvenCause::Deaf) scene.hero += hero + reason;
                    scenes.push_back(scene);
                    scene.header = "'never': [['dynamic', 'dynamic']]";
                    if (rule.cause == ProvenCause::BodyKinds) scenes.push_back(scene);
                }
                const auto chosen = std::ranges::find_if(scenes, [&](const Scene& scene) {
                    const RemedyCase it(*framesIn(scene.trace()).at(0), rule.cause, std::array<Slot, 2>{0, 1});
                    return &*std::ranges::find_if(
                               wordsOfEngine(engine)->rules,
                               [&](const RemedyRule& each) { return &each == &rule || each.fits(it); }) == &rule &&
                           rule.fits(it);
                });
                QVERIFY2(chosen != scenes.end(), std::string(rule.text).c_str());
                const std::string remedy = chosen->remedy(rule.cause);
                QVERIFY2(remedy.ends_with('.') && !has(remedy, "{"), remedy.c_str());
            }
        }
    }

    void godotCountsLayersFromOneAndChangesTheAreasMask()
    {
        Scene scene{"Godot 4.3", "'category': 2, 'mask': 1, 'body': 'kinematic'",
                    "'category': 4, 'mask': 1, 'sensor': true", "'layers': ['world', 'player']"};
        QVERIFY(scene.audited().starts_with(
            "The `collision_mask` of \"coin\" lacks layer 2 (\"player\"), which \"hero\" is on."));
        VERIFY_CONTAINS(scene.audited(), "set_collision_mask_value(2, true)");
        QVERIFY(!has(scene.audited(), "layer 3"));
        scene.engine = "Godot 3.2.3";
        VERIFY_CONTAINS(scene.audited(), "set_collision_mask_bit(1, true)");
    }

    void whereBothMustAcceptEachMaskThatRefusesIsNamed()
    {
        Scene scene{"Box2D 2.4.1", "'category': 2, 'mask': 4", "'category': 4, 'mask': 1"};
        VERIFY_CONTAINS(scene.audited(), "`maskBits` of \"coin\" lack 0x2");
        QVERIFY(!has(scene.audited(), "`maskBits` of \"hero\""));
        scene.hero = "'category': 2, 'mask': 1";
        VERIFY_CONTAINS(scene.audited(), "`maskBits` of \"coin\" lack 0x2");
        VERIFY_CONTAINS(scene.audited(), "`maskBits` of \"hero\" lack 0x4");

        scene.engine = "rapier2d 0.21.0";
        VERIFY_CONTAINS(scene.audited(), "setCollisionGroups(0x00020005)");
        VERIFY_CONTAINS(scene.audited(), "setCollisionGroups(0x00040003)");
        scene.engine = "love 11.4";
        VERIFY_CONTAINS(scene.audited(), "Take 3 out of its `setMask`");
        scene.engine = "Unity 2022.3";
        VERIFY_CONTAINS(scene.audited(), "IgnoreLayerCollision(1, 2, false)");
        QVERIFY(!has(scene.audited(), "IgnoreLayerCollision(2, 1"));
    }

    void noMaskCanAcceptAnEmptyCategory()
    {
        for (const std::string_view engine : engines) {
            const std::string remedy =
                Scene{std::string(engine), "'category': 1, 'mask': 8", "'category': 0"}.audited();
            QVERIFY2(has(remedy, "coin") && !has(remedy, "hero"), remedy.c_str());
        }
        VERIFY_CONTAINS((Scene{"Godot 4", "'mask': 8", "'category': 0"}.audited()), "layer 4 in its `collision_layer`");
    }

    void aBulletFlagIsAdvisedOnlyWhereItHelps()
    {
        const auto advises = [](const char* engine, const std::string& fast, const std::string& other,
                                const char* flag) {
            return has(Scene{engine, fast, other}.remedy(ProvenCause::TooFast), flag);
        };
        for (const auto& [engine, flag] :
             {std::pair("Box2D 2.4", "SetBullet(true)"), std::pair("planck", "setBullet(true)"),
              std::pair("Box2D 3", "b2Body_SetBullet"), std::pair("Godot 3", "CCD_MODE_CAST_RAY"),
              std::pair("Unity", "`Continuous`")}) {
            QVERIFY2(advises(engine, m_dynamic, m_dynamic, flag), engine);
            QVERIFY2(!advises(engine, m_dynamic, m_sensor, flag), engine);
            QVERIFY2(!advises(engine, m_dynamic + ", 'sensor': true", m_dynamic, flag), engine);
            QVERIFY2(!advises(engine, m_kinematic, m_dynamic, flag), engine);
        }
        QVERIFY(!advises("Box2D 2.4", m_dynamic, m_static, "SetBullet"));
        QVERIFY(advises("rapier2d", m_dynamic, m_kinematic + ", 'sensor': true", "enableCcd"));
        QVERIFY(!advises("rapier2d", m_kinematic, m_dynamic, "enableCcd"));
        for (const char* engine : {"Chipmunk 7", "pymunk", "matter-js", "phaser-arcade"})
            QVERIFY2(advises(engine, m_dynamic, m_dynamic, "tests nothing between steps"), engine);
    }

    void theBodyToChangeIsTheOneThatMoves()
    {
        VERIFY_CONTAINS((Scene{"planck 1.4", m_sensor, m_kinematic}.audited()),
                        "`setDynamic()` on the body of \"coin\"");
        Scene rapier{"rapier2d", m_kinematic, m_static};
        VERIFY_CONTAINS(rapier.audited(), "setActiveCollisionTypes");
        rapier.header.clear();
        QVERIFY(!has(rapier.remedy(ProvenCause::BodyKinds), "setActiveCollisionTypes"));
    }

    void aMoverThatIsAlreadyRoundIsNotToldToBecomeSo()
    {
        for (const auto& [engine, advice] : {std::pair{"Godot 3", "CircleShape2D"},
                                             {"Unity 6", "CapsuleCollider2D"},
                                             {"Rapier 0.21", "roundCuboid"},
                                             {"Chipmunk 7", "`radius`"},
                                             {"", "corners"}}) {
            VERIFY_CONTAINS((Scene{engine, m_dynamic, m_static}.remedy(ProvenCause::InnerEdge)), advice);
            QVERIFY(!has(Scene{engine, m_dynamic + ", " + m_round, m_static}.remedy(ProvenCause::InnerEdge), advice));
        }
    }

    void theGamesReasonChoosesTheRemedy()
    {
        VERIFY_CONTAINS((Scene{"Box2D 3.1", "'off': 'the body is disabled'"}.audited()), "b2Body_Enable");
        QCOMPARE((Scene{"Box2D 3.1", "'off': 'it is stunned'"}.audited()), "Switch \"hero\" on before they meet.");
        const Scene visitor{.engine = "Box2D 3.1",
                            .coin = "'sensor': true",
                            .frame = "'ignored': [['hero', 'coin', 'enableSensorEvents is false']]"};
        VERIFY_CONTAINS(visitor.audited(), "`enableSensorEvents` in the definition of \"hero\"");
        const Scene areas{"Godot 4", "'sensor': true, 'deaf': 'nothing is connected'", "'sensor': true"};
        VERIFY_CONTAINS(areas.remedy(ProvenCause::Deaf), "Connect the `area_entered`");
        for (const auto& [reason, remedy] :
             {std::pair{"the area that entered is not monitorable", "`monitorable` on for \"coin\""},
              {"monitorable is off, so the area that listens cannot see it", "`monitorable` on for \"hero\""},
              {"the area that listens for it is not monitoring", "`monitoring` on for \"coin\""}}) {
            const Scene unseen{"Godot 3", std::string("'sensor': true, 'deaf': '") + reason + "'", "'sensor': true"};
            VERIFY_CONTAINS(unseen.remedy(ProvenCause::Deaf), remedy);
        }
    }

    void anUnknownEngineGetsTheGeneralRemedyAndNamesStayText()
    {
        QCOMPARE((Scene{"Jolt 5", "'mask': 1, 'name': '{b}'", "'category': 2"}.audited()),
                 "If they should collide, add the category of \"coin\" to the mask of \"{b}\".");
        QVERIFY(!has(Scene{"Jolt 5", m_dynamic, m_sensor}.remedy(ProvenCause::BodyKinds), "dynamic"));
    }
};

BROADSCOPE_SUITE(RemediesTest)

}  // namespace broadscope::test

#include "remedies_test.moc"
