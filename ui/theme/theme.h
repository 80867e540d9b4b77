#pragma once

#include "core/level/type_def.h"

#include <QColor>
#include <QPalette>

namespace broadscope::ui {

/// Names the window's colours by meaning. Each colour has one meaning, and nothing is shown by colour alone.
struct Theme {
    bool dark = true;
    QColor canvas;
    QColor world;  ///< The colour of the canvas inside the world's bounds.
    QColor panel;
    QColor raised;  ///< The colour of buttons, fields, and matrix cells that are off.
    QColor line;
    QColor text;
    QColor muted;
    QColor accent;
    QColor dirty;
    QColor pcl;
    QColor contact;
    QColor body;
    QColor heat;
    QColor finding;
    QColor gridLine;  ///< It has a contrast of at least 3 to 1 with `canvas` and `world`.

    static const Theme& darkTheme();
    static const Theme& lightTheme();

    /// Returns the theme that a palette was made from.
    static const Theme& of(const QPalette& palette);

    /// Returns a type's colour, adjusted if it would be hard to see on the canvas.
    [[nodiscard]] QColor shown(Colour colour) const;

    /// Returns a style sheet or an SVG drawing with names such as @accent replaced by this theme's colours.
    [[nodiscard]] QString filledIn(QString source) const;

    /// Applies this theme to the whole application.
    void apply() const;
};

QColor faded(QColor colour, double opacity);
QColor blended(const QColor& from, const QColor& to, double share);

/// Returns black or white, whichever is easier to read on `background`.
QColor textOn(const QColor& background);

/// Loads the fonts that a download has beside the program. Then switches to Inter, if it is there and the desktop has
/// not chosen a font.
void chooseFont();

}  // namespace broadscope::ui
