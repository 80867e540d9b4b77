#pragma once

#include "core/analysis/finding.h"
#include "core/level/level.h"

#include <QObject>

namespace broadscope::ui {

/// Lets a panel ask for a debugging command that another part of the window carries out.
class DebugRequests : public QObject {
    Q_OBJECT

Q_SIGNALS:
    /// Asks to go one step further inside the current frame.
    void walkRequested();

    /// Asks to save the smallest level, or the smallest cut of a trace, that still has this finding.
    void shrinkRequested(const broadscope::Finding& finding);

    /// Asks to open the example level for a fault.
    void exampleRequested(broadscope::FaultKind fault);
};

}  // namespace broadscope::ui
