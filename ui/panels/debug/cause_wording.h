#pragma once

#include "core/analysis/cause.h"
#include "ui/theme/wording.h"

#include <QObject>
#include <QRegularExpression>

namespace broadscope::ui {

/// Returns a cause with its certainty and its evidence: "Proven cause: mask. The mask of …".
inline QString causeText(const Cause& cause)
{
    return QObject::tr("%1 cause: %2. %3").arg(titled(nameOf(cause.certainty)), qs(cause.name), qs(cause.evidence));
}

/// Returns an empty string if the cause has no remedy.
inline QString remedyText(const Cause& cause)
{
    if (cause.remedy.empty()) return {};
    // A line breaks only at a space, so a long call gets one after its bracket, where it does the code no harm.
    static const QRegularExpression longCall(R"((?<!\S)(?=\S{33})([^\s(]+\()(?!\)))");
    return QObject::tr("Remedy: %1").arg(qs(cause.remedy).replace(longCall, "\\1 "));
}

/// Returns rich text for a paragraph that may have code between backticks, as a remedy does.
inline QString richParagraph(const QString& text)
{
    // Code that follows a colon is a statement to copy, so it gets its own line. See-through grey suits any theme.
    return "<p style='white-space: pre-wrap'>" +
           codeAsHtml(text)
               .replace(": <code>", ":<br><code>")
               .replace("<code>", "<span style='background-color: rgba(128, 128, 128, 0.25)'>")
               .replace("</code>", "</span>") +
           "</p>";
}

}  // namespace broadscope::ui
