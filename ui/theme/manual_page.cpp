#include "ui/theme/manual_page.h"

#include <QFile>
#include <QRegularExpression>
#include <QTextBrowser>
#include <QTextTable>

namespace broadscope::ui {

void showManualPage(QTextBrowser& view, const QString& name)
{
    // Pictures and links are removed, because the files that they refer to are not built in.
    static const QRegularExpression pictures(R"(!\[.*\]\(.*\))");
    static const QRegularExpression links(R"(\[([^\]]*)\]\([^)]*\))");
    QFile page(":/docs/" + name + ".md");
    const QString text = page.open(QIODevice::ReadOnly) ? QString::fromUtf8(page.readAll()) : QString();
    view.setOpenLinks(false);
    view.setMarkdown(QString(text).remove(pictures).replace(links, "\\1"));
    for (QTextFrame* frame : view.document()->rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr) continue;
        QTextTableFormat format = table->format();
        format.setCellPadding(4);
        format.setBorderCollapse(true);
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBorderBrush(view.palette().placeholderText());
        format.setTopMargin(6);
        table->setFormat(format);
    }
}

}  // namespace broadscope::ui
