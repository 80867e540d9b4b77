#pragma once

#include "core/experiments/tune.h"

#include <QWidget>

namespace broadscope::ui {

/// Plots the grid's cost against its node size on log scales, with a horizontal line for each other strategy.
class CostPlot : public QWidget {
    Q_OBJECT

public:
    enum class Cost : std::uint8_t { Time, Tests };

    CostPlot();

    void setTuning(std::shared_ptr<const Tuning> tuning);
    void setCost(Cost cost);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Scales;

    [[nodiscard]] double costOf(const Trial& trial) const;
    void paintAxes(QPainter& painter, const Scales& scales, const std::vector<const Trial*>& grids) const;
    void paintOtherStrategies(QPainter& painter, const Scales& scales) const;
    void paintGrids(QPainter& painter, const Scales& scales, const std::vector<const Trial*>& grids) const;

    std::shared_ptr<const Tuning> m_tuning;
    Cost m_cost = Cost::Time;
};

}  // namespace broadscope::ui
