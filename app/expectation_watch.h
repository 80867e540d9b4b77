#pragma once

#include "app/input_frames.h"
#include "core/base/text.h"
#include "core/frame/engine_state.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace broadscope::app {

/// Notes which expected pairs were ever there to be checked, so that a misspelt name does not pass in silence.
class ExpectationWatch {
public:
    explicit ExpectationWatch(Expectations expected) : m_expected(std::move(expected)) {}

    void add(const Frame& frame)
    {
        if (frame.engine && std::exchange(m_header, frame.engine->rules) != frame.engine->rules)
            m_expected.insert(m_expected.end(), m_header->expect.begin(), m_header->expect.end());
        for (const NamePair& pair : m_expected) {
            if (m_checked.contains(pair)) continue;
            for (const std::string& word : {pair.first, pair.second}) {
                std::set<TypeId>& types = m_types[word];
                for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
                    if (frame.objects[slot].exists && answersTo(frame, slot, word))
                        types.insert(frame.objects[slot].type);
                }
            }
            for (const TypeId one : m_types[pair.first]) {
                if (std::ranges::any_of(m_types[pair.second], [&](TypeId other) {
                        return frame.matrix.interacts({one, other});
                    }))
                    m_checked.insert(pair);
            }
        }
    }

    void warn(const std::string& file)
    {
        for (const NamePair& pair : std::set(m_expected.begin(), m_expected.end())) {
            if (m_checked.contains(pair)) continue;
            const std::string& word = m_types[pair.first].empty() ? pair.first : pair.second;
            const std::string why = m_types[word].empty() ? "no object has the type, id or name " + inQuotes(word)
                                                          : "the interactions leave their types out";
            printWarnings({{file,
                            {},
                            fmt::format("the expected pair of {} and {} was not checked, because {}",
                                        inQuotes(pair.first), inQuotes(pair.second), why)}});
        }
    }

private:
    Expectations m_expected;
    std::shared_ptr<const EngineRules> m_header;
    std::map<std::string, std::set<TypeId>> m_types;
    std::set<NamePair> m_checked;
};

}  // namespace broadscope::app
