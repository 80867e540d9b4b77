#include "tests/app/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <nlohmann/json.hpp>

namespace broadscope::test {

/// Plays the scenes in tests/adapters on their real engines, and checks what each adapter records. A folder there has
/// `scenes.json`, with the one finding that each scene should get or null, and a script `run SCENE [plain]`.
class AdaptersTest : public QObject {
    Q_OBJECT

    static constexpr int engineIsAbsent = 77;

    static Outcome play(const std::filesystem::path& folder, const QStringList& arguments, const QString& trace)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("BROADSCOPE", BROADSCOPE_PROGRAMS "/broadscope");
        environment.insert("BROADSCOPE_TARGET", trace);
        environment.remove("BROADSCOPE_EXPECT");
        QProcess game;
        game.setProcessEnvironment(environment);
        game.start(QString::fromStdString((folder / "run").string()), arguments);
        return Program::finish(game);
    }

    static std::set<std::string> typesIn(const nlohmann::json& finding)
    {
        return finding.value("types", std::set<std::string>());
    }

    static bool isTheMistake(const nlohmann::json& finding, const nlohmann::json& mistake)
    {
        const nlohmann::json cause = mistake.value("cause", nlohmann::json());
        return finding.at("kind") == mistake.at("kind") && typesIn(finding) == typesIn(mistake) &&
               (cause.is_null() || finding.value("cause", nlohmann::json()) == cause);
    }

private Q_SLOTS:
    void eachSceneGetsItsVerdictAndPlaysAsItDidWithoutTheAdapter_data()
    {
        QTest::addColumn<std::string>("folder");
        QTest::addColumn<QString>("scene");
        QTest::addColumn<std::string>("verdict");
        for (const auto& engine : std::filesystem::directory_iterator(sourceFolder() / "tests/adapters")) {
            if (!std::filesystem::exists(engine.path() / "scenes.json")) continue;
            const nlohmann::json scenes = nlohmann::json::parse(bytesOf((engine.path() / "scenes.json").string()));
            for (const auto& [scene, verdict] : scenes.items()) {
                QTest::addRow("%s/%s", engine.path().filename().string().c_str(), scene.c_str())
                    << engine.path().string() << QString::fromStdString(scene) << verdict.dump();
            }
        }
    }

    void eachSceneGetsItsVerdictAndPlaysAsItDidWithoutTheAdapter()
    {
        QFETCH(std::string, folder);
        QFETCH(QString, scene);
        QFETCH(std::string, verdict);
        const Program program;
        const Outcome attached = play(folder, {scene}, program.path("run.jsonl"));
        if (attached.status == engineIsAbsent) QSKIP((attached.out + attached.err).c_str());
        QVERIFY2(attached.status == 0 && !attached.out.empty(), (attached.out + attached.err).c_str());
        QCOMPARE(play(folder, {scene, "plain"}, program.path("plain.jsonl")).out, attached.out);
        QVERIFY(!QFile::exists(program.path("plain.jsonl")));

        const Outcome check = program.run("check run.jsonl --json");
        // The scenes of an engine share one list of expected pairs, and some restart the game.
        static const QRegularExpression usualWarning("warning: .*(the expected pair of|the game restarts here).*\n");
        QCOMPARE(QString::fromStdString(check.err).remove(usualWarning), "");
        const nlohmann::json mistake = nlohmann::json::parse(verdict);
        const nlohmann::json findings = nlohmann::json::parse(check.out).at("findings");
        bool found = false;
        for (const nlohmann::json& finding : findings) {
            if (finding.at("severity") == "note") continue;
            QVERIFY2(!mistake.is_null() && typesIn(finding) == typesIn(mistake), finding.dump().c_str());
            found = found || isTheMistake(finding, mistake);
        }
        QVERIFY2(found || mistake.is_null(), check.out.c_str());
    }
};

BROADSCOPE_SUITE(AdaptersTest)

}  // namespace broadscope::test

#include "adapters_test.moc"
