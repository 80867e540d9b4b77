#pragma once

#include "core/analysis/walk.h"
#include "core/frame/frame_fwd.h"
#include "ui/state/state_fwd.h"

#include <QAbstractListModel>
#include <QLabel>
#include <QListView>

namespace broadscope::ui {

class Dock;

/// Lists the steps inside one frame. There may be many thousands, so each row's text is made only when it is shown.
class WalkModel : public QAbstractListModel {
public:
    /// Lists the steps of `frame`. Null empties the list.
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

/// Steps through the inside of the paused frame: its phases, each query, and each pair test.
class WalkPanel : public QWidget {
    Q_OBJECT

public:
    WalkPanel(Dock& dock, Playback& playback, Highlight& highlight, DebugRequests& requests);

    /// Pauses, and goes to the next step if `way` is 1, or to the previous step if it is -1.
    void walk(int way);

private:
    void handleNewFrame();
    void handleRowChange(const QModelIndex& current);

    Playback& m_playback;
    Highlight& m_highlight;
    WalkModel m_model;
    QListView* m_list;
    QLabel* m_note;
};

}  // namespace broadscope::ui
