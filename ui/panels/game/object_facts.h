#pragma once

#include "core/frame/body_words.h"
#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"

#include <QString>

#include <vector>

namespace broadscope::ui {

struct ObjectFact {
    QString key;
    QString value;
};

/// Returns all that a captured game said of one object on a frame, in the game's own units.
std::vector<ObjectFact> factsOfObject(const Frame& frame, Slot slot);

/// Returns the one word that best says what kind of thing an object is now, such as "sensor" or "asleep".
QString stateOfObject(const Frame& frame, Slot slot);

/// Returns the pairs of kinds that an engine never tests: "static with static, static with kinematic".
QString neverText(NeverList never);

}  // namespace broadscope::ui
