#pragma once

#include "tests/bench/peers/course.h"

#include <functional>

namespace broadscope::bench {

using SlotPairs = std::vector<std::pair<Slot, Slot>>;

/// One broad phase with one choice of settings, on one course.
class Contender {
public:
    virtual ~Contender() = default;

    /// Off the clock: puts this frame's boxes in the game's own memory, for a contender that reads them there.
    virtual void takeBoxes() {}

    /// On the clock: updates the structure, and lists the pairs that overlap and interact.
    virtual void findPairs() = 0;

    /// On a clock of its own: begin and end events.
    virtual void trackContacts() {}

    [[nodiscard]] virtual SlotPairs pairs() const = 0;

    /// Frees the strategy's own memory, and says how much that was. The contender is then of no more use.
    virtual std::optional<std::size_t> giveUpMemory() { return std::nullopt; }
};

struct Setting {
    std::string description;
    std::function<std::unique_ptr<Contender>(const Course&)> make;
};

/// A contender and the settings that it may do best with.
struct Entrant {
    std::string name;
    bool peer = false;
    std::uint32_t threads = 1;
    std::size_t mostObjects = 0;  ///< With more it would take minutes.
    std::vector<Setting> settings;
    bool keepsFatBoxes = false;  ///< They all start fresh, so a short trial would flatter the fattest.
};

std::vector<Entrant> ourEntrants();
/// With `hasCrowd` they also try leaving the crowd out of their index, for it only to ask.
Entrant box2dEntrant(bool hasCrowd);
/// It is there only in a build with `BROADSCOPE_BOX2D3` set.
Entrant box2d3Entrant(bool hasCrowd);
std::vector<Entrant> chipmunkEntrants(bool hasCrowd);

}  // namespace broadscope::bench
