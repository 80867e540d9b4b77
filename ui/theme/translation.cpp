#include "ui/theme/translation.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QSet>
#include <QStandardPaths>
#include <QTranslator>

#include <mutex>

namespace broadscope::ui {

namespace {

/// Remembers its translations, because lessons find controls by their English names.
class RememberingTranslator final : public QTranslator {
public:
    using QTranslator::QTranslator;

    QString translate(const char* context, const char* english, const char* disambiguation, int count) const override
    {
        QString text = QTranslator::translate(context, english, disambiguation, count);
        const std::scoped_lock lock(m_mutex);
        if (!text.isEmpty()) m_handedOut.insert({text, english});
        return text;
    }

    [[nodiscard]] bool hasHandedOut(const QString& text, const QString& english) const
    {
        const std::scoped_lock lock(m_mutex);
        return m_handedOut.contains({text, english});
    }

private:
    mutable std::mutex m_mutex;
    mutable QSet<std::pair<QString, QString>> m_handedOut;
};

}  // namespace

void installTranslations()
{
    const QString own = QStandardPaths::locate(QStandardPaths::GenericDataLocation, "broadscope/translations",
                                               QStandardPaths::LocateDirectory);
    for (const auto& [name, folder] :
         {std::pair{"qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath)}, {"broadscope", own}}) {
        auto* translator = new RememberingTranslator(QCoreApplication::instance());
        translator->setObjectName(name);
        if (!folder.isEmpty() && translator->load(QLocale(), name, "_", folder))
            QCoreApplication::installTranslator(translator);
    }
}

bool isWordingOf(const QString& text, const QString& english)
{
    if (text == english || text.isEmpty()) return text == english;
    const auto* translator = dynamic_cast<const RememberingTranslator*>(
        QCoreApplication::instance()->findChild<QTranslator*>("broadscope", Qt::FindDirectChildrenOnly));
    return translator != nullptr && translator->hasHandedOut(text, english);
}

}  // namespace broadscope::ui
