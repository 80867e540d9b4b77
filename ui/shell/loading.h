#pragma once

#include "core/formats/load_level.h"

#include <QWidget>

namespace broadscope::ui {

/// Reads a level on another thread, behind a dialog that can cancel it if it takes a while. Nothing if cancelled.
std::optional<Result<LoadedLevel>> loadWithProgress(QWidget* parent, const QString& path, const LoadOptions& options);

}  // namespace broadscope::ui
