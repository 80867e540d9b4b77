#pragma once

#include "core/base/text.h"
#include "core/capture/trace.h"

#include <fmt/format.h>

/// The limits and checks that both forms of a trace share.
namespace broadscope {

constexpr std::int32_t furthestNodeIndex = 100'000'000;

/// The type name of an object for which the game gives none.
constexpr std::string_view untypedName = "object";

/// Returns an error message if this version of the trace format cannot be read.
inline std::optional<std::string> versionError(std::uint64_t version)
{
    if (version >= 1 && version <= traceFormatVersion) return std::nullopt;
    return fmt::format("is {}{}; this one reads up to version {}", version,
                       version > 0 ? ", from a newer Broadscope" : "", traceFormatVersion);
}

/// Returns an error message if a header value is out of range. Each comparison is written so that NaN fails it.
inline std::optional<std::string> headerError(const TraceHeader& header)
{
    const double scale = header.rules.pixelsPerUnit;
    if (!(scale >= 1e-6 && scale <= 1e6)) return "pixelsPerUnit must be from 0.000001 to 1,000,000";
    const auto fits = [scale](double length, double least) {
        return length * scale >= least && length * scale <= limits::coordinate;
    };
    if (header.rules.nodeSize && !fits(*header.rules.nodeSize, limits::smallestNode))
        return "nodeSize must be from 1 to 10,000,000 pixels; if the game's units are large, give pixelsPerUnit";
    const Box world = header.world ? header.world->bounds : Box{};
    if (header.world &&
        !(fits(world.width, 1) && fits(world.height, 1) && fits(std::abs(world.x), 0) && fits(std::abs(world.y), 0)))
        return "the world must be at least 1 pixel wide and high, and within 10,000,000 of the origin";
    if (header.types.size() > limits::types) return "there are more types than the limit of " + grouped(limits::types);
    if (header.engine) return errorIn(*header.engine);
    if (header.rules.pairsAre == PairsAre::Begins) return R"("pairsAre": "begins" needs "version": 2)";
    return std::nullopt;
}

}  // namespace broadscope
