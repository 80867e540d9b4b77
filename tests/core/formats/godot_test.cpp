#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class GodotTest : public QObject {
    Q_OBJECT

    static MadeUpFiles version4()
    {
        return {{"/game/project.godot", "config_version=5\n[physics]\n2d/default_gravity=1000\n"},
                {"/game/hero.gd", "const SPEED = 120.0\nconst JUMP_VELOCITY = -400.0\nfunc _physics_process(delta):\n"
                                  "\tif Input.is_action_pressed('jump') and is_on_floor():\n\t\tpass\n"},
                {"/game/coin.tscn", R"([gd_scene format=3]
[sub_resource type='CircleShape2D' id='c']
radius = 4.0
[node name='Coin' type='Area2D']
[node name='Shape' type='CollisionShape2D' parent='.']
position = Vector2(0, -10)
shape = SubResource('c')
)"},
                {"/game/levels/one.tscn", R"([gd_scene load_steps=6 format=3 uid='uid://b']
[ext_resource type='PackedScene' path='res://coin.tscn' id='1_a']
[ext_resource type='Script' path='res://hero.gd' id='2_b']
[sub_resource type='RectangleShape2D' id='r']
size = Vector2(10, 20)
[sub_resource type='TileSetAtlasSource' id='atlas']
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
1:0/0 = 0
[sub_resource type='TileSet' id='set']
physics_layer_0/collision_layer = 1
sources/0 = SubResource('atlas')
[node name='One' type='Node2D']
[node name='Map' type='TileMap' parent='.']
tile_set = SubResource('set')
layer_0/tile_data = PackedInt32Array(393215, 0, 0, 327680, 0, 0, 327681, 0, 0, 327682, 65536, 0)
[node name='Hero' type='CharacterBody2D' parent='.']
position = Vector2(8, 70)
script = ExtResource('2_b')
[node name='Shape' type='CollisionShape2D' parent='Hero']
shape = SubResource('r')
[node name='Group' type='Node2D' parent='.']
position = Vector2(100, 0)
scale = Vector2(2, 2)
[node name='Coin' parent='Group' instance=ExtResource('1_a')]
position = Vector2(5, 30)
[node name='Shelf' type='StaticBody2D' parent='.']
position = Vector2(60, 20)
rotation = 1.5707964
[node name='Shape' type='CollisionShape2D' parent='Shelf']
shape = SubResource('r')
one_way_collision = true
[node name='Slab' type='StaticBody2D' parent='.']
collision_layer = 4
[node name='Outline' type='CollisionPolygon2D' parent='Slab']
polygon = PackedVector2Array(0, 0, 30, 0, 0, 20)
[node name='Off' type='CollisionShape2D' parent='Slab']
position = Vector2(500, 0)
shape = SubResource('r')
disabled = true
)"}};
    }

    static MadeUpFiles version3()
    {
        return {{"/game/levels/one.tscn", R"([gd_scene load_steps=4 format=2]
[sub_resource type='RectangleShape2D' id=1]
extents = Vector2( 5, 10 )
[sub_resource type='ConvexPolygonShape2D' id=2]
points = PoolVector2Array( 0, 8, 8, 8, 8, 16, 0, 16 )
[sub_resource type='TileSet' id=3]
0/name = 'step'
0/region = Rect2( 0, 0, 16, 16 )
0/shapes = [ {
'one_way': false,
'shape': SubResource( 2 ),
'shape_transform': Transform2D( 1, 0, 0, 1, 0, 0 )
} ]
[sub_resource type='CapsuleShape2D' id=4]
radius = 4.0
height = 10.0
[node name='One' type='Node2D']
[node name='Map' type='TileMap' parent='.']
tile_set = SubResource( 3 )
cell_size = Vector2( 16, 16 )
format = 1
tile_data = PoolIntArray( 65538, 536870912, 0 )
[node name='Wall' type='StaticBody2D' parent='.']
position = Vector2( 100, 50 )
[node name='Shape' type='CollisionShape2D' parent='Wall']
shape = SubResource( 1 )
[node name='Player' type='KinematicBody2D' parent='.']
[node name='Shape' type='CollisionShape2D' parent='Player']
shape = SubResource( 4 )
)"}};
    }

    static constexpr const char* scene = "/game/levels/one.tscn";

    /// Throws if no object has these bounds.
    static const LevelObject& objectAt(const Level& level, const Box& box)
    {
        for (const LevelObject& object : level.objects) {
            if (length(object.box.position() - box.position()) + length(object.box.size() - box.size()) < 0.01F)
                return object;
        }
        throw std::out_of_range("no object has those bounds");
    }

private Q_SLOTS:
    void aGodot4SceneGivesItsBodiesTilesAndInstances()
    {
        const Level level = version4().level(scene);
        QCOMPARE(level.objects.size(), 5U);
        const auto roleAt = [&](const Box& box) { return level.setup[objectAt(level, box).type].role; };
        QCOMPARE(roleAt({-16, 80, 48, 16}), TypeRole::Solid);
        QCOMPARE(roleAt({102, 32, 16, 16}), TypeRole::Pickup);
        QCOMPARE(roleAt({50, 15, 20, 10}), TypeRole::OneWay);

        const LevelObject& hero = objectAt(level, {3, 60, 10, 20});
        QCOMPARE(hero.behaviour.speed, 120);
        QCOMPARE(hero.behaviour.jump, 80);
        QCOMPARE(qRound(level.setup.gravity.y), 1000);
        QCOMPARE(level.setup.reactions.at({hero.type, objectAt(level, {0, 0, 30, 20}).type}).kind,
                 ReactionKind::Report);
        Run run(level);
        run.step(60);
        QVERIFY(std::abs(run.object(hero.id).box.bottom() - 80) < 1);
    }

    void anAnimatedPlatformPatrolsItsKeys()
    {
        MadeUpFiles files = version4();
        files.bytes.at(scene) = replaced(files.bytes.at(scene), "[node name=\"One\"",
                                         doubleQuoted(R"([sub_resource type='Animation' id='a']
tracks/0/path = NodePath('Shelf:position')
tracks/0/keys = {'times': PackedFloat32Array(0, 1, 2), 'values': [Vector2(60, 20), Vector2(90, 20), Vector2(90, 70)]}
[sub_resource type='AnimationLibrary' id='all']
_data = {'go': SubResource('a')}
[node name='One')")) + doubleQuoted(R"([node name='Mover' type='AnimationPlayer' parent='.']
libraries = {'': SubResource('all')}
autoplay = 'go'
)");
        const Level level = files.level(scene);
        const Behaviour& patrol = objectAt(level, {50, 15, 20, 10}).behaviour;
        QCOMPARE(patrol.via, (std::vector<Vec2>{{30, 0}}));
        QCOMPARE(patrol.to, (Vec2{30, 50}));
        QCOMPARE(patrol.speed, 40);
    }

    void aTileMapLayerReadsLikeATileMap()
    {
        MadeUpFiles files = version4();
        std::string& text = files.bytes.at(scene);
        const std::size_t data = text.find("layer_0/tile_data");
        text.replace(data, text.find('\n', data) - data, "tile_map_data = PackedByteArray(\"AAD//wUAAAAAAAAAAAA=\")");
        text = replaced(text, "\"TileMap\"", "\"TileMapLayer\"");
        const Level level = files.level(scene);
        QCOMPARE(objectAt(level, {-16, 80, 16, 16}).body, BodyKind::Static);
    }

    void aGodot3SceneHasHalfSizesAndFlippedTiles()
    {
        const Level level = version3().level(scene);
        QCOMPARE(level.objects.size(), 3U);
        QCOMPARE(objectAt(level, {95, 40, 10, 20}).body, BodyKind::Static);
        QCOMPARE(objectAt(level, {40, 24, 8, 8}).body, BodyKind::Static);
        QVERIFY(objectAt(level, {-4, -9, 8, 18}).behaviour.isPlayer());
    }

    void aLayerWithNoNameStillGivesItsTypeOne()
    {
        MadeUpFiles files = version3();
        files.bytes[scene] = replaced(files.bytes[scene], doubleQuoted("name='Map'"), doubleQuoted("name=''"));
        QVERIFY(files.level(scene).setup.findType("unnamed"));
    }

    void whatCannotBeReadIsNamed()
    {
        MadeUpFiles files = version4();
        files.bytes.erase("/game/coin.tscn");
        VERIFY_CONTAINS(files.load(scene)->notes.at(0).text(),
                        "one.tscn: line 25: what comes from " +
                            std::filesystem::absolute("/game/coin.tscn").lexically_normal().string() + " is left out");
        files.bytes[scene] = replaced(files.bytes[scene], "Vector2(8, 70)", "Vector2(8, 70");
        VERIFY_CONTAINS(files.error(scene), "one.tscn: line 1");
        files.bytes[scene] = "RSRC";
        VERIFY_CONTAINS(files.error(scene), "binary format");
        files = version4();
        files.bytes[scene] = replaced(files.bytes[scene], "res://coin.tscn", "res://levels/one.tscn");
        VERIFY_CONTAINS(files.error(scene), "itself");
    }

    void windowsLineEndsAndAByteOrderMarkChangeNothing()
    {
        MadeUpFiles files = version4();
        const Level clean = files.level(scene);
        for (auto& entry : files.bytes) entry.second = "\xef\xbb\xbf" + replaced(entry.second, "\n", "\r\n");
        QVERIFY(files.level(scene).objects == clean.objects);
    }

    void aDamagedSceneOpensOrNamesItsFile()
    {
        Random random(5);
        const std::string letters = "[]()=\",\n-019e";
        int refused = 0;
        for (int round = 0; round < 1500; ++round) {
            MadeUpFiles files = round % 2 == 0 ? version4() : version3();
            std::string& text = files.bytes.at(scene);
            for (int change = 0; change < 2; ++change)
                text.replace(random.next() % text.size(), random.next() % 4, random.next() % 12 / 4 * 3,
                             letters[random.next() % letters.size()]);
            const Result<LoadedLevel> loaded = files.load(scene);
            if (loaded) Run(loaded->level).step(2);
            if (!loaded) VERIFY_CONTAINS(loaded.error().text(), "one.tscn");
            refused += loaded ? 0 : 1;
        }
        QVERIFY(refused > 100 && refused < 1400);
    }
};

BROADSCOPE_SUITE(GodotTest)

}  // namespace broadscope::test

#include "godot_test.moc"
