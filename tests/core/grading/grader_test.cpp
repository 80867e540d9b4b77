#include "core/grading/grader.h"
#include "core/grading/protocol.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

namespace broadscope::test {

/// Tries the grader on programs that are only functions, and whose processor time is a formula.
class GraderTest : public QObject {
    Q_OBJECT

    struct Model final : ProgramRun {
        double power = 1;
        double secondsForOne = 1e-6;
        double seconds = 0;
        std::size_t mostObjects = std::numeric_limits<std::size_t>::max();  ///< With more, it finds nothing.

        Result<std::string> ask(const std::string& line, double /*patience*/) override
        {
            std::vector<Box> boxes;
            const char* next = line.c_str() + line.find("[[") + 2;
            for (; *next != '\n'; next += *next == ']' ? 2 : 3) {
                std::array<float, 5> numbers{};
                for (float& number : numbers) {
                    char* end = nullptr;
                    number = std::strtof(next, &end);
                    next = end + 1;
                }
                boxes.push_back({numbers[1], numbers[2], numbers[3], numbers[4]});
            }
            seconds += secondsForOne * std::pow(static_cast<double>(boxes.size()), power);
            return nlohmann::json{
                {"candidates", boxes.size() > mostObjects ? std::vector<IdPair>() : truePairsOf(boxes)}}
                .dump();
        }
        double finish() override { return seconds; }
        [[nodiscard]] std::string errorText() const override { return {}; }
    };

    /// `prepare(model)` is called each time that the program starts.
    template <typename Prepare>
    static Grade gradeOf(Prepare prepare, bool isTimed = true)
    {
        Assignment assignment{.scenes = {evenScene(300, 2)}};
        if (!isTimed) assignment.mostGrowth.reset();
        const auto start = [&] {
            auto model = std::make_unique<Model>();
            prepare(*model);
            return model;
        };
        return grade(assignment, start, Traces::Kept, [](double /*done*/) { return true; }).value_or(Grade());
    }

private Q_SLOTS:
    void bruteForceFailsHoweverQuickAndSlowToStart()
    {
        for (const double cost : {1e-7, 2e-10}) {
            const Grade result = gradeOf([cost](Model& model) {
                model.power = 2;
                model.secondsForOne = cost;
                model.seconds = 1.5;
            });
            QVERIFY(result.scenes.at(0).passed && !result.passed);
            QVERIFY(result.growth > 1.9F);
        }
    }

    void aSweepPassesThoughOneRunIsDisturbed()
    {
        int starts = 0;
        const Grade result = gradeOf([&starts](Model& model) {
            model.power = 1.5;
            model.secondsForOne = 1e-7;
            model.seconds = ++starts == 4 ? 30 : 0.2;
        });
        QVERIFY(result.passed);
        QVERIFY(std::abs(result.growth.value_or(0) - 1.5F) < 0.05F);
    }

    void aProgramCannotSaveTimeByGivingUpOnLargeScenes()
    {
        const Grade result = gradeOf([](Model& model) { model.mostObjects = 1000; });
        QVERIFY(result.scenes.at(0).passed && !result.passed);
        VERIFY_CONTAINS(result.growthMessage, "2,000 objects. It left out");
    }

    void theSmallestFailingCaseKeepsOnlyWhatIsNeeded()
    {
        for (const std::size_t most : {1U, 5U}) {
            const std::string trace =
                gradeOf([most](Model& model) { model.mostObjects = most; }, false).scenes.at(0).smallestCase;
            QCOMPARE(nlohmann::json::parse(trace.substr(trace.find('\n')))["objects"].size(), most + 1);
        }
    }

    void theTruePairsAreThoseOfBruteForce()
    {
        const std::vector<Box> boxes = evenScene(1500, 1).boxesOn(7);
        std::vector<IdPair> wanted;
        for (std::uint32_t one = 0; one < boxes.size(); ++one) {
            for (std::uint32_t other = one + 1; other < boxes.size(); ++other) {
                if (overlaps(boxes[one], boxes[other])) wanted.emplace_back(one + 1, other + 1);
            }
        }
        QVERIFY(!wanted.empty() && truePairsOf(boxes) == wanted);
    }
};

BROADSCOPE_SUITE(GraderTest)

}  // namespace broadscope::test

#include "grader_test.moc"
