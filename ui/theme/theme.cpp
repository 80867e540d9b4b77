#include "ui/theme/theme.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QToolTip>

namespace broadscope::ui {
namespace {

double brightnessOf(const QColor& colour)
{
    return 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF();
}

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.raised, theme.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, blended(theme.muted, theme.panel, 0.4));
    }
    palette.setColor(QPalette::Base, theme.dark ? theme.raised : theme.world);
    palette.setColor(QPalette::AlternateBase, theme.raised);
    palette.setColor(QPalette::ToolTipBase, theme.raised);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, blended(theme.panel, theme.accent, 0.4));
    palette.setColor(QPalette::Link, theme.accent);
    return palette;
}

QString styleSheetOf(const Theme& theme)
{
    return theme.filledIn(R"(
        QMainWindow::separator { background: @line; width: 1px; height: 1px; }
        QDockWidget { font-weight: 600; }
        QDockWidget::title { background: @panel; padding: 5px 8px 3px 8px; }
        QToolBar { border: 0; padding: 2px 4px; spacing: 3px; background: @panel; }
        QToolBar#mainBar { border-bottom: 1px solid @line; }
        QToolBar::separator { width: 6px; background: transparent; }
        QToolBar QToolButton, QToolButton[chip] { background: @raised; border: 1px solid transparent; border-radius: 5px; padding: 2px 4px; }
        QToolBar QToolButton:hover, QToolButton[chip]:hover, QToolButton:focus { border-color: @muted; }
        QToolBar QToolButton:checked, QToolButton[chip]:checked { background: @tint; color: @accent; border-color: @edge; }
        QToolBar QToolButton:checked:disabled { background: @raised; color: @muted; border-color: transparent; }
        QToolBar#overlayBar QToolButton { padding: 2px 0; }
        QToolButton#qt_toolbar_ext_button { padding: 0; }
        QStatusBar { border-top: 1px solid @line; color: @muted; }
        QStatusBar::item { border: 0; }
        QTabBar { qproperty-drawBase: 0; }
        QTabBar::tab { background: @panel; color: @muted; padding: 5px 6px; border-bottom: 2px solid transparent; }
        QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
        QTreeView, QTableView, QListView, QScrollArea, QTextBrowser { background: @panel; border: 0; }
        QHeaderView { background: @panel; }
        QHeaderView::section { background: @panel; color: @muted; border: 0; padding: 2px 4px; }
        QTableCornerButton::section { background: @panel; border: 0; }
        QCheckBox::indicator, QListWidget::indicator, QTreeWidget::indicator { width: 12px; height: 12px; border: 1px solid @muted; border-radius: 3px; background: @world; }
        QCheckBox::indicator:checked, QListWidget::indicator:checked, QTreeWidget::indicator:checked { background: @check; border-color: @check; image: url(:/icons/ticked.svg); }
        QCheckBox::indicator:indeterminate { background: @check; border-color: @check; image: url(:/icons/mixed.svg); }
        QRadioButton::indicator { width: 12px; height: 12px; border: 1px solid @muted; border-radius: 7px; background: @world; }
        QRadioButton::indicator:checked { background: @check; border-color: @check; image: url(:/icons/ticked.svg); }
        QCheckBox::indicator:disabled { background: @raised; border-color: @line; }
        QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
        QLabel[muted] { color: @muted; }
        QLabel[heading] { font-weight: 600; }
        QLabel[title] { color: @accent; }
        QLabel[code] { font-family: "DejaVu Sans Mono", monospace; border-left: 3px solid transparent; padding: 0 0 0 1px; }
        QLabel[code][current="true"] { background: @edge; border-left-color: @accent; }
        QFrame[card] { background: @world; border: 1px solid @line; border-radius: 6px; }
        QFrame[card="task"] { background: @tint; border-color: @edge; }
        QFrame[card="done"] { border-color: @contact; }
        QPushButton[wrapping] { background: @raised; border: 1px solid transparent; border-radius: 5px; padding: 4px 6px; }
        QPushButton[wrapping]:hover, QPushButton[wrapping]:focus { border-color: @muted; }
        QPushButton[inviting="true"] { background: @edge; border-color: @accent; }
        QToolTip { background: @raised; color: @text; border: 1px solid @muted; padding: 4px; }
        QFrame#banner { background: @tint; border-bottom: 1px solid @edge; }
        QFrame#banner[alarming="true"] { background: @alarm; border-bottom-color: @finding; }
    )");
}

}  // namespace

const Theme& Theme::darkTheme()
{
    static const Theme theme{.dark = true,
                             .canvas = 0x101216,
                             .world = 0x16191e,
                             .panel = 0x1d2127,
                             .raised = 0x2a2f38,
                             .line = 0x323843,
                             .text = 0xdfe3ea,
                             .muted = 0x929baa,
                             .accent = 0x56bdf5,
                             .dirty = 0xffb224,
                             .pcl = 0xa98bff,
                             .contact = 0x4dffb8,
                             .body = 0xff8ad8,
                             .heat = 0xe0502a,
                             .finding = 0xff5d6c,
                             .gridLine = 0x626975};
    return theme;
}

const Theme& Theme::lightTheme()
{
    static const Theme theme{.dark = false,
                             .canvas = 0xe6e9ee,
                             .world = 0xffffff,
                             .panel = 0xf4f5f8,
                             .raised = 0xe3e6ec,
                             .line = 0xcfd4dc,
                             .text = 0x1c2128,
                             .muted = 0x5b6573,
                             .accent = 0x0a6db0,
                             .dirty = 0xc27400,
                             .pcl = 0x6d43e0,
                             .contact = 0x008a57,
                             .body = 0xc0208f,
                             .heat = 0xe0502a,
                             .finding = 0xd11f34,
                             .gridLine = 0x7b838f};
    return theme;
}

const Theme& Theme::of(const QPalette& palette)
{
    return brightnessOf(palette.color(QPalette::Active, QPalette::Window)) < 0.5 ? darkTheme() : lightTheme();
}

QColor Theme::shown(Colour colour) const
{
    const QColor plain(colour.red, colour.green, colour.blue);
    const double brightness = brightnessOf(plain);
    if (dark) return brightness < 0.36 ? blended(plain, Qt::white, (0.36 - brightness) / (1 - brightness)) : plain;
    // White becomes dark, so that it stands out as it does in the dark theme. Other pale colours are only darkened a
    // little.
    if (brightness > 0.9) return blended(plain, text, 0.9);
    return brightness > 0.62 ? blended(plain, Qt::black, 1 - 0.62 / brightness) : plain;
}

QString Theme::filledIn(QString source) const
{
    const std::pair<const char*, QColor> colours[] = {{"@world", world},
                                                      {"@panel", panel},
                                                      {"@raised", raised},
                                                      {"@line", line},
                                                      {"@text", text},
                                                      {"@muted", muted},
                                                      {"@accent", accent},
                                                      {"@dirty", dirty},
                                                      {"@pcl", pcl},
                                                      {"@contact", contact},
                                                      {"@body", body},
                                                      {"@heat", heat},
                                                      {"@finding", finding},
                                                      {"@alarm", blended(panel, finding, 0.2)},
                                                      {"@check", blended(panel, accent, dark ? 0.6 : 1)},
                                                      {"@tint", blended(panel, accent, 0.18)},
                                                      {"@edge", blended(panel, accent, 0.45)}};
    for (const auto& [name, colour] : colours) source.replace(name, colour.name());
    return source;
}

void Theme::apply() const
{
    const bool isFirst = qApp->styleSheet().isEmpty();
    if (isFirst) QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(*this));
    QToolTip::setPalette(paletteOf(*this));
    qApp->setStyleSheet(styleSheetOf(*this));
    // A new style brings back the fonts that Windows gives to menus and lists. This clears them for widgets to come.
    if (const QFont font = QApplication::font(); isFirst && font.family() == "Inter") QApplication::setFont(font);
}

QColor faded(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(std::clamp(opacity, 0.0, 1.0)));
    return colour;
}

QColor blended(const QColor& from, const QColor& to, double share)
{
    const auto part = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {part(from.red(), to.red()), part(from.green(), to.green()), part(from.blue(), to.blue())};
}

QColor textOn(const QColor& background)
{
    return brightnessOf(background) > 0.52 ? QColor(0x101216) : QColor(Qt::white);
}

void chooseFont()
{
    for (const QFileInfo& file : QDir(QCoreApplication::applicationDirPath() + "/fonts").entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(file.filePath());
    QFont font = QGuiApplication::font();
    // Windows has no setting for its font.
    const bool isChosen = QSysInfo::productType() != "windows" && font.family() != "Sans Serif";
    if (isChosen || !QFontDatabase::hasFamily("Inter")) return;
    font.setFamily("Inter");
    // Shaping is off because Inter would draw 0x1 with a multiplication sign, and -> as an arrow, even in users' names.
    font.setStyleStrategy(QFont::PreferNoShaping);
    QGuiApplication::setFont(font);
}

}  // namespace broadscope::ui
