#pragma once

#include <QString>

class QTextBrowser;

namespace broadscope::ui {

/// Shows a built-in page of the manual. `name` is its path under docs, without the extension.
void showManualPage(QTextBrowser& view, const QString& name);

}  // namespace broadscope::ui
