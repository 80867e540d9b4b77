#include "core/grading/protocol.h"

#include "core/base/text.h"
#include "core/formats/input_error.h"
#include "core/formats/json/field.h"
#include "core/formats/json/json_text.h"

#include <fmt/format.h>

#include <numeric>

namespace broadscope {

std::string questionLine(int frame, const Box& world, std::span<const Box> boxes)
{
    // As doubles, the numbers are printed in full.
    const auto numbersOf = [](const Box& box) {
        return fmt::format("{}, {}, {}, {}", double{box.x}, double{box.y}, double{box.width}, double{box.height});
    };
    std::string line = fmt::format(R"({{"frame": {}, "world": [{}], "objects": [)", frame, numbersOf(world));
    for (std::size_t index = 0; index < boxes.size(); ++index)
        line += fmt::format("{}[{}, {}]", index > 0 ? ", " : "", index + 1, numbersOf(boxes[index]));
    return line + "]}\n";
}

Result<Answer> parseAnswer(std::string_view line, std::size_t objects)
{
    JsonDocument document;
    if (!document.tryParse(line) || !document.root().isObject() || !document.root().find("candidates")) {
        constexpr std::size_t mostQuoted = 80;
        return Diagnostic{.cause =
                              "it printed " + inQuotes(line.substr(0, mostQuoted)) +
                              R"(, which is not an answer such as {"candidates": [[1, 2]]}. Print anything else to )"
                              "standard error"};
    }
    try {
        Answer answer;
        const auto idIn = [objects](const Field& id) {
            return static_cast<std::uint32_t>(id.integer(1, static_cast<std::int64_t>(objects)));
        };
        document.root()["candidates"].forEachItem([&](const Field& pair) {
            pair.requireItems(2, 2, "[id, id]");
            const std::uint32_t one = idIn(pair.item(0));
            const std::uint32_t other = idIn(pair.item(1));
            if (one != other) answer.candidates.emplace_back(std::min(one, other), std::max(one, other));
        });
        std::ranges::sort(answer.candidates);
        answer.candidates.erase(std::unique(answer.candidates.begin(), answer.candidates.end()),
                                answer.candidates.end());
        if (const auto drawing = document.root().find("draw"); drawing && drawing->itemCount() > 0)
            answer.drawing = drawing->json();
        return answer;
    } catch (const InputError& error) {
        return Diagnostic{.cause = "its answer has a mistake at " + error.diagnostic().text()};
    }
}

std::vector<IdPair> truePairsOf(std::span<const Box> boxes, std::size_t most)
{
    std::vector<std::uint32_t> byLeft(boxes.size());
    std::iota(byLeft.begin(), byLeft.end(), 0);
    std::ranges::sort(byLeft, {}, [&](std::uint32_t index) { return boxes[index].x; });
    std::vector<Box> sorted;
    sorted.reserve(boxes.size());
    for (const std::uint32_t index : byLeft) sorted.push_back(boxes[index]);
    std::vector<IdPair> pairs;
    for (std::size_t one = 0; one < sorted.size() && pairs.size() < most; ++one) {
        for (std::size_t other = one + 1; other < sorted.size() && sorted[other].x < sorted[one].right(); ++other) {
            if (overlaps(sorted[one], sorted[other]))
                pairs.emplace_back(std::min(byLeft[one], byLeft[other]) + 1, std::max(byLeft[one], byLeft[other]) + 1);
        }
    }
    std::ranges::sort(pairs);
    return pairs;
}

std::string answersTraceHeader(const std::string& title, const Box& world)
{
    json::Record header;
    header.add("format", "broadscope-trace").add("version", 2).add("game", title).add("pairsAre", "candidates");
    return header.add("world", json::Record().add("bounds", world).line()).line().text + '\n';
}

std::string answersTraceFrame(int frame, std::span<const Box> boxes, const Answer& answer)
{
    std::vector<json::Text> objects;
    objects.reserve(boxes.size());
    // A program is asked only about each frame's boxes, so it answers for no path between them.
    for (const Box& box : boxes)
        objects.push_back(
            json::Record().add("id", objects.size() + 1).add("type", "box").add("box", box).add("jumped", true).line());
    std::vector<json::Text> pairs;
    pairs.reserve(answer.candidates.size());
    for (const auto& [one, other] : answer.candidates) pairs.push_back(json::list({json::of(one), json::of(other)}));
    json::Record record;
    record.add("frame", frame)
        .add("objects", json::list(objects))
        .add("pairs", json::list(pairs))
        .add("candidates", json::list(pairs));
    if (!answer.drawing.empty()) record.add("draw", json::Text{answer.drawing});
    return record.line().text + '\n';
}

}  // namespace broadscope
