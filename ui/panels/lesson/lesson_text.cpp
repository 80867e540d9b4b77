#include "ui/panels/lesson/lesson_text.h"

#include "ui/theme/wording.h"

#include <QBuffer>
#include <QImageReader>
#include <QLabel>
#include <QPainter>
#include <QTextDocument>

namespace broadscope::ui {

namespace {

class LessonImage : public QWidget {
public:
    explicit LessonImage(QImage image) : m_image(std::move(image))
    {
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
    }

    [[nodiscard]] int heightForWidth(int width) const override
    {
        return m_image.size().scaled(width, width, Qt::KeepAspectRatio).height();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const QSize wanted = m_image.size().scaled(size() * devicePixelRatio(), Qt::KeepAspectRatio);
        if (m_scaled.size() != wanted)
            m_scaled = m_image.scaled(wanted, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        m_scaled.setDevicePixelRatio(devicePixelRatio());
        QPainter(this).drawImage(0, 0, m_scaled);
    }

private:
    QImage m_image;
    QImage m_scaled;
};

}  // namespace

void showLessonText(QLabel& label, const QString& text, const LessonStep& step)
{
    label.setVisible(!text.isEmpty());
    if (!step.isMarkdown) return label.setText(text);
    if (label.accessibleDescription() == text) return;
    label.setAccessibleDescription(text);
    QTextDocument document;
    document.setMarkdown(text, {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
    // The body's own style is dropped, because it would fix the font's size.
    const QString html = document.toHtml();
    label.setTextFormat(Qt::RichText);
    label.setText("<body>" + html.mid(html.indexOf('>', html.indexOf("<body")) + 1));
}

QWidget* makeLessonImage(const LessonStep& step)
{
    QByteArray bytes = QByteArray::fromStdString(step.image);
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    constexpr int widest = 1200;
    reader.setScaledSize(reader.size().scaled(widest, widest, Qt::KeepAspectRatio));
    const QImage image = reader.read();
    if (image.isNull()) return paragraph(QObject::tr("This picture cannot be read: %1").arg(qs(step.imageText)));
    auto* widget = new LessonImage(image);
    widget->setAccessibleName(qs(step.imageText));
    widget->setToolTip(plainTip(qs(step.imageText)));
    return widget;
}

}  // namespace broadscope::ui
