#include "ui/theme/manual_page.h"

#include <QFile>
#include <QRegularExpression>
#include <QTextBrowser>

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
}

}  // namespace broadscope::ui
