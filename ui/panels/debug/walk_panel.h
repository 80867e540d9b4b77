#pragma once

#include "core/analysis/walk.h"
#include "core/frame/frame_fwd.h"
#include "ui/state/state_fwd.h"

#include <QAbstractListModel>
#include <QLabel>
#include <QListView>

namespace broadscope::ui {

class Dock;

/// The stops of one frame. It words them only when they are shown, since there may be many thousands.
class WalkModel : public QAbstractListModel {
public:
    /// Null for none.
    void setFrame(FramePtr frame);

    [[nodiscard]] const FramePtr& frame() const { return m_frame; }
    [[nodiscard]] const std::vector<WalkStop>& stops() const { return m_stops; }
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_stops.size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    FramePtr m_frame;
    std::vector<WalkStop> m_stops;
};

/// Walks through the paused frame: its phases, each query, and each test.
class WalkPanel : public QWidget {
    Q_OBJECT

public:
    WalkPanel(Dock& dock, Playback& playback, Highlight& highlight, DebugRequests& requests);

    /// Pauses, and goes to the next stop or with -1 the one before.
    void walk(int way);

private:
    void takeFrame();
    void takeRow(const QModelIndex& current);

    Playback& m_playback;
    Highlight& m_highlight;
    WalkModel m_model;
    QListView* m_list;
    QLabel* m_note;
};

}  // namespace broadscope::ui
