#pragma once

#include <QLabel>
#include <QString>

#include <cstdint>
#include <filesystem>
#include <string_view>

/// Text for widgets. Qt reads labels and tooltips as HTML, and menus as holding shortcuts, so names from files go
/// through here.
namespace broadscope::ui {

inline QString qs(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString qPath(const std::filesystem::path& path);
std::filesystem::path stdPath(const QString& path);

/// "12,345"
QString figure(std::uint64_t value);

/// In four characters at most: "950", "12k".
QString briefFigure(std::uint64_t value);

/// A tooltip that shows exactly this text, wrapped.
QString plainTip(const QString& text);

/// For a menu item or a button, where & would mark a shortcut.
QString literal(QString text);

/// "top-down-player" as "Top down player".
QString titled(std::string_view name);

enum class Tone : std::uint8_t { Normal, Muted, Heading };

/// A label that never reads its text as HTML.
QLabel* plainLabel(const QString& text = {}, Tone tone = Tone::Normal);

/// As `plainLabel`, wrapped, and never the reason that a panel is wide.
QLabel* paragraph(const QString& text = {}, Tone tone = Tone::Muted);

}  // namespace broadscope::ui
