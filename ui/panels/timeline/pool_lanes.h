#pragma once

#include "ui/panels/timeline/time_view.h"

#include <QCoreApplication>

namespace broadscope::ui {

/// Shows a lane for each slot of each pool, with a bar for every bullet that has used the slot.
class PoolLanes : public TimeView {
    Q_DECLARE_TR_FUNCTIONS(PoolLanes)

public:
    PoolLanes(Selection& selection, Playback& playback, Navigator& navigator, StatusMessages& messages);

    /// Returns the y coordinate of the middle of a slot's lane.
    [[nodiscard]] int heightOf(Key weapon, PoolSlot place) const;

protected:
    [[nodiscard]] int gutter() const override { return 64; }
    [[nodiscard]] int contentTop() const override { return markHeight + fontMetrics().height() + 4; }
    void paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme) override;
    [[nodiscard]] QString tipAt(QPoint point, const RunSummary& summary) const override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Band {
        Key weapon{};
        int top = 0;
        int pitch = 1;
        int lanes = 0;
    };

    [[nodiscard]] std::vector<Band> bands() const;
    [[nodiscard]] const RunSummary::Life* lifeAt(QPoint point, const RunSummary& summary) const;
    void paintKey(QPainter& painter, const Theme& theme) const;
    void paintLife(QPainter& painter, const RunSummary::Life& life, const Band& band, FrameNumber last,
                   const Theme& theme) const;

    Selection& m_selection;
};

}  // namespace broadscope::ui
