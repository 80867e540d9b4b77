#pragma once

#include "ui/state/state_fwd.h"
#include "ui/widgets/banners.h"

#include <QMenu>

namespace broadscope::ui {

/// Shows the pairs that the user expects to collide, with the command that checks the same, and lets them be removed.
class ExpectedPairs : public QObject {
    Q_OBJECT

public:
    ExpectedPairs(const Document& document, Playback& playback, StatusMessages& messages, Banners& banners);

    void addControls(QMenu& menu);

private:
    void showBanner();
    void showDialog();
    void copyCommand();
    [[nodiscard]] QString command() const;

    const Document& m_document;
    Playback& m_playback;
    StatusMessages& m_messages;
    Banners& m_banners;
};

}  // namespace broadscope::ui
