#include "ui/theme/manual_page.h"

#include "ui/theme/file_content.h"

#include <QRegularExpression>
#include <QTextBrowser>
#include <QTextTable>

namespace broadscope::ui {

void showManualPage(QTextBrowser& view, const QString& name)
{
    // Pictures and links are removed, because the files that they refer to are not built in.
    static const QRegularExpression pictures(R"(!\[.*\]\(.*\))");
    static const QRegularExpression links(R"(\[([^\]]*)\]\([^)]*\))");
    QString text = QString::fromUtf8(contentAt(":/docs/" + name + ".md").value_or(QByteArray()));
    view.setOpenLinks(false);
    view.setMarkdown(text.remove(pictures).replace(links, "\\1"));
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
