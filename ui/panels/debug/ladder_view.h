#pragma once

#include "core/analysis/explainer.h"

#include <QWidget>

namespace broadscope::ui {

struct Theme;

/// Draws the tests that a pair goes through, one to a line, and marks the one that stopped it.
class LadderView : public QWidget {
public:
    LadderView();

    void display(const Explanation& explanation);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int pitch() const;
    void paintText(QPainter& painter, const QRect& area, const Explanation::Rung& rung, const Theme& theme) const;

    Explanation m_explanation;
};

}  // namespace broadscope::ui
