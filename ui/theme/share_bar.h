#pragma once

#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QPainter>
#include <QWidget>

namespace broadscope::ui {

/// Draws one bar of a bar chart.
class ShareBar : public QWidget {
public:
    ShareBar()
    {
        setMinimumWidth(24);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    }

    /// Sets the bar's length, from 0 to 1.
    void setShare(double share)
    {
        m_share = share;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::of(QGuiApplication::palette());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(blended(theme.panel, theme.accent, 0.6));
        painter.drawRoundedRect(QRectF(0, height() / 2.0 - 5.5, width() * m_share, 11), 2, 2);
    }

private:
    double m_share = 0;
};

}  // namespace broadscope::ui
