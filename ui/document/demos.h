#pragma once

#include "core/level/level.h"

#include <QString>

namespace broadscope::ui {

struct Demo {
    QString name;  ///< As `bundledLevel` takes it.
    QString title;
    QString hint;
};

/// The first is the one that the window starts on.
std::vector<Demo> demos();

/// A small level that shows a fault.
Demo exampleOf(FaultKind fault);

/// A level built into the program, by its path below resources/levels and without the ending. "swarm" is generated.
Level bundledLevel(const QString& name);

}  // namespace broadscope::ui
