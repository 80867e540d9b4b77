#include "ui/theme/wording.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace broadscope::ui {

QString qPath(const std::filesystem::path& path)
{
    return QString::fromStdString(path.generic_string());
}

std::filesystem::path stdPath(const QString& path)
{
    return path.toStdString();
}

QString figure(std::uint64_t value)
{
    return qs(grouped(value));
}

QString briefFigure(std::uint64_t value)
{
    for (const char* unit : {"", "k", "M", "G"}) {
        if (value < 1000) return QString::number(value) + unit;
        value = (value + 500) / 1000;
    }
    return QString::number(value) + 'T';
}

QString plainTip(const QString& text)
{
    return "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString codeAsHtml(const QString& text)
{
    static const QRegularExpression nameOrCode(R"("[^"]*"|`([^`]+)`)");
    QString html;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : nameOrCode.globalMatch(text)) {
        if (!match.hasCaptured(1)) continue;
        html += text.sliced(done, match.capturedStart() - done).toHtmlEscaped() + "<code>" +
                match.captured(1).toHtmlEscaped() + "</code>";
        done = match.capturedEnd();
    }
    return html + text.sliced(done).toHtmlEscaped();
}

QString literal(QString text)
{
    return text.replace('&', "&&").replace('\t', ' ');
}

QString titled(std::string_view name)
{
    const QString words = qs(name).replace('-', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

QLabel* plainLabel(const QString& text, Tone tone)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    if (tone == Tone::Muted) label->setProperty("muted", true);
    if (tone == Tone::Heading) label->setProperty("heading", true);
    return label;
}

QLabel* paragraph(const QString& text, Tone tone)
{
    QLabel* label = plainLabel(text, tone);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

}  // namespace broadscope::ui
