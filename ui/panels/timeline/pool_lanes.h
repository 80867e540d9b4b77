#pragma once

#include "ui/panels/timeline/time_view.h"

namespace broadscope::ui {

/// A lane for each slot of each pool, with every bullet that has lived in it. Put it in a scroll area.
class PoolLanes : public TimeView {
public:
    explicit PoolLanes(Session& session);

    /// The middle of a slot's lane.
    [[nodiscard]] int heightOf(Key weapon, PoolSlot place) const;

protected:
    [[nodiscard]] int gutter() const override { return 64; }
    [[nodiscard]] int contentTop() const override { return markHeight + fontMetrics().height() + 4; }
    void paintContent(QPainter& painter, const Chronicle& chronicle, const Theme& theme) override;
    [[nodiscard]] QString tipAt(QPoint point, const Chronicle& chronicle) const override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Band {
        Key weapon{};
        int top = 0;
        int pitch = 1;
        int lanes = 0;
    };

    [[nodiscard]] std::vector<Band> bands() const;
    [[nodiscard]] const Chronicle::Life* lifeAt(QPoint point, const Chronicle& chronicle) const;
    void paintKey(QPainter& painter, const Theme& theme) const;
    void paintLife(QPainter& painter, const Chronicle::Life& life, const Band& band, FrameNumber last,
                   const Theme& theme) const;
};

}  // namespace broadscope::ui
