#include "core/analysis/mistakes.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <map>

namespace broadscope {
namespace {

void summarise(Mistake& mistake, std::span<const Finding> findings)
{
    std::ranges::stable_sort(mistake.members, {}, [&](std::size_t member) { return findings[member].frame; });
    Finding& summary = mistake.summary = findings[mistake.members.front()];
    std::map<std::string_view, Identity> all;
    std::map<std::string_view, Identity> listed;
    for (const std::size_t member : mistake.members) {
        const Finding& finding = findings[member];
        summary.lastFrame = std::max(summary.lastFrame, finding.lastFrame);
        for (std::size_t index = 0; index < finding.ids.size(); ++index) {
            all.emplace(finding.ids[index], finding.objects[index]);
            if (listed.size() < Mistake::mostIds) listed.emplace(finding.ids[index], finding.objects[index]);
        }
    }
    mistake.objects = all.size();
    summary.ids.clear();
    summary.objects.clear();
    for (const auto& [id, object] : listed) {
        summary.ids.emplace_back(id);
        summary.objects.push_back(object);
    }
}

}  // namespace

std::string Mistake::message() const
{
    if (members.size() == 1) return summary.message;
    return fmt::format("{} This happens {} times{}.", summary.message, grouped(members.size()),
                       objects > 0 ? ", to " + counted(objects, "object") + " in all" : "");
}

std::vector<Mistake> mistakesAmong(std::span<const Finding> findings)
{
    std::vector<Mistake> mistakes;
    std::map<std::tuple<decltype(findings.front().rank()), std::string_view, std::vector<std::string>>, std::size_t>
        places;
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const Finding& finding = findings[index];
        const auto [entry, isNew] = places.try_emplace(
            {finding.rank(), finding.cause ? finding.cause->name : std::string_view(), finding.types}, mistakes.size());
        if (isNew) mistakes.emplace_back();
        mistakes[entry->second].members.push_back(index);
    }
    for (Mistake& mistake : mistakes) summarise(mistake, findings);
    std::ranges::stable_sort(mistakes, {}, [](const Mistake& mistake) {
        const Finding& summary = mistake.summary;
        return std::tuple(summary.isHarmless(), summary.severity(), summary.graze, findingInfo(summary.kind).isMinor,
                          summary.frame, summary.kind);
    });
    return mistakes;
}

}  // namespace broadscope
