#pragma once

#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QPainter>
#include <QWidget>

namespace broadscope::ui {

/// An empty panel says what would fill it. Call it while painting.
inline void paintEmptyNote(QWidget& surface, const QString& text)
{
    QPainter painter(&surface);
    painter.setPen(Theme::of(QGuiApplication::palette()).muted);
    painter.drawText(surface.rect().adjusted(8, 6, -8, -6), Qt::AlignTop | Qt::TextWordWrap, text);
}

}  // namespace broadscope::ui
