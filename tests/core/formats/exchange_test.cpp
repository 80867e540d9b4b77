#include "core/base/text.h"
#include "core/formats/export.h"
#include "core/formats/native/level_writer.h"
#include "core/level/edits/reimport.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QStandardPaths>

namespace broadscope::test {

/// Tests importing and exporting matrices, exporting maps, and reloading a map.
class ExchangeTest : public QObject {
    Q_OBJECT

    /// Returns an asteroids game's Unity settings. Player and Bullet are layers 8 and 9, Asteroid is 10, and layer 12
    /// collides with no named layer.
    static std::string asteroidsMatrix()
    {
        std::string text =
            "ffefffffffefffffffefffffffffffffffefffffffefffffffffffffffffffffffecffffffecffffffe3fffffff3ffffc8e8ffff";
        return text + std::string(256 - text.size(), 'f');
    }

    static MadeUpFiles unityProject()
    {
        std::string layers = "%YAML 1.1\r\n--- !u!78 &1\r\nTagManager:\r\n  tags:\r\n  - Boss\r\n  layers:\r\n";
        for (const char* name : {"Default", "TransparentFX", "Ignore Raycast", "", "Water", "UI", "", "", "Player",
                                 "Bullet", "Asteroid", "'Bound\\xe4ry: 1'", "Ignore Collisions"})
            layers += std::string("  - ") + name + "\r\n";
        return {{"p/Physics2DSettings.asset",
                 "%YAML 1.1\nPhysics2DSettings:\n  m_LayerCollisionMatrix: " + asteroidsMatrix() + '\n'},
                {"p/TagManager.asset", layers + "  m_SortingLayers:\r\n  - name: Default\r\n"}};
    }

    static bool interact(const Setup& setup, const char* one, const char* other)
    {
        return setup.matrix.interacts({setup.findType(one).value(), setup.findType(other).value()});
    }

    static Level awkwardNames()
    {
        Level level;
        for (const char* name : {"=1+1", "a\"; b", "a b", "two\nlines\\", "<é&>"})
            level.add({.id = name, .type = level.setup.ensureType(name).value(), .box = {0.1F, 2, 3, 4}});
        level.setup.matrix.set({typeAt(0), typeAt(1)}, true);
        level.setup.matrix.set({typeAt(1), typeAt(1)}, true);
        return level;
    }

    static std::string withoutOrigins(Level level)
    {
        level.setup.link.reset();
        for (LevelObject& object : level.objects) object.source.reset();
        return writeLevel(level);
    }

private Q_SLOTS:
    void unitysMatrixComesInByNameAndGoesOutAsItWas()
    {
        MadeUpFiles files = unityProject();
        const Level level = files.level("p/Physics2DSettings.asset");
        QCOMPARE(level.setup.types.size(), 10U);
        QVERIFY(interact(level.setup, "Bullet", "Asteroid") && interact(level.setup, "Boundäry: 1", "Player"));
        QVERIFY(!interact(level.setup, "Bullet", "Player") && !interact(level.setup, "Asteroid", "Asteroid") &&
                !interact(level.setup, "Default", "Ignore Collisions"));
        QVERIFY(files.level("p/TagManager.asset").setup == level.setup);
        VERIFY_CONTAINS(*exportLevel(parseLevel(writeLevel(level), "saved.json")->level, ExportFormat::Unity, {}),
                        asteroidsMatrix());

        Level own = demo("platform-shooter");
        Edit edit = *adoptLayers(own.setup, level.setup, true);
        swapInto(own, edit);
        QVERIFY(!own.setup.findType("Player") && interact(own.setup, "bullet", "Asteroid") &&
                interact(own.setup, "player", "coin"));

        files.bytes["p/Physics2DSettings.asset"] = std::string("\0\0\0\x7f", 4);
        VERIFY_CONTAINS(files.error("p/Physics2DSettings.asset"), "p/Physics2DSettings.asset: is a binary Unity file");
        files.bytes["p/Physics2DSettings.asset"] = "%YAML 1.1\n  m_LayerCollisionMatrix: ffgg\n";
        VERIFY_CONTAINS(files.error("p/Physics2DSettings.asset"), "line 2: m_LayerCollisionMatrix must be 256");
    }

    void godotsLayersKeepTheirNumbers()
    {
        const MadeUpFiles files{{"project.godot",
                                 "; Engine configuration "
                                 "file.\nconfig_version=5\n[layer_names]\n2d_render/layer_1='paint'\n2d_physics/"
                                 "layer_1='player'\n2d_physics/layer_5='enemies'\n"}};
        Level level = files.level("project.godot");
        QCOMPARE(level.setup.types.size(), 2U);
        level.setup.matrix.set({typeAt(0), typeAt(1)}, true);
        VERIFY_CONTAINS(*exportLevel(level, ExportFormat::Godot, {}),
                        "; collision_layer = 16\n; collision_mask = 1\n2d_physics/layer_5=\"enemies\"");
    }

    void namesStayNamesInEveryTarget()
    {
        const Level level = awkwardNames();
        const std::string csv = *exportLevel(level, ExportFormat::Csv, {});
        VERIFY_CONTAINS(csv, "\r\n\"'=1+1\",0,1,0,0,0\r\n\"a\"\"; b\",1,1,0,0,0\r\n");
        const std::string header = *exportLevel(level, ExportFormat::Box2d, {});
        VERIFY_CONTAINS(header, "// \"a\\\"; b\"\n    CATEGORY_A_B = 0x0002,\n    MASK_A_B = 0x0003,\n");
        VERIFY_CONTAINS(header, "CATEGORY_A_B_3 = 0x0004");
        VERIFY_CONTAINS(header, "// \"two\\nlines\\\\\"\n");
        const Setup back = parseLevel(*exportLevel(level, ExportFormat::Godot, {}), "godot.txt")->level.setup;
        QVERIFY(std::ranges::equal(back.types, level.setup.types, {}, &TypeDef::name, &TypeDef::name));
    }

    void ownTypesLeaveUnitysBuiltInLayersAlone()
    {
        Level level = awkwardNames();
        // This is how Godot's first layer comes in.
        level.setup.types[0].layer = 0;
        const std::string text = *exportLevel(level, ExportFormat::Unity, {});
        VERIFY_CONTAINS(text, "# Layer 6: \"=1+1\"");
        VERIFY_CONTAINS(text, "m_LayerCollisionMatrix: " + std::string(48, 'f') + "bff8fffffff8ffff3ff8ffff");
    }

    void box2dsConstantsCanBeCaseLabelsInC()
    {
        const QString compiler = QStandardPaths::findExecutable("cc");
        if (compiler.isEmpty()) QSKIP("There is no C compiler");
        QProcess cc;
        cc.start(compiler, {"-std=c99", "-pedantic-errors", "-fsyntax-only", "-x", "c", "-"});
        cc.write(QByteArray::fromStdString(*exportLevel(awkwardNames(), ExportFormat::Box2d, {})));
        cc.write(
            "int f(unsigned short bits) { switch (bits) { case CATEGORY_A_B: case MASK_A_B: return 1; } return 0; }");
        cc.closeWriteChannel();
        QVERIFY(cc.waitForFinished(60'000));
        QVERIFY2(cc.exitCode() == 0, cc.readAllStandardError());
    }

    void tooManyTypesIsAnError()
    {
        Level level;
        for (int count = 1; count <= 33; ++count) {
            level.setup.ensureType(std::to_string(count));
            QCOMPARE(static_cast<bool>(exportLevel(level, ExportFormat::Box2d, {})), count <= 16);
            QCOMPARE(static_cast<bool>(exportLevel(level, ExportFormat::Godot, {})), count <= 32);
            QCOMPARE(static_cast<bool>(exportLevel(level, ExportFormat::Unity, {})), count <= 26);
        }
        QCOMPARE(exportLevel(level, ExportFormat::Unity, {}).error().cause,
                 "has 33 types, but there are only 26 user layers in Unity");
    }

    void anExportedMapReadsBackTheSameAndTakesWhatWasChangedInTiled()
    {
        const Level shapes =
            levelOf("'objects': [{'id': 'ramp', 'type': 'a', 'box': [-5.5, 7, 33.3, 10], 'outline': [[0, 1], [1, 0], "
                    "[1, 1]]}, {'id': 'wire', 'type': 'a', 'box': [1, 1, 9, 9], 'line': [[0.2, 0.3], [0.9, 0.5]]}]");
        for (const Level& level : {demo("platform-shooter"), demo("asteroid-field"), awkwardNames(), shapes, Level()}) {
            for (const char* name : {"out.tmx", "out.tmj"}) {
                const Result<LoadedLevel> back = parseLevel(*exportLevel(level, ExportFormat::Tiled, name), name);
                QVERIFY2(static_cast<bool>(back), back ? "" : back.error().text().c_str());
                QCOMPARE(withoutOrigins(back->level), withoutOrigins(level));
            }
        }
        const std::string moved = replaced(*exportLevel(shapes, ExportFormat::Tiled, "out.tmx"),
                                           "type=\"a\" x=\"-5.5\"", "type=\"b\" x=\"100\"");
        const Level changed = parseLevel(moved, "out.tmx")->level;
        QCOMPARE(changed.find("ramp")->box.x, 100);
        QCOMPARE(changed.setup[changed.find("ramp")->type].name, "b");
    }

    void reloadingKeepsWhatWasDoneHere()
    {
        const auto mapWith = [](const std::string& objects) {
            return MadeUpFiles{{"m.tmx", tmx("<objectgroup name='Things'>" + objects + "</objectgroup>")}}.level(
                "m.tmx");
        };
        Level level = mapWith("<object id='1' type='player' x='1' width='8' height='8'/><object id='2' type='bat' "
                              "x='20'/><object id='3' type='bat' x='30'/>");
        const TypeId bat = level.setup.findType("bat").value();
        level.setup[bat].name = "flier";
        level.setup.matrix.set({bat, bat}, true);
        level.objects[1].behaviour.kind = BehaviourKind::Wander;
        level.add(LevelObject{.id = "mine", .type = bat});
        level.add(Weapon{.id = "gun", .owner = level.objects[0].key});
        const std::string before = writeLevel(level);

        Edit edit =
            *reimport(level, mapWith("<object id='2' type='bat' x='25'/><object id='1' type='player' x='5' width='8' "
                                     "height='8'/><object id='4' type='bat' x='40'/><object id='5' type='coin'/>"));
        swapInto(level, edit);
        QCOMPARE(level.objects.size(), 5U);
        QCOMPARE(level.find("player")->box.x, 5);
        QVERIFY(level.find("bat-1")->box.x == 25 && level.find("bat-1")->behaviour.kind == BehaviourKind::Wander);
        QVERIFY(level.find("mine") != nullptr && level.setup.weapons.at(0).owner == level.find("player")->key);
        QCOMPARE(level.itemsOfType(bat).size(), 3U);
        QVERIFY(interact(level.setup, "flier", "flier") && interact(level.setup, "player", "coin"));
        swapInto(level, edit);
        QCOMPARE(writeLevel(level), before);
    }

    void theChoicesAndTheWayToTheMapAreSaved()
    {
        const ImportChoices choices{.merge = false, .kinds = {{"Things", "bat", false, MapRole::Solid, "stone"}}};
        const Level level =
            MadeUpFiles{{"/game/maps/m.tmx", tmx("<objectgroup name='Things'><object type='bat'/></objectgroup>")}}
                .level("/game/maps/m.tmx", choices);
        QCOMPARE(level.find("stone-1")->body, BodyKind::Static);
        const std::string saved = writeLevelFor(level, "/game/levels/l.json");
        VERIFY_CONTAINS(saved, "\"map\": \"../maps/m.tmx\"");
        const Level moved = parseLevel(saved, "/elsewhere/levels/l.json")->level;
        QCOMPARE(moved.setup.link->path().relative_path().generic_string(), "elsewhere/maps/m.tmx");
        QVERIFY(moved.setup.link->choices == choices);
        QCOMPARE(writeLevel(moved), saved);
    }
};

BROADSCOPE_SUITE(ExchangeTest)

}  // namespace broadscope::test

#include "exchange_test.moc"
