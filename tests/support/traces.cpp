#include "tests/support/traces.h"

#include "core/analysis/explainer.h"
#include "core/analysis/mistakes.h"
#include "core/base/text.h"
#include "core/capture/game_motion.h"
#include "core/capture/trace_writer.h"
#include "tests/support/run.h"

#include <fstream>
#include <sstream>

namespace broadscope::test {
namespace {

template <typename Value>
Value orThrow(Result<Value> result)
{
    if (!result) throw std::runtime_error(result.error().text());
    return std::move(*result);
}

RecordFile recordFileOf(const std::string& bytes)
{
    return {std::make_unique<std::istringstream>(bytes), "game.trace"};
}

}  // namespace

std::string traceText(const std::string& header, const std::vector<std::string>& frames)
{
    std::ostringstream text;
    const auto addLine = [&](const std::string& first, std::string rest) {
        std::ranges::replace(rest, '\n', ' ');
        text << '{' << first << (first.empty() || rest.empty() ? "" : ", ") << rest << "}\n";
    };
    addLine("'format': 'broadscope-trace', 'version': 1", header);
    for (std::size_t number = 0; number < frames.size(); ++number)
        addLine(frames[number].starts_with("'frame'") ? "" : "'frame': " + std::to_string(number), frames[number]);
    return doubleQuoted(text.str());
}

std::string engineTraceText(const std::string& header, int count, const std::function<std::string(int)>& frame)
{
    std::vector<std::string> frames;
    frames.reserve(static_cast<std::size_t>(count));
    for (int number = 0; number < count; ++number) frames.push_back(frame(number));
    return replaced(traceText(header, frames), "\"version\": 1", "\"version\": 2");
}

TraceReader readerOf(const std::string& bytes)
{
    return TraceReader(recordFileOf(bytes));
}

std::vector<TraceRecord> recordsOf(const std::string& bytes)
{
    RecordFile file = recordFileOf(bytes);
    std::vector<TraceRecord> records;
    while (std::optional<TraceRecord> record = orThrow(file.next())) records.push_back(std::move(*record));
    return records;
}

std::vector<FramePtr> framesIn(const std::string& bytes)
{
    TraceReader reader = readerOf(bytes);
    std::vector<FramePtr> frames;
    while (FramePtr frame = orThrow(reader.next())) frames.push_back(std::move(frame));
    return frames;
}

RunCheck checkOf(const std::string& bytes)
{
    TraceReader reader = readerOf(bytes);
    return orThrow(checkTrace(reader));
}

std::string bytesOf(const std::filesystem::path& path)
{
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    return {std::istreambuf_iterator<char>(file), {}};
}

std::string inForm(const std::vector<TraceRecord>& records, TraceForm form)
{
    std::string bytes;
    for (const TraceRecord& record : records) bytes += writeRecord(record, form);
    return bytes;
}

std::string spelled(const std::vector<Finding>& findings)
{
    std::ostringstream text;
    for (const Finding& finding : findings) {
        text << (&finding == findings.data() ? "" : "; ") << nameOf(finding.kind);
        for (const std::string& id : finding.ids) text << ' ' << id;
        text << ' ' << finding.frame << '-' << finding.lastFrame;
    }
    return text.str();
}

std::size_t exerciseTrace(const std::string& bytes)
{
    std::size_t frames = 0;
    TraceReader reader = readerOf(bytes);
    const Result<RunCheck> check = checkTrace(reader, allFrames, [&](const FramePtr& frame) {
        if (frame->objects.size() > 1) explain(*frame, frame->objects.front().identity, frame->objects.back().identity);
        ++frames;
        return true;
    });
    if (!check) return frames;
    mistakesAmong(withLikelyCauses(*check));

    TraceReader again = readerOf(bytes);
    static_cast<void>(readMotion(again, allFrames, 10'000, [](double /*done*/) { return true; }));

    const std::vector<TraceRecord> records = recordsOf(bytes);
    for (const TraceForm form : {TraceForm::JsonLines, TraceForm::Binary}) {
        if (recordsOf(inForm(records, form)).size() != records.size()) throw std::logic_error("a copy lost records");
    }
    return frames;
}

}  // namespace broadscope::test
