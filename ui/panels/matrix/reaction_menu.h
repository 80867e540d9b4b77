#pragma once

#include "core/level/level.h"
#include "ui/state/state_fwd.h"

#include <QWidget>

namespace broadscope::ui {

/// Returns a cell's name, such as "player × coin".
QString cellName(const Setup& setup, TypePair cell);

/// Returns a short description of what happens to the cell's pairs.
QString reactionName(const Level& level, TypePair cell);

/// Opens a menu of the reactions that a cell can have. Choosing one also switches the cell on.
void chooseReaction(Document& document, TypePair cell, QWidget* parent, QPoint where);

}  // namespace broadscope::ui
