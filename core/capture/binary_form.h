#pragma once

#include "core/capture/trace.h"

/// The binary form of a trace. `client/broadscope_capture.h` also writes it, and has its own copy of these numbers.
namespace broadscope::binary {

constexpr std::string_view magic = "\211BSTRACE";

/// The size of the head that starts each record and field: one byte for the kind, and four for the length of the rest.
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
    Engine = 23,

    TypeNames = 32,
    Objects = 33,
    Pairs = 34,
    Ignored = 35,
    Dirty = 36,
    Pcls = 37,
    Pools = 38,
    Notes = 39,
    Timings = 40,
    Keep = 41,
    Gone = 42,
    StepLength = 43,
    KeyedObjects = 44,
    CandidatePairs = 45,
    Contacts = 46,
    Events = 47,
    Queries = 48,
    Marks = 49,
};

enum RuleBit : std::uint8_t {
    Candidates = 1,
    YUp = 2,
    SharedEdges = 4,
    BothDirections = 8,
    BothMasks = 16,
    Begins = 32
};
enum TypeBit : std::uint8_t { Swept = 1, Coloured = 2 };
enum ObjectBit : std::uint8_t { Jumped = 1, Rounded = 2, HasFrom = 4, HasFilter = 8 };

/// Added to a key's code, this clears the key, and no value follows.
constexpr unsigned clearedKey = 128;
/// The code of a chain that is a loop. The other kinds of piece are numbered as `ShapePart::Kind` is.
constexpr unsigned loopCode = 5;

/// Returns the length of the content that follows a head.
std::size_t lengthIn(std::string_view head);

/// Reads a header record, given without its head. Throws an `InputError` that has a cause, but no file or place.
TraceHeader readHeader(std::string_view bytes);
/// Reads a frame record, given without its head. Throws an `InputError` that has a cause, but no file or place.
TraceFrame readFrame(std::string_view bytes, int version);

/// Returns the magic bytes followed by the header record.
std::string write(const TraceHeader& header);
std::string write(const TraceFrame& frame);

}  // namespace broadscope::binary
