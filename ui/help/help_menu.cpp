#include "ui/help/help_menu.h"

#include "ui/help/legend.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/manual_page.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QCoreApplication>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QFile>
#include <QMenuBar>
#include <QScrollArea>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace broadscope::ui {
namespace {

QString sheetRow(const QString& keys, const QString& what)
{
    return QString("<tr><td width=190><b>%1</b></td><td>%2</td></tr>").arg(keys.toHtmlEscaped(), what.toHtmlEscaped());
}

QString sheetRowsOf(const QMenu& menu)
{
    QString rows;
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr) rows += sheetRowsOf(*action->menu());
        if (!action->shortcut().isEmpty())
            rows += sheetRow(action->shortcut().toString(QKeySequence::NativeText), action->objectName());
    }
    return rows;
}

/// Builds the list of shortcuts from the menus themselves, so that it is always up to date.
QWidget* makeShortcutSheet(const QMenuBar& menus)
{
    const auto section = [](const QString& title, const QString& rows) {
        return rows.isEmpty() ? rows : "<h3>" + title + "</h3><table>" + rows + "</table>";
    };
    QString html =
        section(QObject::tr("Canvas"),
                sheetRow(QObject::tr("Arrows or WASD"), QObject::tr("Move the player; up jumps")) +
                    sheetRow(QObject::tr("Space"), QObject::tr("Fire")) +
                    sheetRow(QObject::tr("Arrows, while paused"),
                             QObject::tr("Nudge the selection; with Shift, by the snap step")) +
                    sheetRow(QObject::tr("Wheel"), QObject::tr("Zoom about the pointer")) +
                    sheetRow(QObject::tr("Middle drag or trackpad"), QObject::tr("Pan")) +
                    sheetRow(QObject::tr("Shift-click"), QObject::tr("Add to the selection, or remove from it")) +
                    sheetRow(QObject::tr("Alt-click"), QObject::tr("Select the object underneath")) +
                    sheetRow(QObject::tr("Double-click"), QObject::tr("Select every object of that type")) +
                    sheetRow(QObject::tr("Ctrl, while dragging"), QObject::tr("Suspend snapping")) +
                    sheetRow(QObject::tr("Escape"),
                             QObject::tr("Cancel the drag, return to the Select tool, or clear the selection")));
    html += section(
        QObject::tr("Shapes"),
        sheetRow(QObject::tr("Enter or double-click"), QObject::tr("Finish the polygon or chain being drawn")) +
            sheetRow(QObject::tr("Backspace, while drawing"), QObject::tr("Take the last corner back")) +
            sheetRow(QObject::tr("Right-click or Delete"), QObject::tr("Remove a corner, with the Corners tool")) +
            sheetRow(QObject::tr("Shift, dragging a corner"), QObject::tr("Keep a rect a rect")) +
            sheetRow(QObject::tr("Shift, dragging a ray"), QObject::tr("Keep it to multiples of 15 degrees")));
    html +=
        section(QObject::tr("Matrix"), sheetRow(QObject::tr("Arrows"), QObject::tr("Move between cells")) +
                                           sheetRow(QObject::tr("Space"), QObject::tr("Switch the cell")) +
                                           sheetRow(QObject::tr("Shift+Space"), QObject::tr("Switch the whole row")) +
                                           sheetRow(QObject::tr("Enter"), QObject::tr("Choose the cell's reaction")));
    for (const QAction* menu : menus.actions()) html += section(menu->text().remove('&'), sheetRowsOf(*menu->menu()));
    auto* sheet = new QTextBrowser;
    sheet->setAccessibleName(QObject::tr("Shortcuts"));
    sheet->setHtml(html);
    return sheet;
}

QWidget* makeCaptureGuide()
{
    auto* guide = new QTextBrowser;
    guide->setAccessibleName(QObject::tr("Debugging your own game"));
    showManualPage(*guide, "capture");
    guide->setMinimumWidth(760);
    return guide;
}

/// Shows a help dialog. It is not modal, so the user can read it while using the window.
void showHelp(QWidget& window, const QString& title, const std::function<QWidget*()>& makeContent)
{
    auto* dialog = window.findChild<QDialog*>(title);
    if (dialog == nullptr) {
        dialog = new QDialog(&window);
        dialog->setObjectName(title);
        dialog->setWindowTitle(title);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
        auto* layout = new QVBoxLayout(dialog);
        layout->addWidget(makeContent());
        layout->addWidget(buttons);
        dialog->resize(600, 640);
    }
    dialog->show();
    dialog->raise();
}

}  // namespace

void fillHelpMenu(QMenu& menu, QToolBar& overlayBar, QWidget& window)
{
    QAction* legend = addCommand(menu, QObject::tr("&Legend"), {Qt::Key_F1},
                                 [&] { showHelp(window, QObject::tr("Legend"), makeLegend); });
    explain(*legend, QObject::tr("What every mark and term means"));
    overlayBar.addAction(legend);
    addCommand(menu, QObject::tr("&Shortcuts"), {QKeySequence("Ctrl+/")}, [&] {
        showHelp(window, QObject::tr("Shortcuts"), [&] { return makeShortcutSheet(*window.findChild<QMenuBar*>()); });
    });
    addCommand(menu, QObject::tr("Debugging your own &game"), {},
               [&] { showHelp(window, QObject::tr("Debugging your own game"), makeCaptureGuide); });
    // The downloads have the manual as web pages beside the program.
    if (const QString manual = QCoreApplication::applicationDirPath() + "/manual/index.html"; QFile::exists(manual))
        addCommand(menu, QObject::tr("&Manual"), {},
                   [manual] { QDesktopServices::openUrl(QUrl::fromLocalFile(manual)); });
    addCommand(menu, QObject::tr("&About"), {}, [&] {
        PlainMessage(
            &window, QMessageBox::NoIcon, QObject::tr("About Broadscope"),
            QObject::tr(
                "Broadscope %1\nA visual debugger and level sandbox for 2D collision.\n\nBuilt with Qt %2 and Box2D.")
                .arg(BROADSCOPE_VERSION, qVersion()))
            .exec();
    });
}

}  // namespace broadscope::ui
