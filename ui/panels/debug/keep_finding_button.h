#pragma once

#include "core/analysis/finding.h"
#include "ui/playback/playback.h"
#include "ui/state/debug_requests.h"
#include "ui/theme/wording.h"

#include <QPushButton>

namespace broadscope::ui {

/// Saves the least that still shows a finding: a smaller level, or a cut of a trace.
class KeepFindingButton : public QPushButton {
public:
    KeepFindingButton(const Playback& playback, DebugRequests& requests) : m_playback(playback)
    {
        hide();
        connect(this, &QPushButton::clicked, this,
                [this, &requests] { Q_EMIT requests.shrinkRequested(Finding(m_finding.value())); });
    }

    /// The button is hidden while there is no finding that is worth saving.
    void offer(std::optional<Finding> finding)
    {
        const bool isLevel = m_playback.source().can.edit;
        m_finding = std::move(finding);
        setText(isLevel ? QObject::tr("Shrink to a test…") : QObject::tr("Save this bug…"));
        setToolTip(plainTip(
            isLevel ? QObject::tr("Finds and saves the smallest level that still has this kind of finding.")
                    : QObject::tr("Saves a trace of only the objects and frames that show this finding, for a bug "
                                  "report.")));
        setVisible(m_finding && !m_finding->isHarmless());
    }

private:
    const Playback& m_playback;
    std::optional<Finding> m_finding;
};

}  // namespace broadscope::ui
