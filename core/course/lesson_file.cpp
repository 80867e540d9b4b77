#include "core/course/lesson_file.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/course/lesson_parts.h"
#include "core/course/translations.h"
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
constexpr std::int64_t lessonVersion = 2;

/// Reads a text that is given as one string or as a list of paragraphs.
TextTemplate readText(const Field& record, std::string_view key, Translations& words, bool mayNameTheWinner = false)
{
    std::string source;
    for (const Field& paragraph : oneOrMany(record, key)) {
        if (!source.empty()) source += "\n\n";
        source += words.of(paragraph.text());
    }
    Result<TextTemplate> text = TextTemplate::parse(source);
    if (!text) record[key].fail(text.error().cause);
    if (text->namesTheWinner() && !mayNameTheWinner)
        record[key].fail("{winner} is known only in the \"then\" of a step with a race");
    return std::move(*text);
}

std::vector<CodeLine> readCode(const Field& field, Translations& words)
{
    std::vector<CodeLine> code;
    for (const Field& line : field.items()) {
        if (line.isList()) {
            const std::vector<Field> parts = line.items(2, "[moment, text]");
            code.push_back({words.of(parts[1].text()), parts[0].choice<Moment>()});
        } else if (line.isObject()) {
            allowOnly(line, {"text", "moment", "with", "without"});
            code.push_back({words.of(line["text"].text()), choiceAt<Moment>(line, "moment"),
                            choiceAt<FaultKind>(line, "with"), choiceAt<FaultKind>(line, "without")});
        } else {
            code.push_back({words.of(line.text())});
        }
    }
    return code;
}

std::vector<Racer> readRacers(const Field& field, const Level& level, Translations& words)
{
    std::vector<Racer> racers;
    for (const Field& racer : field.items()) {
        allowOnly(racer, {"name", "set"});
        racers.push_back({words.of(racer["name"].name()), readOverrides(racer["set"], level)});
    }
    if (racers.size() < 2) field.fail("a race needs at least two entries");
    return racers;
}

Prediction readPrediction(const Field& field, std::span<const Racer> racers, Translations& words)
{
    allowOnly(field, {"question", "choices", "answer", "within"});
    Prediction prediction{readText(field, "question", words)};
    if (prediction.question.empty()) field.fail("needs a \"question\"");
    if (const auto answer = field.find("answer"); answer && answer->isNumber() && !field.find("choices")) {
        prediction.number = answer->anyNumber();
        if (const auto within = field.find("within")) prediction.within = within->anyNumber();
        if (prediction.within < 0) field["within"].failExpecting("0 or more");
        return prediction;
    }
    if (const auto within = field.find("within")) within->fail("is for an answer that is a number, with no choices");
    if (!racers.empty() && !field.find("choices")) {
        for (const Racer& racer : racers) prediction.choices.push_back(racer.name);
        return prediction;
    }
    for (const Field& choice : field["choices"].items()) prediction.choices.push_back(choice.name());
    const std::vector<std::string_view> choices(prediction.choices.begin(), prediction.choices.end());
    if (choices.size() < 2) field["choices"].fail("needs at least two choices");
    prediction.answer = field["answer"].indexAmong(choices);
    for (std::string& choice : prediction.choices) choice = words.of(choice);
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
    LessonReader(const std::filesystem::path& path, const FileReader& read, const Field& root,
                 std::string_view language)
        : m_path(path), m_read(read), m_root(root), m_version(versionOf(root)), m_words(root, language)
    {}

    Lesson lesson()
    {
        allowOnly(m_root,
                  {"format", "version", "title", "challenge", "level", "crowds", "code", "steps", "translations"});
        Lesson lesson{m_words.of(m_root["title"].name())};
        if (const auto challenge = m_root.find("challenge")) lesson.isChallenge = challenge->flag();
        LessonStep usual{.isMarkdown = m_version >= 2};
        readShared(m_root, usual);
        for (const Field& step : m_root["steps"].items()) lesson.steps.push_back(stepIn(step, usual));
        if (lesson.steps.empty()) m_root["steps"].fail("needs at least one step");
        m_words.checkAllAreUsed();
        return lesson;
    }

private:
    static std::int64_t versionOf(const Field& root)
    {
        if (!root.isObject() || !root.find("format") || root["format"].text() != lessonFormat)
            root.fail("is not a lesson: it needs \"format\": " + inQuotes(lessonFormat));
        const std::int64_t version = root["version"].integer(1, 1'000'000);
        if (version > lessonVersion)
            root["version"].fail("this lesson is for a later Broadscope; this one reads version " +
                                 std::to_string(lessonVersion));
        return version;
    }

    [[nodiscard]] Level levelIn(const Field& field) const
    {
        Result<LoadedLevel> loaded =
            field.isText() ? loadLevel(resolveBeside(m_path, field.name()), {.read = m_read}) : readNativeLevel(field);
        if (!loaded) field.fail(loaded.error().text());
        if (!loaded->level.recording.empty()) field.fail("is a saved run, and a lesson needs a level");
        return std::move(loaded->level);
    }

    /// Reads the members that may be on a lesson or on a step. A step's own values replace the lesson's.
    void readShared(const Field& record, LessonStep& step)
    {
        if (const auto code = record.find("code")) step.code = readCode(*code, m_words);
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

    [[nodiscard]] LessonStep stepIn(const Field& field, LessonStep step)
    {
        allowOnly(field, {"level", "crowds", "code", "start", "select", "pauseAt", "hide", "audit", "text", "predict",
                          "race", "do", "show", "watch", "until", "then", "hints", "image", "plot"});
        readShared(field, step);
        if (!step.scene.level) field.fail("needs a \"level\", here or at the top of the lesson");
        const Level& level = *step.scene.level;

        if (const auto start = field.find("start")) step.start = readOverrides(*start, level);
        step.select = readItems(field, "select", level);
        if (const auto frame = field.find("pauseAt")) step.pauseAt = frame->integer(0, 600);
        if (const auto hide = field.find("hide")) step.hidesFaults = hide->flag();
        if (const auto audit = field.find("audit")) step.audits = audit->flag();
        if (const auto race = field.find("race")) step.racers = readRacers(*race, level, m_words);
        if (const auto predict = field.find("predict"))
            step.prediction = readPrediction(*predict, step.racers, m_words);
        for (const Field& spot : oneOrMany(field, "show")) step.show.push_back(readHighlightTarget(spot, level));
        for (const Field& counter : oneOrMany(field, "watch")) step.watch.push_back(counter.choice<LessonCounter>());

        if (const auto plot = field.find("plot")) step.plot = plot->choice<LessonCounter>();
        readWords(field, step);
        if (step.task.empty()) {
            const bool saysNothing = step.text.empty() && !step.prediction;
            if (m_version < 2 || saysNothing || field.find("until"))
                field.fail("needs a \"do\", to tell the learner what to do");
            if (step.isOnlyReading() && !step.outcome.empty())
                field["then"].fail(R"(is never shown, because the step has no "do" or "predict")");
            return step;
        }
        step.goal = readGoal(field["until"], level);
        checkGoal(field["until"], step);
        return step;
    }

    void readWords(const Field& field, LessonStep& step)
    {
        step.text = readText(field, "text", m_words);
        step.task = readText(field, "do", m_words);
        step.outcome = readText(field, "then", m_words, !step.racers.empty());
        for (const Field& hint : oneOrMany(field, "hints")) {
            Result<TextTemplate> text = TextTemplate::parse(m_words.of(hint.name()));
            if (!text) hint.fail(text.error().cause);
            step.hints.push_back(std::move(*text));
        }
        const std::optional<Field> image = field.find("image");
        if (!image) return;
        allowOnly(*image, {"file", "text"});
        Result<std::string> bytes = m_read(resolveBeside(m_path, m_words.of((*image)["file"].name())));
        if (!bytes) (*image)["file"].fail(bytes.error().text());
        step.image = std::move(*bytes);
        step.imageText = m_words.of((*image)["text"].name());
    }

    const std::filesystem::path& m_path;
    const FileReader& m_read;
    Field m_root;
    std::int64_t m_version;
    Translations m_words;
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

Result<Lesson> loadLesson(const std::filesystem::path& path, const FileReader& read, std::string_view language)
{
    const Result<std::string> bytes = read(path);
    if (!bytes) return bytes.error();
    try {
        const JsonDocument document(*bytes, path.string());
        return LessonReader(path, read, document.root(), language).lesson();
    } catch (const InputError& error) {
        return error.diagnostic();
    }
}

}  // namespace broadscope
