#include "app/commands.h"
#include "app/flags.h"
#include "app/progress_line.h"
#include "core/base/text.h"
#include "core/experiments/tune.h"
#include "core/formats/json/json_text.h"

#include <iomanip>
#include <iostream>
#include <utility>

namespace broadscope::app {
namespace {

json::Record settingsRecord(const BroadPhaseSettings& settings, bool withGrid)
{
    json::Record record;
    record.add("strategy", nameOf(settings.strategy));
    if (withGrid) record.add("cellSize", settings.cellSize).add("pcl", nameOf(settings.pcl));
    if (!withGrid && strategyInfo(settings.strategy).usesCells) record.add("cellSize", settings.cellSize);
    return record.addUnless(1U, "threads", strategyInfo(settings.strategy).usesThreads ? settings.threads : 1U);
}

json::Text textList(const std::vector<std::string>& texts)
{
    std::vector<json::Text> items;
    items.reserve(texts.size());
    for (const std::string& text : texts) items.push_back(json::of(text));
    return json::tallList(items);
}

std::string tuningAsJson(const Tuning& tuning)
{
    std::vector<json::Text> trials;
    for (const Trial& trial : tuning.trials) {
        const auto mean = [&](Count WorkCounts::*counter) { return static_cast<float>(trial.perFrame(counter)); };
        json::Record record = settingsRecord(trial.settings, strategyInfo(trial.settings.strategy).usesNodes);
        record.add("frames", trial.times.size())
            .add("ms", static_cast<float>(trial.meanTime()))
            .add("worstMs", static_cast<float>(trial.worstTime()));
        record.add("overlapTests", mean(&WorkCounts::overlapTests)).add("comparisons", mean(&WorkCounts::comparisons));
        record.add("pclRebuilds", mean(&WorkCounts::pclRebuilds)).add("pclHits", mean(&WorkCounts::pclHits));
        record.add("objectsCopied", mean(&WorkCounts::objectsCopied)).add("pairsFound", mean(&WorkCounts::pairsFound));
        trials.push_back(record.line());
    }
    std::vector<json::Text> pools;
    for (const PoolAdvice& pool : tuning.pools) {
        json::Record record;
        record.add("weapon", pool.id).add("capacity", pool.capacity).add("needed", pool.needed);
        pools.push_back(record.add("recommended", pool.recommended).add("reason", pool.reason).line());
    }
    json::Record record;
    record.add("frames", tuning.frames);
    if (tuning.currentIsKnown) record.add("current", settingsRecord(tuning.current, true).line());
    if (!tuning.engine.empty()) record.add("engine", tuning.engine);
    if (tuning.hasRecommendation()) record.add("recommended", settingsRecord(tuning.recommended, true).line());
    record.add("reasons", textList(tuning.reasons));
    return record.add("pools", json::tallList(pools))
        .add("trials", json::tallList(trials))
        .add("leftOut", textList(tuning.leftOut))
        .file();
}

void printTuning(const Tuning& tuning)
{
    const auto printRow = [](const std::string& name, const std::array<std::string, 5>& cells,
                             const std::string& note) {
        std::cout << std::left << std::setw(32) << name << std::right;
        for (const std::string& cell : cells) std::cout << std::setw(12) << cell;
        std::cout << note << '\n';
    };
    printRow("a frame, on average", {"ms", "worst ms", "tests", "comparisons", "rebuilds"}, "");
    for (const Trial& trial : tuning.trials) {
        const auto mean = [&](Count WorkCounts::*counter) {
            return grouped(static_cast<std::size_t>(std::llround(trial.perFrame(counter))));
        };
        const std::string note = std::string(&trial == tuning.currentTrial() ? "  now" : "") +
                                 (trial.cutShort ? "  stopped after " + counted(trial.times.size(), "frame") : "");
        printRow(describe(trial.settings),
                 {millisecondsText(trial.meanTime()), millisecondsText(trial.worstTime()),
                  mean(&WorkCounts::overlapTests), mean(&WorkCounts::comparisons), mean(&WorkCounts::pclRebuilds)},
                 note);
    }
    for (const std::string& left : tuning.leftOut) std::cout << "Left out: " << left << ".\n";
    std::cout << '\n';
    for (const std::string& reason : tuning.reasons) std::cout << reason << '\n';
    for (const PoolAdvice& pool : tuning.pools) std::cout << describe(pool) << '\n';
}

std::optional<Tuning> tuningFor(const TuneCommand& command)
{
    ProgressLine progress("tuning");
    if (command.input.namesTrace()) {
        Result<std::optional<Tuning>> tuning = tuneTrace(command.input.file, command.frames, std::ref(progress));
        progress.clear();
        if (!tuning) refuse(tuning.error());
        return tuning ? std::move(*tuning) : std::nullopt;
    }
    const std::optional<Level> level = command.input.load();
    if (!level) return std::nullopt;
    if (!level->setup.faults.empty()) std::cerr << "note: faults are off while tuning\n";
    return tune(*level, framesFor(*level, command.frames), std::ref(progress));
}

}  // namespace

Exit TuneCommand::execute() const
{
    const std::optional<Tuning> outcome = tuningFor(*this);
    if (!outcome) return Exit::BadInput;
    const Tuning& tuning = *outcome;
    if (json || csv) {
        std::cout << (json ? tuningAsJson(tuning) : tuning.asCsv());
    } else {
        std::cout << input.file << ": frames " << tuning.firstFrame << " to " << tuning.frames << "\n\n";
        printTuning(tuning);
    }
    return finishOutput();
}

CLI::App& addTune(CLI::App& program, TuneCommand& tune)
{
    CLI::App& command =
        addCommand(program, "tune",
                   "Compare strategies, node sizes and rungs, and recommend settings and pool capacities", tune.input);
    addFrames(command, "--frames", tune.frames, "The last frame (default: 600, or all of a trace)");
    CLI::Option* json = command.add_flag("--json", tune.json, "Print the results as JSON");
    command.add_flag("--csv", tune.csv, "Print the trials as CSV")->excludes(json);
    return command;
}

}  // namespace broadscope::app
