#pragma once

#include "ui/theme/wording.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace broadscope::ui {

/// Shows a button whose text wraps, with an optional short note on the right.
class WrappingButton : public QPushButton {
public:
    explicit WrappingButton(const QString& text, const QString& note = {})
    {
        setAccessibleName(text);
        setAccessibleDescription(note);
        setProperty("wrapping", true);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        // Clicking the button leaves the keyboard focus on the canvas.
        setFocusPolicy(Qt::TabFocus);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(8, 5, 8, 5);
        row->addWidget(paragraph(text, Tone::Normal), 1);
        if (!note.isEmpty()) row->addWidget(plainLabel(note, Tone::Muted));
        for (QLabel* label : findChildren<QLabel*>()) label->setAttribute(Qt::WA_TransparentForMouseEvents);
    }

    [[nodiscard]] QSize sizeHint() const override { return layout()->sizeHint(); }
    [[nodiscard]] QSize minimumSizeHint() const override { return layout()->minimumSize(); }
};

}  // namespace broadscope::ui
