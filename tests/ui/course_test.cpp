#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/course_solutions.h"
#include "ui/theme/wording.h"

#include <QAbstractButton>
#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QScrollArea>
#include <QTabBar>

namespace broadscope::test {

class CourseTest : public QObject {
    Q_OBJECT

    using Stage = Attempt::Stage;

    static const Attempt& attemptOf(const User& user) { return *user.window().lessonRunner().attempt(); }

    static void openLesson(User& user, std::size_t index)
    {
        user.key(Qt::Key_F8);
        user.clickOn(ui::qs(ui::builtInCourse().at(index).lesson->title));
    }

    static void awaitMeasuring(User& user)
    {
        while (user.window().lessonRunner().isMeasuring()) QTest::qWait(10);
        user.settle();
    }

    /// Goes on from a known frame, so that the test does not depend on how long the step has played.
    static void pauseAndPredict(User& user)
    {
        user.settle();
        if (user.session().playback.isPlaying()) {
            user.key(Qt::Key_P);
            user.key(Qt::Key_R);
            user.step(30);
        }
        const std::optional<Prediction>& prediction = attemptOf(user).step().prediction;
        if (prediction && prediction->number) user.enter("Your answer", QString::number(*prediction->number));
        if (prediction && !prediction->number)
            user.clickOn(ui::qs(prediction->choices.at(prediction->answer.value_or(0))));
        awaitMeasuring(user);
    }

    static std::size_t ringsIn(const User& user)
    {
        return static_cast<std::size_t>(
            std::ranges::count_if(user.window().findChildren<QWidget*>("spotlight"), &QWidget::isVisible));
    }

    static std::string currentCode(const User& user)
    {
        for (const QLabel* line : user.widget("Pseudo-code").findChildren<QLabel*>()) {
            if (line->property("current").toBool()) return line->text().trimmed().toStdString();
        }
        return {};
    }

    static std::string textOf(const User& user, const QString& label)
    {
        return dynamic_cast<QLabel&>(user.widget(label)).text().toStdString();
    }

    static std::string ownLesson(const std::string& title, const std::string& task = "do")
    {
        return doubleQuoted("{'format': 'broadscope-lesson', 'version': 1, 'title': '" + title +
                            "', 'level': 'room.json', 'steps': [{'" + task +
                            "': '<b>Click</b> a.', 'until': {'selected': 'a'}}]}");
    }

    static void addRowForEachLesson()
    {
        QTest::addColumn<std::size_t>("index");
        std::size_t index = 0;
        for (const ui::CourseEntry& entry : ui::builtInCourse())
            QTest::newRow(qPrintable(QFileInfo(entry.path).baseName().mid(3))) << index++;
    }

private Q_SLOTS:
    void everyTaskHasAllItsParts()
    {
        std::size_t lessons = 0;
        for (const ui::CourseEntry& entry : ui::builtInCourse()) {
            if (entry.lesson->isChallenge) continue;
            ++lessons;
            for (const LessonStep& step : entry.lesson->steps) {
                QVERIFY2(step.task.empty() || (step.prediction && !step.show.empty() && !step.outcome.empty()),
                         qPrintable(entry.path));
                QVERIFY(step.image.empty() || !QImage::fromData(QByteArray::fromStdString(step.image)).isNull());
            }
        }
        QCOMPARE(lessons, 20U);
    }

    void everyLessonCanBePlayedToItsEnd_data() { addRowForEachLesson(); }

    void everyLessonCanBePlayedToItsEnd()
    {
        QFETCH(std::size_t, index);
        User user;
        openLesson(user, index);
        const ui::CourseEntry& entry = ui::builtInCourse()[index];
        for (const Solution& solution : solutionsTo(QTest::currentDataTag())) {
            const Attempt& attempt = attemptOf(user);
            pauseAndPredict(user);
            QCOMPARE(attempt.step().task.empty(), !solution.act);
            if (!solution.act) {
                QCOMPARE(attempt.stage(), attempt.step().isOnlyReading() ? Stage::Doing : Stage::Done);
                user.clickOn("Next step");
                continue;
            }
            QCOMPARE(attempt.stage(), Stage::Doing);
            QTRY_COMPARE(ringsIn(user), attempt.step().show.size());

            solution.act(user);
            awaitMeasuring(user);
            user.window().canvas().setFocus();
            for (int frames = 0; frames < 400 && attempt.stage() != Stage::Done; ++frames) user.step(1);
            QVERIFY2(attempt.stage() == Stage::Done, user.textIn("Lesson").c_str());
            QCOMPARE(ringsIn(user), 0U);
            const std::string outcome = textOf(user, "Outcome");
            if (const auto& claim = solution.claim) {
                const TextValues& figures = attempt.finalFigures().value();
                const double ratio =
                    static_cast<double>(figures.now[claim->gauge]) / static_cast<double>(figures.was[claim->gauge]);
                QVERIFY2(claim->least <= ratio && ratio <= claim->most, outcome.c_str());
            }
            user.clickOn("Next step");
        }
        QVERIFY(entry.isDone());
    }

    void noStepCompletesByItself_data() { addRowForEachLesson(); }

    void noStepCompletesByItself()
    {
        QFETCH(std::size_t, index);
        User user;
        openLesson(user, index);
        // Painting each of these many frames would take most of the suite's time.
        user.window().setUpdatesEnabled(false);
        const ui::CourseEntry& entry = ui::builtInCourse()[index];
        for (const LessonStep& step : entry.lesson->steps) {
            if (step.task.empty()) {
                user.clickOn("Next step");
                continue;
            }
            pauseAndPredict(user);
            // The raced scenes are large, and start on brute force.
            const int frames = step.racers.empty() ? 200 : 2;
            user.step(frames);
            user.session().document.editSetup("Beside the point", [](Setup& setup) { setup.types[0].locked = true; });
            user.step(frames);
            awaitMeasuring(user);
            QVERIFY2(attemptOf(user).stage() == Stage::Doing, user.textIn("Lesson").c_str());
            user.clickOn("Next step");
        }
        for (const std::size_t done : entry.stepsDone()) QVERIFY(entry.lesson->steps[done].isOnlyReading());
    }

    void countersWaitForThePredictionAndTheCodeFollowsTheStepper()
    {
        User user;
        openLesson(user, 1);
        VERIFY_CONTAINS(user.textIn("Lesson"), "Here are 10 rocks");
        QCOMPARE(textOf(user, "Box tests"), "?");
        const auto workShowsTheAnswer = [&] { return user.textIn("Work this frame").find("45") != std::string::npos; };
        QVERIFY(!workShowsTheAnswer());
        user.key(Qt::Key_F6);
        QVERIFY(workShowsTheAnswer());
        user.key(Qt::Key_F8);
        user.clickOn("One for each rock");
        QVERIFY(workShowsTheAnswer());
        QCOMPARE(textOf(user, "Box tests"), "45");
        for (const char* line :
             {"", "", "move every object", "", "", "for each object a:", "if their boxes overlap:"}) {
            user.clickOn("Step inside");
            QCOMPARE(currentCode(user), line);
        }
        VERIFY_CONTAINS(user.textIn("Lesson"), "You said: One for each rock\nThe answer: One for every possible");
    }

    void walkingThroughAFrameIsNotCalledAPause()
    {
        User user;
        openLesson(user, 2);
        pauseAndPredict(user);
        VERIFY_CONTAINS(textOf(user, "Hint"), "Play is paused");
        user.key(Qt::Key_F11);
        QVERIFY(!user.shows("Hint"));
    }

    void progressIsRememberedAndCanBeForgotten()
    {
        {
            User user;
            openLesson(user, 2);
            pauseAndPredict(user);
            user.clickOn("Active filter");
            user.step(5);
            user.key(Qt::Key_Q, Qt::ControlModifier);
            QVERIFY(!user.window().isVisible());
        }
        User user(User::Memory::Kept);
        QVERIFY(user.widget("Lesson").width() >= 340);
        VERIFY_CONTAINS(user.textIn("Lesson"), "in front\n1 of 3");
        openLesson(user, 2);
        VERIFY_CONTAINS(user.textIn("Lesson"), "Step 2 of 3");
        user.answer("Yes");
        user.menu({"Learn", "Forget my progress"});
        VERIFY_CONTAINS(user.textIn("Lesson"), "in front\n0 of 3");
    }

    void aLessonNeverCostsUnsavedWork()
    {
        User user("'objects': [{'id': 'a', 'type': 'x', 'box': [0, 0, 9, 9]}]");
        user.key(Qt::Key_BracketRight, Qt::ControlModifier);
        user.answer("Cancel");
        openLesson(user, 1);
        QVERIFY(user.window().lessonRunner().attempt() == nullptr && user.level().find("a") != nullptr);
    }

    void aHiddenFaultStaysHiddenUntilItIsNamed()
    {
        User user;
        openLesson(user, ui::builtInCourse().size() - 1);
        user.showTab("Faults");
        const auto& box = dynamic_cast<QAbstractButton&>(user.widget("ignore-size"));
        user.choose("The hidden fault", "report-twice");
        VERIFY_CONTAINS(textOf(user, "Hint"), "It is not report-twice");
        QVERIFY(!box.isChecked() && !box.isEnabled() && user.banner(ui::Banners::Topic::Faults).empty());
        user.choose("The hidden fault", "ignore-size");
        QVERIFY(box.isChecked());
        VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Faults), "ignore-size");
    }

    void aHiddenFaultCannotBeFoundByTryingEachName()
    {
        User user;
        openLesson(user, ui::builtInCourse().size() - 1);
        user.choose("The hidden fault", "report-twice");
        user.clickOn("Again");
        user.choose("The hidden fault", "double-free");
        user.clickOn("Again");
        QVERIFY(!user.widget("The hidden fault").isEnabled());
        VERIFY_CONTAINS(textOf(user, "Hint"), "does not count");
    }

    void thePseudoCodeChangesWithTheFault()
    {
        User user;
        openLesson(user, 11);
        pauseAndPredict(user);
        VERIFY_CONTAINS(user.textIn("Lesson"), "contacts.clear()");
        user.clickOn("stale-contacts");
        QTRY_VERIFY(user.textIn("Lesson").find("contacts.clear()") == std::string::npos);
        VERIFY_CONTAINS(user.textIn("Lesson"), "contacts are kept");
    }

    void oneKeyGoesToTheAnswerAndThenToTheControl()
    {
        User user;
        openLesson(user, 14);
        user.key(Qt::Key_F4);
        user.type("4");
        user.key(Qt::Key_Return);
        VERIFY_CONTAINS(user.textIn("Lesson"), "You said: 4");
        user.clickOn("Show a hint");
        VERIFY_CONTAINS(user.textIn("Lesson"), "lie on a corner");
        user.key(Qt::Key_F4);
        QVERIFY(user.widget("Strategy").hasFocus());
    }

    void exportedProgressHasTheFirstAnswer()
    {
        User user;
        openLesson(user, 19);
        user.clickOn("It misses pairs");
        user.clickOn("Again");
        user.clickOn("It gives too many candidates");
        user.onDialog([&user](QWidget& /*dialog*/) {
            QTest::keyClicks(&user.widget("Your name"), "=A, B");
            user.clickOn("Save");
        });
        user.pickFile(user.path("mine.csv"));
        user.menu({"Learn", "Export my progress"});
        VERIFY_CONTAINS(*readFile(user.path("mine.csv").toStdString()),
                        "\"'=A, B\",\"19. Write your own broad phase\",1,yes,\"It misses pairs\",no,0");
    }

    void markdownIsShownAndHtmlStaysText()
    {
        User user;
        QVERIFY(user.window().files().open(
            user.write("mine.json",
                       doubleQuoted("{'format': 'broadscope-lesson', 'version': 2, 'title': 'T', 'level': " +
                                    levelText("'objects': []") + ", 'steps': [{'text': '**bold** <i>plain</i>'}]}"))));
        user.settle();
        VERIFY_CONTAINS(user.textIn("Lesson"), ">bold</span> &lt;i&gt;plain");
    }

    void theAuditDoesNotSpoilTheMystery()
    {
        User user;
        openLesson(user, 9);
        pauseAndPredict(user);
        QVERIFY(user.session().playback.view().findings.empty());
        user.clickOn("Lessons");
        QVERIFY(user.session().playback.options().audit);
    }

    void aTeacherOpensFixesAndReloadsALesson()
    {
        User user;
        static_cast<void>(
            user.write("room.json", levelText("'objects': [{'id': 'a', 'type': 'x', 'box': [0, 0, 90, 90]}]")));
        QString error;
        user.pickFile(user.write("mine.json", ownLesson("Mine", "doo")));
        user.answer("OK", &error);
        user.menu({"Learn", "Open a lesson"});
        VERIFY_CONTAINS(error.toStdString(), "mine.json: steps[0].doo: the key");

        user.pickFile(user.write("mine.json", ownLesson("Mine")));
        user.key(Qt::Key_O, Qt::ControlModifier);
        VERIFY_CONTAINS(user.textIn("Lesson"), "<b>Click</b> a.");
        static_cast<void>(user.write("mine.json", ownLesson("R&D")));
        user.key(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        user.click({40, 40});
        QCOMPARE(attemptOf(user).stage(), Stage::Done);
        user.clickOn("Next step");
        VERIFY_CONTAINS(user.textIn("Lesson"), "Your lessons\nR&D\n✓ done");
    }

    void aCopyOfABuiltInLessonOpensAsTheTeachersOwn()
    {
        User user;
        openLesson(user, 3);
        user.pickFile(user.path("copy.json"));
        user.menu({"Learn", "Save a copy of this lesson"});
        QCOMPARE(user.window().lessonRunner().entry().path, user.path("copy.json"));
        VERIFY_CONTAINS(user.textIn("Lesson"), "Test only what moved");
    }

    void presentationModeEnlargesTheTextAndStillFits()
    {
        User user;
        openLesson(user, 1);
        const auto height = [&] { return user.widget("Box tests").fontMetrics().height(); };
        const int usual = height();
        user.key(Qt::Key_F8, Qt::ShiftModifier);
        QVERIFY(2 * height() >= 3 * usual);
        QTRY_VERIFY(user.window().canvas().width() * user.window().canvas().height() > 1366 * 768 / 2);
        QCOMPARE(user.window().size(), QSize(1366, 768));
        const auto* page = user.widget("Lesson").findChild<QScrollArea*>();
        QVERIFY(page->widget()->width() <= page->viewport()->width());
        for (const QTabBar* tabs : user.window().findChildren<QTabBar*>())
            QVERIFY(!tabs->isVisible() || tabs->sizeHint().width() <= tabs->width());
        user.key(Qt::Key_F8, Qt::ShiftModifier);
        QCOMPARE(height(), usual);
        for (const QHeaderView* header : user.window().findChildren<QHeaderView*>())
            QVERIFY(header->fontMetrics().height() <= usual);
    }
};

BROADSCOPE_SUITE(CourseTest)

}  // namespace broadscope::test

#include "course_test.moc"
