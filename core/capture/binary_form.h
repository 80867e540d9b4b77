#pragma once

#include "core/capture/trace.h"

/// The compact form of a trace. `client/broadscope_capture.h` writes it too, and knows these numbers.
namespace broadscope::binary {

constexpr std::string_view magic = "\211BSTRACE";

/// A record, and each field in one, begins with a byte for its kind and four for the length of the rest.
constexpr std::size_t headSize = 5;

enum class Kind : std::uint8_t {
    Header = 1,
    Frame = 2,

    Game = 16,
    Rules = 17,
    PixelsPerUnit = 18,
    NodeSize = 19,
    World = 20,
    TypeDefs = 21,
    Interactions = 22,

    TypeNames = 32,
    Objects = 33,
    Pairs = 34,
    Ignored = 35,
    Dirty = 36,
    Pcls = 37,
    Pools = 38,
    Notes = 39,
    Timings = 40,
};

enum RuleBit : std::uint8_t { Candidates = 1, YUp = 2, SharedEdges = 4, BothDirections = 8, BothMasks = 16 };
enum TypeBit : std::uint8_t { Swept = 1, Coloured = 2 };
enum ObjectBit : std::uint8_t { Jumped = 1, Rounded = 2, HasFrom = 4, HasFilter = 8 };

/// Of what follows a head.
std::size_t lengthIn(std::string_view head);

/// Each takes a record without its head, and throws an `InputError` that has only a cause.
TraceHeader readHeader(std::string_view bytes);
TraceFrame readFrame(std::string_view bytes);

/// With the magic before it.
std::string write(const TraceHeader& header);
std::string write(const TraceFrame& frame);

}  // namespace broadscope::binary
