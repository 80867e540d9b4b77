#pragma once

#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QPainter>
#include <QWidget>

namespace broadscope::ui {

/// Paints a note that says what an empty panel would show. Call it from a paint event.
inline void paintEmptyNote(QWidget& surface, const QString& text)
{
    QPainter painter(&surface);
    painter.setPen(Theme::of(QGuiApplication::palette()).muted);
    painter.drawText(surface.rect().adjusted(8, 6, -8, -6), Qt::AlignTop | Qt::TextWordWrap, text);
}

}  // namespace broadscope::ui
