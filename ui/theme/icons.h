#pragma once

#include <QIcon>

namespace broadscope::ui {

enum class Ink : std::uint8_t { Text, Accent, Faint };

/// Returns an icon from resources/icons. It is rendered at each size, in the colours of the current theme.
QIcon icon(const QString& name, Ink ink = Ink::Text);

/// Returns an icon that is a rounded square of one colour.
QIcon swatch(const QColor& colour);

}  // namespace broadscope::ui
