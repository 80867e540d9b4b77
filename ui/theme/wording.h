#pragma once

#include <QLabel>
#include <QString>

#include <cstdint>
#include <filesystem>
#include <string_view>

/// These functions prepare text for widgets. Qt reads labels and tooltips as HTML, and & in menus as a shortcut, so
/// names from files must go through them.
namespace broadscope::ui {

inline QString qs(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString qPath(const std::filesystem::path& path);
std::filesystem::path stdPath(const QString& path);

/// Formats a number with thousands separators: "12,345".
QString figure(std::uint64_t value);

/// Formats a number in at most four characters: "950", "12k".
QString briefFigure(std::uint64_t value);

/// Returns a tooltip that shows exactly this text, with word wrap.
QString plainTip(const QString& text);

/// Returns HTML that shows exactly this text, except that what is between backticks becomes a `code` element.
/// Backticks within a quoted name stay as they are.
QString codeAsHtml(const QString& text);

/// Escapes text for a menu item or a button, where & would mark a shortcut.
QString literal(QString text);

/// Converts a name such as "top-down-player" to "Top down player".
QString titled(std::string_view name);

enum class Tone : std::uint8_t { Normal, Muted, Heading };

/// Creates a label that never reads its text as HTML.
QLabel* plainLabel(const QString& text = {}, Tone tone = Tone::Normal);

/// Creates a plain-text label that wraps, and never forces its panel to be wider.
QLabel* paragraph(const QString& text = {}, Tone tone = Tone::Muted);

}  // namespace broadscope::ui
