#pragma once

#include "core/base/diagnostic.h"
#include "ui/canvas/painting.h"

namespace broadscope::ui {

/// A frame as the canvas would show it, for a file.
struct Picture {
    const Frame& frame;
    Camera camera;
    const Theme& theme;
    std::span<const Overlay> overlays;
    Focus focus;
    double scale = 1;  ///< Of a bitmap.

    void paintOn(QPaintDevice& device) const;

    /// Returns a null image if it is too large to make.
    [[nodiscard]] QImage image() const;

    /// Saves the picture as SVG if the name ends that way, and otherwise as PNG.
    [[nodiscard]] std::optional<Diagnostic> save(const QString& path) const;
};

}  // namespace broadscope::ui
