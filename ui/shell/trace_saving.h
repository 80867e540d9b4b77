#pragma once

#include "ui/shell/files.h"

namespace broadscope::ui {

/// Asks where, and saves the open trace, or the sandbox's run so far, as a trace. Returns whether it did.
bool saveAsTrace(Session& session, const Files& files, QWidget& window);

}  // namespace broadscope::ui
