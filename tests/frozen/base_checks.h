// Frozen: never edit this file. See README.md.
#pragma once

#include "check.h"

#include <array>
#include <string>
#include <vector>

namespace frozen {

enum class Suit : std::uint8_t { Clubs, Hearts };

constexpr auto namesOf(Suit /*tag*/)
{
    return nameList("clubs", "hearts");
}

static_assert(nameOf(Suit::Hearts) == "hearts" && fromName<Suit>("clubs") == Suit::Clubs && !fromName<Suit>("x"));
static_assert(broadscope::namesOf(Strategy{})[0] == "grid" && nameOf(Strategy::Box2dTree) == "box2d-tree");
static_assert(fromName<Strategy>("brute") == Strategy::Brute && fromName<Strategy>("sweep") == Strategy::Sweep);
static_assert(fromName<Strategy>("packed") == Strategy::Packed && fromName<PclRung>("no-copy") == PclRung::NoCopy);
static_assert(nameOf(Edges::Wrap) == "wrap" && nameOf(WhenFull::Oldest) == "oldest");
static_assert(nameOf(PatternKind::Spiral) == "spiral" && nameOf(Retirement::Offscreen) == "off screen");
static_assert(limits::objects >= 2'000'000 && limits::types >= 256 && limits::coordinate >= 1e7F);
static_assert(limits::smallestNode <= 1 && limits::threads >= 64 && limits::nesting >= 128 && limits::fileBytes > 0);
static_assert(stepsPerSecond == 60 && FrameNumber{-1} < 0 && Frames{1} == 1);
static_assert(bitIf(true, 3) == 8 && bitsAtOnce == 64);
static_assert(Random(0).next() == 0xe220a8397b1dcdafU && Random::seededBy("a").below(10) < 10 && Random().chance(1));

inline void checkText()
{
    CHECK(toText(0.1F) == "0.1" && roughly(1.26F) == "1.3" && grouped(2'000'000) == "2,000,000");
    CHECK(inHex(255) == "0xff" && counted(1, "box") == "1 box" && counted(1200, "rock") == "1,200 rocks");
    CHECK(inQuotes("a\n") == "\"a?\"" && listInQuotes(std::vector<std::string>{"a", "b"}) == "\"a\", \"b\"");
    CHECK(lowerCase("AbC") == "abc" && replaced("a-b-c", "-", "+") == "a+b+c");
    CHECK(isUtf8("\xc3\xa9") && !isUtf8("\xc3"));
    CHECK(suggestion("gird", nameList("grid", "sweep")) == "; did you mean \"grid\"?");

    const Result<int> value = 4;
    const Result<std::string> error = Diagnostic{"file", "place", "cause"};
    CHECK(value && *value == 4 && !error && error.error().text() == "file: place: cause");
    CHECK(Diagnostic{.file = "f", .place = "", .cause = "c"}.text() == "f: c");
}

inline void checkContainers()
{
    ListPool<int> lists;
    lists.reserve(2, 8);
    lists.addList();
    lists.addList();
    lists.append(1, std::array{4, 5, 6});
    lists.fetchAhead(1, 0);
    lists.remove(1, 4);
    CHECK(lists[0].empty() && lists[1].size() == 2 && lists[1][0] + lists[1][1] == 11);
    lists.clear(1);
    CHECK(lists[1].empty());

    LargeVector<std::size_t> places;
    forEachBit(Bits{0b1010}, [&](std::size_t place) { places.push_back(place); });
    prefetch(places.data(), 1);
    CHECK(places == LargeVector<std::size_t>{1, 3});

    const Progress progress = [](double done) { return done < 1; };
    CHECK(progress(0.5) && !progress(1));
}

inline void checkCrew()
{
    Crew crew(3);
    std::array<std::size_t, 3> shares{};
    crew.rouse();
    crew.run(3, [&](std::size_t hand) { shares[hand] = hand + 1; });
    CHECK(crew.size() == 3 && shares == std::array<std::size_t, 3>{1, 2, 3});
}

}  // namespace frozen
