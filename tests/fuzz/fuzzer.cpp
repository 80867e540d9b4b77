#include "core/course/lesson_file.h"
#include "core/formats/export.h"
#include "core/formats/native/level_writer.h"
#include "core/grading/assignment.h"
#include "core/grading/protocol.h"
#include "core/level/problems.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/traces.h"

#include <QByteArray>

namespace broadscope::test {
namespace {

/// Whatever is read as a level must save, open again as the same level, export, and play.
void exerciseLevel(const Level& level)
{
    // A few bytes can ask for millions of objects, which would leave the fuzzer little time for anything else.
    if (level.objects.size() > 500) return;
    const std::string saved = writeLevel(level);
    const Result<LoadedLevel> again = parseLevel(saved, "saved.json");
    if (!again) throw std::logic_error("a saved level does not open: " + again.error().text());
    if (writeLevel(again->level) != saved) throw std::logic_error("a saved level opens changed");
    for (const ExportFormat format : {ExportFormat::Tiled, ExportFormat::Godot, ExportFormat::Csv})
        static_cast<void>(exportLevel(level, format, "out.tmx"));
    findProblems(level);
    Run(level).step(3);
}

void exerciseFiles(const std::string& bundle)
{
    const auto [first, files] = MadeUpFiles::fromBundle(bundle);
    if (const Result<LoadedLevel> loaded = files.load(first)) exerciseLevel(loaded->level);
}

void exerciseLesson(const std::string& bundle)
{
    const auto [first, files] = MadeUpFiles::fromBundle(bundle);
    static_cast<void>(loadLesson(first, files.options().read, "de"));
}

void exerciseLab(const std::string& bytes)
{
    if (const Result<Assignment> assignment = parseAssignment(bytes, "lab.json")) {
        for (const GradedScene& scene : assignment->scenes)
            questionLine(0, scene.world, scene.boxesOn(scene.frames - 1));
    }
    const std::vector<Box> boxes{{0, 0, 4, 4}, {2, 2, 4, 4}, {9, 9, 1, 1}};
    if (const Result<Answer> answer = parseAnswer(bytes, boxes.size()))
        exerciseTrace(answersTraceHeader("lab", {0, 0, 16, 16}) + answersTraceFrame(0, boxes, *answer));
}

}  // namespace
}  // namespace broadscope::test

/// `BROADSCOPE_PARSER` chooses what reads the bytes.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count)
{
    using namespace broadscope::test;
    static const std::function<void(const std::string&)> exercise =
        std::map<QByteArray, std::function<void(const std::string&)>>{
            {"trace", exerciseTrace}, {"level", exerciseFiles}, {"tiled", exerciseFiles},   {"ldtk", exerciseFiles},
            {"godot", exerciseFiles}, {"unity", exerciseFiles}, {"lesson", exerciseLesson}, {"lab", exerciseLab}}
            .at(qgetenv("BROADSCOPE_PARSER"));
    exercise({bytes, bytes + count});
    return 0;
}
