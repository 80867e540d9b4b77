#include "core/base/text.h"
#include "core/capture/trace_index.h"
#include "core/capture/trace_writer.h"
#include "core/experiments/run_diff.h"
#include "core/frame/engine_state.h"
#include "core/sources/simulation_source.h"
#include "core/sources/trace_source.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QTemporaryDir>

#include <sstream>

namespace broadscope::test {

class EngineFormsTest : public QObject {
    Q_OBJECT

    static std::string sample(const std::string& ending)
    {
        return bytesOf(sourceFolder() / ("tests/samples/traces/trace-v2." + ending));
    }

    static std::string oneFrame(const std::string& header, const std::string& frame)
    {
        return engineTraceText(header, 1, [&](int) { return frame; });
    }

    static std::string warningsOf(const std::string& bytes)
    {
        TraceReader reader = readerOf(bytes);
        const Result<RunCheck> check = checkTrace(reader);
        std::string text = check ? "" : check.error().text();
        for (const Diagnostic& warning : reader.takeWarnings()) text += warning.text() + '\n';
        return text;
    }

    static std::string asTrace(const Level& level, FrameNumber last, TraceForm form)
    {
        std::string bytes;
        writeRunAsTrace(
            level, last, form, [&](std::string_view more) { return !(bytes += more).empty(); },
            [](double) { return true; });
        return bytes;
    }

private Q_SLOTS:
    /// Every later release must be able to open all that an earlier one saved, so the samples never change.
    void bothFrozenSamplesHoldEveryKey()
    {
        const std::vector<TraceRecord> records = recordsOf(sample("bstrace"));
        QVERIFY(records == recordsOf(sample("jsonl")));
        for (const TraceForm form : {TraceForm::JsonLines, TraceForm::Binary})
            QVERIFY(recordsOf(inForm(records, form)) == records);

        std::bitset<ObjectRecord::mostKeys> given;
        for (const TraceRecord& record : std::span(records).subspan(1)) {
            for (const ObjectRecord& object : std::get<TraceFrame>(record).engine.value().objects)
                given |= object.given;
        }
        QCOMPARE(given.count(), 26U);
        const EngineRules rules = std::get<TraceHeader>(records[0]).engine.value();
        QVERIFY(rules.engine == "Made-up 1.0" && rules.margin == 0.125F && rules.lag == 1 && rules.events.ends);
        QVERIFY(rules.never.holds(BodyWord::Sensor, BodyWord::Kinematic) && rules.layers.at(2) == "pickups");
        QCOMPARE(warningsOf(sample("bstrace")), "");
        QCOMPARE(spelled(checkOf(sample("bstrace")).log.findings()), "filtered 7 héros 2-2");
    }

    void framesAreInPixelsWithYDown()
    {
        const FramePtr frame = framesIn(sample("jsonl")).at(0);
        QVERIFY((objectIn(*frame, "héros").box == Box{-4, -16, 8, 16}));
        QVERIFY(std::abs(frame->poses[1].now.angle + 28.6479F) < 1e-3F);
        const EngineState& engine = *frame->engine;
        QVERIFY((engine.objects[0].velocity == Vec2{100, 0} && engine.objects[1].usedBounds == Box{4, -14, 12, 12}));
        QVERIFY((engine.contacts.at(0).normal == Vec2{0, 1} && engine.contacts[0].depth == 0.125F));
        QVERIFY(engine.queries.size() == 4 && engine.marks.size() == 4 && frame->rules->margin == 0.25F);
        QCOMPARE(spelled(*frame, frame->pairs), "floor+héros");
    }

    void aKeepFrameChangesOnlyWhatItNames()
    {
        const std::vector<FramePtr> frames = framesIn(sample("jsonl"));
        const auto sent = [&](std::size_t number, const char* id) {
            return frames[number]
                ->engine->objects[frames[number]->slotOf(frames[number]->identityNamed(id).value()).value()]
                .sent;
        };
        QVERIFY(!frames[1]->identityNamed("rail"));
        QVERIFY(sent(1, "héros")->group == 0 && !sent(1, "héros")->partial && sent(1, "héros")->name == "Hero");
        QVERIFY(sent(2, "héros")->radians && !sent(2, "héros")->angle);
        QVERIFY(sent(1, "crate")->jumped && !sent(1, "crate")->from && !sent(2, "crate")->jumped);
        QCOMPARE(sent(3, "floor"), sent(0, "floor"));
    }

    void plainBoxesOfVersion1MayBeSentInVersion2()
    {
        TraceFrame boxes{0, {"wall"}, {{"w", 0, {1, 2, 3, 4}, {}, CollisionFilter{2, 5}}}};
        const FramePtr frame = framesIn(inForm({TraceHeader{.engine = EngineRules()}, boxes}, TraceForm::Binary)).at(0);
        QVERIFY((frame->engine && objectIn(*frame, "w").box == Box{1, 2, 3, 4} &&
                 frame->rules->of(0).filter == CollisionFilter{2, 5}));
    }

    void aMessageNamesThePlaceAndTheCause_data()
    {
        QTest::addColumn<std::string>("bytes");
        QTest::addColumn<std::string>("expected");
        const auto row = [](const std::string& bytes, const std::string& expected) {
            QTest::newRow(expected.c_str()) << bytes << expected;
        };
        row(oneFrame("'lag': 61", ""), "line 1, lag: ");
        row(oneFrame("'margin': -1", ""), "line 1: margin must be from 0");
        row(oneFrame("'never': [['static', 'fixed']]", ""), "line 1, never[0][1]: ");
        row(oneFrame("", "'objects': [{'id': 1}]"), "line 2: the object \"1\" has neither");
        row(oneFrame("", "'objects': [{'id': 1, 'shape': {'circle': -1}}]"), "line 2, objects[0].shape.circle: ");
        row(oneFrame("", "'objects': [{'id': 1, 'box': [0, 0, 1, 1], 'body': 'sensor'}]"), "for a sensor, write");
        row(oneFrame("", "'objects': [{'id': 1, 'box': [0, 0, 1, 1], 'sensr': true}]"), "did you mean \"sensor\"");
        row(oneFrame("", "'events': [{}]"), "line 2, events[0]: an event must have one of");
        row(oneFrame("", "'events': [{'begin': [1, 2]}]"), "they are not checked, because the header lacks");
        row(oneFrame("", "'queries': [{'box': [0, 0, 1, 1], 'hit': 1}]"), "is for a ray's nearest hit");
        row(oneFrame("", "'queries': [{'ray': [0, 0, NaN, 1]}]"), "a query is skipped");
        row(oneFrame("", "'objects': [{'id': 'bow', 'shape': {'polygon': [[0, 0], [9, 9], [9, 0], [0, 9]]}}]"),
            "\"bow\" crosses itself");
        row(engineTraceText("", 2, [](int n) { return n == 0 ? "" : "'frame': 5, 'keep': true"; }),
            "line 3: this frame has \"keep\", but the frame before");
        row(traceText("'margin': 1", {""}), "margin: is skipped, because it needs \"version\": 2");
        row(traceText("'pairsAre': 'begins'", {""}), "\"begins\" needs \"version\": 2");
    }

    void aMessageNamesThePlaceAndTheCause()
    {
        QFETCH(std::string, bytes);
        QFETCH(std::string, expected);
        VERIFY_CONTAINS(warningsOf(bytes), expected);
    }

    void aBodyThatBlowsUpIsAFindingAndNotABadFile()
    {
        const std::string bytes = engineTraceText("", 3, [](int n) {
            return std::string("'objects': [{'id': 'ball', 'shape': {'circle': 1}, 'at': [1, 1], 'radians': ") +
                   (n == 1 ? "NaN" : "0") + "}]";
        });
        for (const TraceForm form : {TraceForm::JsonLines, TraceForm::Binary})
            QCOMPARE(spelled(checkOf(inForm(recordsOf(bytes), form)).log.findings()), "bad-box ball 1-1");
    }

    void aRunWithShapesIsWrittenAsVersion2AndReadsBackTheSame()
    {
        for (const char* name : {"pinball", "faults/one-sided-axes"}) {
            const std::string bytes = asTrace(demo(name), 90, TraceForm::Binary);
            TraceReader reader = readerOf(bytes);
            const auto difference = firstDifference(*streamLevel(demo(name), Detail::Full), *streamTrace(reader), {},
                                                    [](double) { return true; });
            QCOMPARE(*difference ? (*difference)->message : "no difference", "no difference");
        }
        QVERIFY(std::ranges::none_of(checkOf(asTrace(demo("pinball"), 200, TraceForm::JsonLines)).log.findings(),
                                     &Finding::isError));
        QCOMPARE(checkOf(asTrace(demo("faults/stale-bounds"), 110, TraceForm::JsonLines))
                     .log.findings()
                     .at(0)
                     .cause.value()
                     .name,
                 "stale-bounds");
        VERIFY_CONTAINS(asTrace(demo("bullet-storm"), 0, TraceForm::JsonLines), "\"version\": 1");
    }

    void anIndexGivesAnyKeepFrameAsTheStreamDoes()
    {
        const std::string bytes = engineTraceText("", 400, [](int n) {
            std::string objects =
                "{'id': 'ball', 'at': [" + std::to_string(n) + ", 0]" + (n == 0 ? ", 'shape': {'circle': 3}}" : "}");
            for (int tile = 0; n == 0 && tile < 300; ++tile)
                objects +=
                    replaced(", {'id': N, 'box': [N0, 9, 10, 10], 'body': 'static'}", "N", std::to_string(tile + 1));
            return std::string(n > 0 ? "'keep': true, " : "") + "'objects': [" + objects + "]";
        });
        const QTemporaryDir folder;
        const std::string path = folder.filePath("keep.jsonl").toStdString();
        std::ofstream(path, std::ios::binary) << bytes;
        TraceIndex index(path, RecordFile::Kind::Finished, std::size_t{8} << 20U);
        while (*index.scan()) {
        }
        const std::vector<FramePtr> frames = framesIn(bytes);
        for (const FrameNumber number : {398, 3, 250, 120}) {
            int read = 0;
            const FramePtr frame = *index.at(number, [&](double) { return ++read > 0; });
            QVERIFY(!differenceBetween(*frame, *frames.at(static_cast<std::size_t>(number))));
            QVERIFY(read < 130);
        }
    }

    void forgottenIdsChangeNoFrameAndRaiseNoAlarm()
    {
        const std::string bytes = engineTraceText("'events': ['begin', 'end']", 200, [](int n) {
            const std::string first =
                "{'id': 'wall', 'box': [0, 0, 9, 9], 'partOf': 'house'}, {'id': 'vine', 'box': [0, 0, 1, 9]}, ";
            return (n == 0 ? "'events': [{'begin': ['vine', 'house']}], "
                           : "'keep': true, 'gone': [" + std::to_string(n - 1) + "], ") +
                   "'objects': [" + (n == 0 ? first : "") + "{'id': " + std::to_string(n) +
                   ", 'box': [50, 0, 2, 2]}], 'pairs': [['vine', 'house']]";
        });
        TraceReader forgetful(RecordFile(std::make_unique<std::istringstream>(bytes), "x"),
                              std::make_shared<FrameMaker>(IdTable(5)));
        const std::vector<FramePtr> frames = framesIn(bytes);
        const auto check = checkTrace(forgetful, allFrames, [&](const FramePtr& frame) {
            return !differenceBetween(*frame, *frames.at(static_cast<std::size_t>(frame->number)));
        });
        QCOMPARE(check->frames.value().last, 199);
        QCOMPARE(spelled(check->log.findings()), "");
        QVERIFY(!forgetful.bookmark().frame->names->contains("0"));
    }
};

BROADSCOPE_SUITE(EngineFormsTest)

}  // namespace broadscope::test

#include "engine_forms_test.moc"
