#pragma once

#include <QImage>
#include <QString>

#include <string>

namespace broadscope::ui {

/// Builds one HTML page that needs no other file. All the text that it is given stays text.
class ReportPage {
public:
    explicit ReportPage(const QString& title);

    void addHeading(const QString& text);
    void addParagraph(const QString& text);
    void addSmallPrint(const QString& text);
    void addPicture(const QImage& image, const QString& caption);

    /// Adds a box with a title and its paragraphs, beside a picture unless that is null. The paragraphs may have code
    /// between backticks.
    void addCard(const QString& title, const QStringList& paragraphs, const QImage& image = {});

    [[nodiscard]] std::string html() const;

private:
    QString m_title;
    QString m_body;
};

}  // namespace broadscope::ui
