#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace broadscope::test {

class IncludeOrderTest : public QObject {
    Q_OBJECT

    /// From the folder table in the architecture page, so that the page cannot drift from the code.
    static QStringList documentedOrder()
    {
        QFile page(QString::fromStdString((sourceFolder() / "docs/architecture.md").string()));
        QStringList folders;
        if (!page.open(QIODevice::ReadOnly)) return folders;
        auto rows = QRegularExpression(R"(^\| `((?:core/\w+|ui/\w+|app)/)` \|)", QRegularExpression::MultilineOption)
                        .globalMatch(QString::fromUtf8(page.readAll()));
        while (rows.hasNext()) folders << rows.next().captured(1);
        return folders;
    }

    static qsizetype rankOf(const QString& path, const QStringList& order)
    {
        for (qsizetype rank = 0; rank < order.size(); ++rank) {
            if (path.startsWith(order[rank])) return rank;
        }
        return -1;
    }

    /// Empty if the include is allowed.
    static QString objection(const QString& file, const QString& include, const QStringList& order)
    {
        const QString header = include.mid(1, include.size() - 2);
        if (include.startsWith('"')) {
            const qsizetype rank = rankOf(header, order);
            return rank >= 0 && rank <= rankOf(file, order) ? "" : "a folder below its own";
        }
        if (header.startsWith('Q') && file.startsWith("core/")) return "Qt in the core";
        if (header.startsWith("box2d/") && !file.startsWith("core/physics/")) return "Box2D outside physics";
        if (header.startsWith("nlohmann/") && rankOf(file, order) < rankOf("core/formats/", order))
            return "a parser above formats";
        return "";
    }

private Q_SLOTS:
    void everyFileIncludesOnlyWhatIsAboveIt()
    {
        const QStringList order = documentedOrder();
        const QDir root(QString::fromStdString(sourceFolder().string()));
        const QRegularExpression includeLine("^#include ([\"<][^\">]+[\">])", QRegularExpression::MultilineOption);
        int includes = 0;
        for (const char* top : {"core", "ui", "app"}) {
            QDirIterator files(root.filePath(top), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
            while (files.hasNext()) {
                QFile source(files.next());
                QVERIFY(source.open(QIODevice::ReadOnly));
                const QString file = root.relativeFilePath(source.fileName());
                // The clients are compiled into games, and know nothing of these folders.
                if (file.startsWith("core/capture/client/")) continue;
                QVERIFY2(rankOf(file, order) >= 0, qPrintable(file + " is in no folder of docs/architecture.md"));
                for (auto found = includeLine.globalMatch(QString::fromUtf8(source.readAll())); found.hasNext();
                     ++includes) {
                    const QString include = found.next().captured(1);
                    const QString wrong = objection(file, include, order);
                    QVERIFY2(wrong.isEmpty(), qPrintable(file + " includes " + include + ": " + wrong));
                }
            }
        }
        QVERIFY(includes > 100);
    }

    void aWrongIncludeIsNoticed()
    {
        const QStringList order = documentedOrder();
        QVERIFY(!objection("core/objects/a.h", "\"core/sim/simulation.h\"", order).isEmpty());
        QVERIFY(!objection("core/sim/a.h", "<QString>", order).isEmpty());
        QVERIFY(!objection("core/sim/a.h", "<box2d/box2d.h>", order).isEmpty());
        QVERIFY(!objection("core/bullets/a.h", "<nlohmann/json.hpp>", order).isEmpty());
    }
};

BROADSCOPE_SUITE(IncludeOrderTest)

}  // namespace broadscope::test

#include "include_order_test.moc"
