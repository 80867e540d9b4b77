#include "ui/sharing/report_page.h"

#include "core/files/file_kind.h"
#include "core/formats/printable_text.h"
#include "ui/theme/wording.h"

#include <QBuffer>

namespace broadscope::ui {
namespace {

constexpr auto reportHead = R"(<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 1100px; margin: 2em auto; padding: 0 1em; color: #1c2027; background: #fff; }
h1, p { overflow-wrap: anywhere; }
h2 { margin-top: 1.8em; border-bottom: 1px solid #d5d9e0; }
h3 { margin: 0; }
img { max-width: 100%; border-radius: 6px; }
figure { margin: 1em 0; }
figcaption, .small { color: #555e6d; font-size: 14px; }
.card { display: flex; flex-wrap: wrap; gap: 1em; margin: 1em 0; padding: 1em; background: #f3f5f8; border-radius: 8px; break-inside: avoid; }
.card div { flex: 1 1 300px; }
.card p { margin: .4em 0 0; }
code { padding: 0 .2em; background: #e1e5eb; border-radius: 3px; }
</style>
)";

QString elementOf(const QString& tag, const QString& text)
{
    return '<' + tag + '>' + text.toHtmlEscaped() + "</" + tag.section(' ', 0, 0) + ">\n";
}

QString imageElement(const QImage& image, const QString& description)
{
    QBuffer png;
    if (image.isNull() || !image.save(&png, "PNG")) return {};
    return "<img alt=\"" + description.toHtmlEscaped() + "\" src=\"data:image/png;base64," +
           QString::fromLatin1(png.data().toBase64()) + "\">\n";
}

}  // namespace

ReportPage::ReportPage(const QString& title) : m_title(title), m_body(elementOf("h1", title)) {}

void ReportPage::addHeading(const QString& text)
{
    m_body += elementOf("h2", text);
}

void ReportPage::addParagraph(const QString& text)
{
    m_body += elementOf("p", text);
}

void ReportPage::addSmallPrint(const QString& text)
{
    m_body += elementOf("p class=\"small\"", text);
}

void ReportPage::addPicture(const QImage& image, const QString& caption)
{
    m_body += "<figure>\n" + imageElement(image, caption) + elementOf("figcaption", caption) + "</figure>\n";
}

void ReportPage::addCard(const QString& title, const QStringList& paragraphs, const QImage& image)
{
    m_body += "<section class=\"card\">\n" + imageElement(image, title) + "<div>\n" + elementOf("h3", title);
    for (const QString& text : paragraphs) m_body += "<p>" + codeAsHtml(text) + "</p>\n";
    m_body += "</div>\n</section>\n";
}

std::string ReportPage::html() const
{
    const QString page = reportHead + elementOf("title", m_title) + "</head>\n<body>\n" + m_body + "</body>\n</html>\n";
    return std::string(reportHeading) + printableText(page.toStdString());
}

}  // namespace broadscope::ui
