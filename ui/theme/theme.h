#pragma once

#include "core/level/type_def.h"

#include <QColor>
#include <QPalette>

namespace broadscope::ui {

/// Colours by what they mean. Each has one meaning, and no meaning rests on colour alone.
struct Theme {
    bool dark = true;
    QColor canvas;
    QColor world;  ///< The canvas inside the world's bounds.
    QColor panel;
    QColor raised;  ///< Buttons, fields, and cells that are off.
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

    static const Theme& darkTheme();
    static const Theme& lightTheme();

    /// The one that a widget's palette came from.
    static const Theme& of(const QPalette& palette);

    /// A type's colour, shifted if it would vanish into the canvas.
    [[nodiscard]] QColor shown(Colour colour) const;

    /// Puts this theme's colours in place of names such as @accent, in a style sheet or a drawing.
    [[nodiscard]] QString filledIn(QString source) const;

    /// For the whole application.
    void apply() const;
};

QColor faded(QColor colour, double opacity);
QColor blended(const QColor& from, const QColor& to, double share);

/// Black or white, whichever reads better on `background`.
QColor textOn(const QColor& background);

/// Prefers Inter where the desktop has chosen no font of its own.
void chooseFont();

}  // namespace broadscope::ui
