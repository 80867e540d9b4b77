#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/jobs/progress_dialog.h"

#include <QProgressDialog>
#include <QPushButton>
#include <QThread>
#include <QTimer>

#include <future>
#include <new>

namespace broadscope::test {

class BackgroundJobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theResultArrivesOnTheStartingThread()
    {
        ui::BackgroundJob job;
        std::optional<int> result;
        job.run([](const Progress& /*progress*/) { return std::make_unique<int>(7); },
                [&](std::unique_ptr<int> value) {
                    if (QThread::currentThread() == thread()) result = *value;
                });
        QVERIFY(job.isRunning());
        QTRY_VERIFY_WITH_TIMEOUT(!job.isRunning(), 60'000);
        QCOMPARE(result, 7);
    }

    void aCancelledJobIsNeitherWaitedForNorHeardFrom()
    {
        std::promise<void> release;
        const auto toldToGoOn = std::make_shared<std::promise<bool>>();
        std::future<bool> answer = toldToGoOn->get_future();
        bool delivered = false;
        {
            ui::BackgroundJob job;
            job.run(
                [released = release.get_future().share(), toldToGoOn](const Progress& progress) {
                    released.wait();
                    toldToGoOn->set_value(progress(0.5));
                    return 0;
                },
                [&](int /*value*/) { delivered = true; });
        }
        // The job has been destroyed while its work is still blocked.
        release.set_value();
        QVERIFY(!answer.get());
        QCoreApplication::processEvents();
        QVERIFY(!delivered);
    }

    void startingAgainDropsTheEarlierResult()
    {
        ui::BackgroundJob job;
        QList<int> results;
        for (const int value : {1, 2})
            job.run([value](const Progress& /*progress*/) { return value; }, [&](int result) { results << result; });
        job.wait();
        QCoreApplication::processEvents();
        QCOMPARE(results, QList{2});
    }

    void runningOutOfMemoryIsSaidPlainly()
    {
        User user;
        QString message;
        user.answer("OK", &message);
        const auto result = ui::runWithProgressDialog(
            &user.window(), "Opening big.json", [](const Progress& /*progress*/) -> int { throw std::bad_alloc(); });
        QVERIFY(!result);
        QCOMPARE(message, "Opening big.json failed: there is not enough memory.");
    }

    void theDialogsCancelButtonReturnsWhileTheWorkIsStuck()
    {
        const User user;
        std::promise<void> release;
        QTimer clicker;
        connect(&clicker, &QTimer::timeout, [] {
            if (const auto* dialog = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget()))
                QTest::mouseClick(dialog->findChild<QPushButton*>(), Qt::LeftButton);
        });
        clicker.start(5);
        const auto result = ui::runWithProgressDialog(
            &user.window(), "Working", [released = release.get_future().share()](const Progress& /*progress*/) {
                released.wait();
                return 1;
            });
        QVERIFY(!result);
    }

    void theDialogShowsProgressAndClosesWithTheResult()
    {
        const User user;
        std::promise<void> release;
        QTimer watcher;
        connect(&watcher, &QTimer::timeout, [&] {
            const auto* dialog = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget());
            if (dialog == nullptr || dialog->value() != 40) return;
            watcher.stop();
            release.set_value();
        });
        watcher.start(5);
        const auto result = ui::runWithProgressDialog(
            &user.window(), "Working", [released = release.get_future().share()](const Progress& progress) {
                progress(0.4);
                released.wait();
                return 1;
            });
        QCOMPARE(result, 1);
    }
};

BROADSCOPE_SUITE(BackgroundJobTest)

}  // namespace broadscope::test

#include "background_job_test.moc"
