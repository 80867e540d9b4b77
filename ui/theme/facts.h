#pragma once

#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QLabel>

/// These functions show a column of short paragraphs, each under a muted heading.
namespace broadscope::ui {

inline void makeFactLabel(QLabel& label)
{
    label.setTextFormat(Qt::RichText);
    label.setWordWrap(true);
    label.setMinimumWidth(1);
    label.setAlignment(Qt::AlignTop);
}

/// Returns the HTML for one paragraph. `heading` and `text` are plain text, and `link` is HTML.
inline QString factHtml(const QString& heading, const QString& text, bool wrong = false, const QString& link = {})
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    return "<p style='margin: 0 0 5px 0'><span style='color: " + (wrong ? theme.finding : theme.muted).name() + "'>" +
           heading.toHtmlEscaped() + "</span><br>" + text.toHtmlEscaped().replace('\n', "<br>") + link + "</p>";
}

}  // namespace broadscope::ui
