#pragma once

#include "core/capture/engine_records.h"
#include "core/formats/json/json_text.h"
#include "core/formats/native/record.h"

/// The keys that version 2 adds to the JSON Lines form.
namespace broadscope::jsonl {

/// Warns once of each key that a trace's reader does not know.
class SkippedKeys {
public:
    SkippedKeys() = default;
    SkippedKeys(const SkippedKeys&) = delete;
    SkippedKeys& operator=(const SkippedKeys&) = delete;

    /// `newer` are the keys that only version 2 has here.
    void add(std::string_view key, const Field& value, std::span<const std::string_view> known,
             std::span<const std::string_view> newer = {});

    std::vector<Diagnostic> warnings;
    UnknownKeys inShapes{warnings};

private:
    std::set<std::string, std::less<>> m_seen;
};

constexpr auto engineFrameKeys = nameList("keep", "gone", "dt", "candidates", "contacts", "events", "queries", "draw");

// These read one member of a header or of a frame, and return false if its key is not one of theirs.
bool readEngineKey(std::string_view key, const Field& value, EngineRules& rules, SkippedKeys& skipped);
bool readEngineKey(std::string_view key, const Field& value, EngineRecord& frame, SkippedKeys& skipped);

void addEngineKeys(json::Record& header, const EngineRules& rules);
void addEngineKeys(json::Record& line, const EngineRecord& frame);

/// Returns a number as JSON. NaN and infinity become null, so that the audit still sees the game's bad value.
json::Text numberText(float number);

template <typename Item, typename Write>
json::Text listText(const std::vector<Item>& items, Write write)
{
    std::vector<json::Text> texts;
    texts.reserve(items.size());
    for (const Item& item : items) texts.push_back(write(item));
    return json::list(texts);
}

}  // namespace broadscope::jsonl
