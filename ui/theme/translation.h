#pragma once

#include <QString>

namespace broadscope::ui {

/// Installs Qt's own texts and Broadscope's in the user's language, where there are such files.
void installTranslations();

/// Returns true if a text is this English one, or has been handed out as its translation.
bool isWordingOf(const QString& text, const QString& english);

}  // namespace broadscope::ui
