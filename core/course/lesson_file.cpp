#include "core/course/lesson_file.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/course/lesson_parts.h"
#include "core/formats/input_error.h"
#include "core/formats/json/json_document.h"
#include "core/formats/load_level.h"
#include "core/formats/native/level_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace broadscope {
namespace {

constexpr std::string_view lessonFormat = "broadscope-lesson";
constexpr std::int64_t lessonVersion = 1;

/// Reads a text that is given as one string or as a list of paragraphs.
TextTemplate readText(const Field& record, std::string_view key, bool mayNameTheWinner = false)
{
    std::string source;
    for (const Field& paragraph : oneOrMany(record, key)) {
        if (!source.empty()) source += "\n\n";
        source += paragraph.text();
    }
    Result<TextTemplate> text = TextTemplate::parse(source);
    if (!text) record[key].fail(text.error().cause);
    if (text->namesTheWinner() && !mayNameTheWinner)
        record[key].fail("{winner} is known only in the \"then\" of a step with a race");
    return std::move(*text);
}

std::vector<CodeLine> readCode(const Field& field)
{
    std::vector<CodeLine> code;
    for (const Field& line : field.items()) {
        if (line.isList()) {
            const std::vector<Field> parts = line.items(2, "[moment, text]");
            code.push_back({parts[1].text(), parts[0].choice<Moment>()});
        } else {
            code.push_back({line.text()});
        }
    }
    return code;
}

std::vector<Racer> readRacers(const Field& field, const Level& level)
{
    std::vector<Racer> racers;
    for (const Field& racer : field.items()) {
        allowOnly(racer, {"name", "set"});
        racers.push_back({racer["name"].name(), readOverrides(racer["set"], level)});
    }
    if (racers.size() < 2) field.fail("a race needs at least two entries");
    return racers;
}

Prediction readPrediction(const Field& field, std::span<const Racer> racers)
{
    allowOnly(field, {"question", "choices", "answer"});
    Prediction prediction{readText(field, "question")};
    if (prediction.question.empty()) field.fail("needs a \"question\"");
    if (!racers.empty() && !field.find("choices")) {
        for (const Racer& racer : racers) prediction.choices.push_back(racer.name);
        return prediction;
    }
    for (const Field& choice : field["choices"].items()) prediction.choices.push_back(choice.name());
    const std::vector<std::string_view> choices(prediction.choices.begin(), prediction.choices.end());
    if (choices.size() < 2) field["choices"].fail("needs at least two choices");
    prediction.answer = field["answer"].indexAmong(choices);
    return prediction;
}

/// Refuses a step that could never be done, or that is done before it starts.
void checkGoal(const Field& until, const LessonStep& step)
{
    Setup setup = step.scene.level->setup;
    step.start.applyTo(setup);
    const Goal& goal = step.goal;
    if (goal.set && goal.set->holdIn(setup)) until["set"].fail("is how the step starts, so there is nothing to do");
    if (!goal.selected.empty() && goal.selected == step.select)
        until["selected"].fail("is how the step starts, so there is nothing to do");
    if ((goal.found || goal.opened) && !step.audits) until.fail("waits for a finding, but the step has no audit");
    if (goal.winner && step.racers.empty()) until["winner"].fail("needs a \"race\" in the step");
    if (goal.named && (setup.faults.empty() || !step.hidesFaults))
        until["named"].fail("needs a fault that is on, and \"hide\": true in the step");
}

class LessonReader {
public:
    LessonReader(const std::filesystem::path& path, const FileReader& read) : m_path(path), m_read(read) {}

    Lesson lessonIn(const Field& root)
    {
        if (!root.isObject() || !root.find("format") || root["format"].text() != lessonFormat)
            root.fail("is not a lesson: it needs \"format\": " + inQuotes(lessonFormat));
        if (root["version"].integer(1, 1'000'000) > lessonVersion)
            root["version"].fail("this lesson is for a later Broadscope; this one reads version " +
                                 std::to_string(lessonVersion));
        allowOnly(root, {"format", "version", "title", "challenge", "level", "crowds", "code", "steps"});

        Lesson lesson{root["title"].name()};
        if (const auto challenge = root.find("challenge")) lesson.isChallenge = challenge->flag();
        LessonStep usual;
        readShared(root, usual);
        for (const Field& step : root["steps"].items()) lesson.steps.push_back(stepIn(step, usual));
        if (lesson.steps.empty()) root["steps"].fail("needs at least one step");
        return lesson;
    }

private:
    [[nodiscard]] Level levelIn(const Field& field) const
    {
        Result<LoadedLevel> loaded =
            field.isText() ? loadLevel(resolveBeside(m_path, field.name()), {.read = m_read}) : readNativeLevel(field);
        if (!loaded) field.fail(loaded.error().text());
        if (!loaded->level.recording.empty()) field.fail("is a saved run, and a lesson needs a level");
        return std::move(loaded->level);
    }

    /// Reads the members that may be on a lesson or on a step. A step's own values replace the lesson's.
    void readShared(const Field& record, LessonStep& step) const
    {
        if (const auto code = record.find("code")) step.code = readCode(*code);
        if (const auto level = record.find("level")) step.scene = {std::make_shared<const Level>(levelIn(*level))};
        const std::optional<Field> crowds = record.find("crowds");
        if (!crowds) return;
        if (!step.scene.level) crowds->fail("needs a \"level\" to go in");

        step.scene.crowds.clear();
        std::size_t objects = step.scene.level->slotCount();
        for (const Field& group : crowds->items())
            objects += step.scene.crowds.emplace_back(readScatterGroup(group, *step.scene.level)).count;
        if (objects > limits::objects)
            crowds->fail(
                fmt::format("makes {} objects, and the limit is {}", grouped(objects), grouped(limits::objects)));
    }

    [[nodiscard]] LessonStep stepIn(const Field& field, LessonStep step) const
    {
        allowOnly(field, {"level", "crowds", "code", "start", "select", "pauseAt", "hide", "audit", "text", "predict",
                          "race", "do", "show", "watch", "until", "then"});
        readShared(field, step);
        if (!step.scene.level) field.fail("needs a \"level\", here or at the top of the lesson");
        const Level& level = *step.scene.level;

        if (const auto start = field.find("start")) step.start = readOverrides(*start, level);
        step.select = readItems(field, "select", level);
        if (const auto frame = field.find("pauseAt")) step.pauseAt = frame->integer(0, 600);
        if (const auto hide = field.find("hide")) step.hidesFaults = hide->flag();
        if (const auto audit = field.find("audit")) step.audits = audit->flag();
        if (const auto race = field.find("race")) step.racers = readRacers(*race, level);
        if (const auto predict = field.find("predict")) step.prediction = readPrediction(*predict, step.racers);
        for (const Field& spot : oneOrMany(field, "show")) step.show.push_back(readHighlightTarget(spot, level));
        for (const Field& counter : oneOrMany(field, "watch")) step.watch.push_back(counter.choice<LessonCounter>());

        step.text = readText(field, "text");
        step.task = readText(field, "do");
        if (step.task.empty()) field.fail("needs a \"do\", to tell the learner what to do");
        step.outcome = readText(field, "then", !step.racers.empty());
        step.goal = readGoal(field["until"], level);
        checkGoal(field["until"], step);
        return step;
    }

    const std::filesystem::path& m_path;
    const FileReader& m_read;
};

}  // namespace

bool isLesson(const std::filesystem::path& path)
{
    constexpr std::size_t headBytes = 1U << 16U;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    std::string head(headBytes, '\0');
    std::ifstream(path, std::ios::binary).read(head.data(), headBytes);
    // Removing zero bytes as well as spaces recognises a UTF-16 lesson, so that it gets the error about its encoding.
    std::erase_if(head, [](char letter) { return letter >= 0 && letter <= ' '; });
    return head.find("\"format\":" + inQuotes(lessonFormat)) != std::string::npos;
}

Result<Lesson> loadLesson(const std::filesystem::path& path, const FileReader& read)
{
    const Result<std::string> bytes = read(path);
    if (!bytes) return bytes.error();
    try {
        const JsonDocument document(*bytes, path.string());
        return LessonReader(path, read).lessonIn(document.root());
    } catch (const InputError& error) {
        return error.diagnostic();
    }
}

}  // namespace broadscope
