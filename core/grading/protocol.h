#pragma once

#include "core/base/result.h"
#include "core/geometry/box.h"

#include <limits>
#include <span>
#include <string>
#include <vector>

/// The lines that go to a student's program and come back from it.
namespace broadscope {

/// Two ids, the lower first.
using IdPair = std::pair<std::uint32_t, std::uint32_t>;

struct Answer {
    std::vector<IdPair> candidates;  ///< Sorted, with none twice.
    std::string drawing;             ///< The program's own marks as a JSON list, or nothing.
};

/// Returns one line, with its newline.
std::string questionLine(int frame, const Box& world, std::span<const Box> boxes);

/// Reads an answer about this many objects. An error has only a cause.
Result<Answer> parseAnswer(std::string_view line, std::size_t objects);

/// Returns the pairs that overlap, sorted. It stops once it has `most` of them.
std::vector<IdPair> truePairsOf(std::span<const Box> boxes, std::size_t most = std::numeric_limits<std::size_t>::max());

/// Returns the first line of a trace that replays a program's answers.
std::string answersTraceHeader(const std::string& title, const Box& world);
std::string answersTraceFrame(int frame, std::span<const Box> boxes, const Answer& answer);

}  // namespace broadscope
