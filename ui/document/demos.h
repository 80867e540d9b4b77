#pragma once

#include "core/level/level.h"

#include <QString>

namespace broadscope::ui {

struct Demo {
    QString name;  ///< The name to pass to `bundledLevel`.
    QString title;
    QString hint;
};

/// Returns the demo levels. The window starts with the first.
std::vector<Demo> demos();

/// Returns a small level that demonstrates a fault.
Demo exampleOf(FaultKind fault);

/// Returns a built-in level. `name` is its path under resources/levels, without the extension. "swarm" is generated.
Level bundledLevel(const QString& name);

}  // namespace broadscope::ui
