#include "core/base/random.h"
#include "core/base/text.h"
#include "core/capture/trace_index.h"
#include "core/capture/trace_recorder.h"
#include "core/capture/trace_writer.h"
#include "core/formats/native/frame_writer.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QTemporaryDir>

#include <sstream>

namespace broadscope::test {

class TraceFormsTest : public QObject {
    Q_OBJECT

    static std::string sample(const std::string& ending)
    {
        return bytesOf(sourceFolder() / ("tests/samples/traces/trace-v1." + ending));
    }

    static std::string errorIn(const std::string& bytes)
    {
        try {
            framesIn(bytes);
        } catch (const std::runtime_error& error) {
            return error.what();
        }
        return {};
    }

    static std::string summaryOf(const Frame& frame)
    {
        std::string text = std::to_string(frame.number) + ": " + spelled(frame, frame.pairs) + " / ";
        for (const FramePair& pair : frame.pairs) text += std::to_string(pair.age);
        for (const FrameObject& object : frame.objects) text += frame.nameOf(object.identity) + toText(object.from.x);
        return text + spelled(frame, frame.ended);
    }

    static void mutate(std::string& bytes, Random& random)
    {
        constexpr std::array<std::string_view, 10> words{
            "1e999", "-1", "null", "NaN", "[]", "{}", "\"\"", "\xff\xff\xff\xff", "99999999999999999999", "0"};
        const std::size_t at = random.below(bytes.size());
        const std::size_t digit = std::min(bytes.size() - 1, bytes.find_first_of("0123456789", at));
        switch (random.below(6)) {
        case 0: bytes[at] = static_cast<char>(random.next()); break;
        case 1: bytes.erase(at, random.below(12)); break;
        case 2: bytes.insert(at, bytes.substr(random.below(bytes.size()), random.below(40))); break;
        case 3: bytes[digit] = static_cast<char>('0' + random.below(10)); break;
        default: bytes.replace(digit, 1, words.at(random.below(words.size())));
        }
    }

private Q_SLOTS:
    /// Every later release must be able to open all that an earlier one saved, so the samples never change.
    void bothFrozenSamplesHoldEveryField()
    {
        const std::vector<TraceRecord> records = recordsOf(sample("bstrace"));
        QVERIFY(records == recordsOf(sample("jsonl")));
        QCOMPARE(records.size(), 5U);

        const auto& header = std::get<TraceHeader>(records[0]);
        QVERIFY(
            (header.rules == GameRules{"Every field", PairsAre::Candidates, true, 2, true, true, MaskRule::Both, 16}));
        QVERIFY(header.world->wraps() && header.types.at(0).colour && header.types.at(1).swept);
        const auto& first = std::get<TraceFrame>(records[1]);
        QVERIFY((first.objects.at(1) == TraceObject{"7", 1, {14, 12, 6.5, 6}, {}, CollisionFilter{4, 3}}));
        QCOMPARE(first.objects[0].filter->mask, ~std::uint64_t{0});
        QVERIFY((first.pcls == std::vector<TracePcl>{{{0, 0}, true, {"héros", "7"}}}));
        QVERIFY((first.timings == std::vector<GameTiming>{{"collide", 0.25}, {"draw", 3}}));
        QCOMPARE(first.notes.at(0), "wave <1>");
        const auto& second = std::get<TraceFrame>(records[2]);
        QVERIFY((second.objects.at(0).jumped && second.objects.at(2).from == Vec2{2, 14} && second.objects[2].rounded));
        QCOMPARE(second.ignored.at(0).reason, "a dud");
        QCOMPARE(std::get<TraceFrame>(records[3]).pools.at(0).why, Retirement::Expired);

        for (const TraceForm form : {TraceForm::JsonLines, TraceForm::Binary})
            QVERIFY(recordsOf(inForm(records, form)) == records);
        QCOMPARE(spelled(checkOf(sample("bstrace")).log.findings()), "pool-exhausted gun 1-1; missed 7 héros 2-2");
    }

    void piecesOfAnySizeGiveTheSameRecords()
    {
        for (const std::string& bytes : {sample("jsonl"), sample("bstrace")}) {
            TraceParser parser("socket", limits::traceRecordOnSocket);
            std::vector<TraceRecord> records;
            for (const char byte : bytes) {
                parser.feed({&byte, 1});
                if (auto record = parser.next(); *record) records.push_back(**record);
            }
            QVERIFY(records == recordsOf(bytes));
        }
    }

    void aLineEndSplitBetweenTwoPiecesCountsOnce()
    {
        for (const char* lineEnd : {"\n", "\r", "\r\n"}) {
            TraceParser parser("game", limits::traceRecordOnSocket);
            std::string error;
            for (const char byte : replaced(traceText("", {"", ""}) + "\n!", "\n", lineEnd)) {
                parser.feed({&byte, 1});
                if (const auto record = parser.next(); !record) error = record.error().text();
            }
            VERIFY_CONTAINS(error, "game: line 5: not a trace");
        }
    }

    void aTraceCutAnywhereOpensUpToItsLastWholeFrame()
    {
        const std::vector<TraceRecord> records = recordsOf(sample("jsonl"));
        for (const TraceForm form : {TraceForm::JsonLines, TraceForm::Binary}) {
            const std::string whole = inForm({records.begin(), records.end() - 1}, form);
            const std::string last = writeRecord(records.back(), form);
            for (std::size_t kept = 1; kept + 1 < last.size(); ++kept) {
                TraceReader reader = readerOf(whole + last.substr(0, kept));
                QCOMPARE(checkTrace(reader)->frames->last, 2);
                VERIFY_CONTAINS(reader.takeWarnings().at(0).text(),
                                "cut off here, perhaps by a crash, so it ends at frame 2");
            }
        }
    }

    void whatALaterVersionAddsIsSkipped()
    {
        const std::vector<TraceRecord> records = recordsOf(sample("bstrace"));
        const std::string unknown("\x63\x03\0\0\0abc", 8);
        std::string frame = writeRecord(records[4], TraceForm::Binary) + unknown;
        frame[1] = static_cast<char>(frame.size() - 5);
        QVERIFY(recordsOf(inForm({records.begin(), records.end() - 1}, TraceForm::Binary) + unknown + frame) ==
                records);

        TraceReader reader = readerOf(traceText("'mood': 1", {"'pares': []"}) + "{\"weather\": 3}\n");
        QCOMPARE(checkTrace(reader)->frames->last, 0);
        const std::vector<Diagnostic> warnings = reader.takeWarnings();
        QCOMPARE(warnings.size(), 3U);
        VERIFY_CONTAINS(warnings[1].text(), "line 2, pares: is not known here");
        VERIFY_CONTAINS(warnings[1].text(), "pairs");
    }

    void filesAsOtherSystemsSaveThemAreRead()
    {
        const std::string plain = sample("jsonl");
        for (const std::string& bytes : {"\xef\xbb\xbf" + replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\n\n"),
                                         plain.substr(0, plain.size() - 1), plain + std::string(100, '\0')}) {
            QVERIFY(beginsAsTrace(bytes));
            QVERIFY(recordsOf(bytes) == recordsOf(plain));
        }
        QVERIFY(!beginsAsTrace(levelText("'objects': []")));
    }

    void anErrorNamesTheFileThePlaceAndTheCause_data()
    {
        QTest::addColumn<std::string>("bytes");
        QTest::addColumn<std::string>("expected");
        const auto row = [](const std::string& bytes, const std::string& expected) {
            QTest::newRow(expected.c_str()) << bytes << expected;
        };
        row(doubleQuoted("{'frame': 0}\n"), "game.trace: line 1: a trace must begin with its header");
        row(doubleQuoted("{'format': 'broadscope-trace', 'version': 3}\n"), "game.trace: line 1, version: ");
        row(traceText("'pairsAre': 'guesses'", {}), "line 1, pairsAre: ");
        row(traceText("", {"", "'objects': [{'id': 1, 'box': [0, 0, 1]}]"}), "line 3, objects[0].box: ");
        row(traceText("", {"'objects': [{'id': 1}]"}), "line 2, objects[0]: \"box\" is missing");
        row(traceText("", {"'pairs': [[1]]"}), "line 2, pairs[0]: ");
        row(traceText("", {"'pairs': [,]"}), "line 2, column 24");
        row(traceText("", {"'frame': -1"}), "line 2, frame: ");
        row(traceText("", {"'pools': [{'pool': 'p', 'fire': 250000}]"}), "more slots than the limit of 250,000");
        row(traceText("", {""}) + "Segmentation fault\n", "line 3: not a trace");
        row(writeRecord(TraceHeader{}, TraceForm::Binary) + "\x02\xff\xff\xff\x7f", "larger than the limit of 256 MB");
    }

    void anErrorNamesTheFileThePlaceAndTheCause()
    {
        QFETCH(std::string, bytes);
        QFETCH(std::string, expected);
        VERIFY_CONTAINS(errorIn(bytes), expected);
    }

    void seededMutationsAreReadOrRefused()
    {
        Random random(7);
        for (const std::string name : {"v1.jsonl", "v1.bstrace", "v2.jsonl", "v2.bstrace"}) {
            const std::string seed = bytesOf(sourceFolder() / ("tests/samples/traces/trace-" + name));
            std::array<int, 2> outcomes{};
            for (int round = 0; round < 2500; ++round) {
                std::string bytes = seed;
                for (std::uint32_t count = 1 + random.below(3); count > 0; --count) mutate(bytes, random);
                ++outcomes.at(exerciseTrace(bytes) == 4 ? 1 : 0);
            }
            QVERIFY(outcomes[0] > 100 && outcomes[1] > 100);
        }
    }

    void aRecorderKeepsWhatCameBeforeAnyTrouble()
    {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("out.bstrace").toStdString();
        TraceRecorder recorder(path, TraceForm::Binary);
        const auto troubleWith = [&](const std::string& bytes) {
            recorder.begin("the game");
            std::optional<TraceRecorder::Failure> failure = recorder.receive(bytes);
            if (!failure) failure = recorder.end();
            return failure ? failure->why.text() : "";
        };
        VERIFY_CONTAINS(troubleWith("GET / HTTP/1.1\r\n"), "the game: line 1: not a trace");
        QVERIFY(!std::filesystem::exists(path));
        VERIFY_CONTAINS(troubleWith(sample("jsonl") + "garbage"), "line 6: not a trace");
        VERIFY_CONTAINS(troubleWith(sample("bstrace") + "\x02\x01\x01\x01\x05"), "larger than the limit of 64 MB");
        VERIFY_CONTAINS(troubleWith(sample("jsonl") + "{\"frame\": 9, \"obj"), "broke off in the middle of a frame");
        QCOMPARE(troubleWith(sample("bstrace")), "");
        QCOMPARE(framesIn(bytesOf(path)).size(), 16U);
        QCOMPARE(recorder.framesDropped(), 8);
    }

    void anIndexGivesAnyFrameAsTheStreamDoesWithinItsBudget()
    {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("run.bstrace").toStdString();
        {
            std::ofstream file(path, std::ios::binary);
            writeRunAsTrace(
                demo("bullet-storm"), 500, TraceForm::Binary,
                [&](std::string_view bytes) { return static_cast<bool>(file << bytes); },
                [](double /*done*/) { return true; });
        }
        const std::vector<FramePtr> frames = framesIn(bytesOf(path));
        constexpr std::size_t budget = std::size_t{2} << 20U;
        QVERIFY(std::filesystem::file_size(path) > budget);

        TraceIndex index(path, RecordFile::Kind::Finished, budget);
        while (*index.scan()) QVERIFY(index.bytesUsed() <= budget);
        Random random(3);
        for (int seek = 0; seek < 25; ++seek) {
            const std::uint32_t number = random.below(frames.size());
            QCOMPARE(summaryOf(**index.at(number, [](double /*done*/) { return true; })), summaryOf(*frames[number]));
            QVERIFY(index.bytesUsed() <= budget);
        }
    }

    void endlessNewIdsAreForgottenWithoutChangingTheFrames()
    {
        std::vector<std::string> lines;
        lines.reserve(300);
        for (int number = 0; number < 300; ++number) {
            lines.push_back(
                replaced("'objects': [{'id': 'wall', 'box': [0, 0, 9, 9]}, {'id': N, 'box': [1, 1, 2, 2]}], "
                         "'pairs': [['wall', N]]",
                         "N", std::to_string(number / 3)));
        }
        const std::string bytes = traceText("", lines);
        TraceReader forgetful(RecordFile(std::make_unique<std::istringstream>(bytes), "x"),
                              std::make_shared<FrameMaker>(IdTable(5)));
        for (const FramePtr& frame : framesIn(bytes)) QCOMPARE(summaryOf(**forgetful.next()), summaryOf(*frame));
        QVERIFY(!forgetful.bookmark().frame->names->contains("0"));
    }
};

BROADSCOPE_SUITE(TraceFormsTest)

}  // namespace broadscope::test

#include "trace_forms_test.moc"
