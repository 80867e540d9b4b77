#pragma once

#include "core/level/level.h"
#include "ui/state/state_fwd.h"

#include <QWidget>

namespace broadscope::ui {

/// "player × coin"
QString cellName(const Setup& setup, TypePair cell);

/// What the cell's pairs do, in words.
QString reactionName(const Level& level, TypePair cell);

/// Opens a menu of what the cell's pairs can do. Choosing one switches the cell on.
void chooseReaction(Document& document, TypePair cell, QWidget* parent, QPoint where);

}  // namespace broadscope::ui
