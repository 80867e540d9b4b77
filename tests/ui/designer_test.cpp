#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"

namespace broadscope::test {

/// Whole sittings, through mouse and keys alone.
class DesignerTest : public QObject {
    Q_OBJECT

    static void doSomething(User& user, Random& random)
    {
        const auto anywhere = [&] { return Vec2{random.between(20, 870), random.between(20, 620)}; };
        const auto onSomething = [&] {
            const auto& objects = user.frame().objects;
            const Vec2 point = objects.empty() ? anywhere() : objects[random.below(objects.size())].box.centre();
            return nearestPoint({20, 20, 850, 600}, point);
        };
        const auto someType = [&] {
            return user.level().setup.types[random.below(user.level().setup.types.size())].name;
        };
        const auto control = [&](Qt::Key key) { user.key(key, Qt::ControlModifier); };
        const Vec2 from = random.chance(0.7F) ? onSomething() : anywhere();
        switch (random.below(14)) {
        case 0: return user.clickCell(someType(), someType());
        case 1:
            return control(
                std::array{Qt::Key_D, Qt::Key_X, Qt::Key_C, Qt::Key_V, Qt::Key_BracketRight}[random.below(5)]);
        case 2:
            user.window().canvas().setFocus();
            return user.key(std::array{Qt::Key_Delete, Qt::Key_Left, Qt::Key_Down, Qt::Key_Escape}[random.below(4)]);
        case 3: return control(random.chance(0.6F) ? Qt::Key_Z : Qt::Key_Y);
        case 4: return user.step(static_cast<int>(random.below(20)));
        case 5:
            return user.clickItem("Types", static_cast<int>(random.below(user.level().setup.types.size())),
                                  random.chance(0.7F) ? 0 : 2);
        case 6:
            if (user.level().setup.types.size() < 4) break;
            if (!user.level().itemsOfType(user.session().document.currentType().value()).empty())
                user.answer("Delete type");
            return user.clickOn("Delete type");
        case 7:
            if (user.level().setup.types.size() > 6) break;
            user.clickOn("Add type");
            return user.key(Qt::Key_Return);
        case 8: return user.click(from, random.chance(0.3F) ? Qt::ShiftModifier : Qt::NoModifier);
        default: break;
        }
        user.hover(from);
        user.key(static_cast<Qt::Key>(Qt::Key_1 + std::max(0, static_cast<int>(random.below(10)) - 3)));
        user.drag(from, nearestPoint({20, 20, 850, 600}, from + (anywhere() - from) / 3));
    }

private Q_SLOTS:
    void aGameIsBuiltFromNothingPlayedSavedAndReopened()
    {
        User user;
        user.key(Qt::Key_N, Qt::ControlModifier);
        user.clickOn("Design");
        QVERIFY(user.level().objects.empty());

        user.clickOn("Place");
        user.drag({0, 560}, {896, 592});
        user.clickOn("Tiles");
        user.drag({810, 400}, {810, 550});
        user.clickOn("Place");
        user.clickItem("Types", 0);
        user.click({100, 540});
        user.clickItem("Types", 2);
        for (const float x : {200.0F, 240.0F, 280.0F}) user.click({x, 544});
        user.clickItem("Types", 1);
        user.click({560, 540});
        user.click({680, 540});
        user.clickOn("Weapon");
        user.click({100, 540});

        user.showTab("Interactions");
        user.clickCell("coin", "bullet");
        user.pickFromMenu({"Deactivate the coin"});
        user.clickCell("player", "coin", Qt::RightButton);
        user.showTab("Reactions");
        user.pickFromMenu({"Deactivate both"});
        user.clickItem("Reactions", 4);
        user.pickFromMenu({"Respawn", "After 10 s"});
        user.clickItem("Reactions", 4);

        const auto play = [&] {
            user.hover({400, 100});
            user.key(Qt::Key_Escape);
            user.key(Qt::Key_Escape);
            user.key(Qt::Key_R);
            user.hold(Qt::Key_Right, true);
            user.step(70);
            user.hold(Qt::Key_Right, false);
            user.hold(Qt::Key_Space, true);
            user.step(150);
            user.hold(Qt::Key_Space, false);
        };
        play();
        const std::vector<Count> tallies = user.frame().tallies;
        QCOMPARE(tallies[user.cell("player", "coin").index()], 3U);
        QCOMPARE(tallies[user.cell("enemy", "bullet").index()], 2U);
        QVERIFY(tallies[user.cell("platform", "bullet").index()] > 5);
        QVERIFY(!user.seen("coin-2").active && !user.seen("enemy-2").active);
        QVERIFY(std::abs(user.seen("player-1").box.bottom() - 560) < 1);

        const std::string built = user.saved();
        user.pickFile(user.path("game"));
        user.key(Qt::Key_S, Qt::ControlModifier);
        user.key(Qt::Key_N, Qt::ControlModifier);
        user.pickFile(user.path("game.json"));
        user.key(Qt::Key_O, Qt::ControlModifier);
        user.key(Qt::Key_P);
        QCOMPARE(user.saved(), built);
        play();
        QCOMPARE(user.frame().tallies, tallies);
    }

    void randomEditsUndoBackToTheIdenticalFile()
    {
        for (const unsigned seed : {1U, 2U, 3U}) {
            User user;
            user.load(demo("platform-shooter"));
            const std::string original = user.saved();
            Random random(seed);
            for (int i = 0; i < 130; ++i) {
                doSomething(user, random);
                const auto reread = parseLevel(user.saved(), "edited.json");
                QVERIFY2(static_cast<bool>(reread), reread ? "" : reread.error().text().c_str());
                QVERIFY(user.session().playback.frame() != nullptr && *user.frame().setup == user.level().setup);
            }
            const std::string edited = user.saved();
            const int steps = user.undoSteps();
            QVERIFY(steps > 25);
            for (int i = 0; i < steps; ++i) user.key(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(user.saved(), original);
            QVERIFY(!user.window().isWindowModified());
            for (int i = 0; i < steps; ++i) user.key(Qt::Key_Y, Qt::ControlModifier);
            QCOMPARE(user.saved(), edited);
        }
    }
};

BROADSCOPE_SUITE(DesignerTest)

}  // namespace broadscope::test

#include "designer_test.moc"
