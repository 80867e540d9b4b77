#pragma once

#include "ui/panels/pools/pool_layout.h"
#include "ui/state/state_fwd.h"

#include <QWidget>

#include <vector>

namespace broadscope {
struct PoolSnapshot;
}

namespace broadscope::ui {

/// Shows every bullet pool, slot by slot.
class PoolPanel : public QWidget {
    Q_OBJECT

public:
    PoolPanel(Document& document, Selection& selection, Playback& playback);

    /// Returns the layout of each pool, in the order of the frame's pools.
    [[nodiscard]] std::vector<PoolLayout> layouts() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Hit {
        const PoolSnapshot* pool = nullptr;
        std::optional<std::size_t> slot;
    };

    [[nodiscard]] Hit hitAt(QPoint point) const;
    [[nodiscard]] QString tipFor(const Hit& hit) const;
    void paintSummary(QPainter& painter, const PoolSnapshot& pool, const PoolLayout& layout) const;
    void paintSlots(QPainter& painter, const PoolSnapshot& pool, const PoolLayout& layout, const QRect& exposed) const;
    void handleNewFrame();

    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
};

}  // namespace broadscope::ui
