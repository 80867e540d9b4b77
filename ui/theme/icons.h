#pragma once

#include <QIcon>

namespace broadscope::ui {

enum class Ink : std::uint8_t { Text, Accent, Faint };

/// A line drawing from resources/icons. It is drawn afresh at each size, in the colours of the theme of the moment.
QIcon icon(const QString& name, Ink ink = Ink::Text);

/// A rounded square of one colour.
QIcon swatch(const QColor& colour);

}  // namespace broadscope::ui
