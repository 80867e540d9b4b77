#include "core/capture/keep_frames.h"

#include <utility>

namespace broadscope {

void KeepFrameWriter::write(FrameNumber number, Objects&& objects, EngineRecord& record)
{
    record.keep = std::exchange(m_last, number) == number - 1;
    std::unordered_map<std::string, GameObject> before = std::exchange(m_before, {});
    if (!record.keep) before.clear();
    for (auto& [id, object] : objects) {
        const auto was = before.extract(id);
        ObjectRecord change = changeBetween(id, was ? was.mapped() : GameObject(), object);
        if (change.given.any()) record.objects.push_back(std::move(change));
        m_before.emplace(std::move(id), std::move(object));
    }
    for (const auto& entry : before) record.gone.push_back(entry.first);
    std::ranges::sort(record.gone);
}

}  // namespace broadscope
