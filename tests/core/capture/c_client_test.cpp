#include "core/capture/client/broadscope_capture.h"
#include "core/frame/engine_state.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QProcess>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTemporaryDir>

#include <array>
#include <bit>
#include <functional>
#include <thread>

namespace broadscope::test {

class CClientTest : public QObject {
    Q_OBJECT

    /// A fake viewer that listens on a loopback port, and reads only when asked to.
    class Viewer {
    public:
        Viewer()
        {
            start();
            target = "tcp:" + std::to_string(m_port = m_server.serverPort());
            m_server.close();
        }

        void start()
        {
            if (!m_server.listen(QHostAddress::LocalHost, m_port)) throw std::runtime_error("there is no free port");
        }
        void hangUp()
        {
            m_game.reset();
            bytes.clear();
        }
        /// Reads until nothing comes for this many milliseconds, or the game hangs up.
        void read(int patience = 0)
        {
            if (!m_game && m_server.waitForNewConnection(patience)) m_game.reset(m_server.nextPendingConnection());
            while (m_game && m_game->waitForReadyRead(patience)) bytes += m_game->readAll().toStdString();
        }
        void readToTheEnd() { read(60'000); }

        std::string target;
        std::string bytes;

    private:
        QTcpServer m_server;
        quint16 m_port = 0;
        std::unique_ptr<QTcpSocket> m_game;
    };

    static void play(bsc_capture* capture, int frames, std::uint64_t boxes, Viewer* reading = nullptr)
    {
        for (int frame = 0; frame < frames; ++frame) {
            for (std::uint64_t id = 0; id < boxes; ++id) bsc_box(capture, id, "rock", static_cast<double>(id), 0, 1, 1);
            bsc_end_frame(capture);
            if (reading != nullptr) reading->read();
        }
    }

    /// Runs a game once for each form of trace, and returns the two traces.
    static std::array<std::string, 2> inBothForms(const std::function<void(const char*)>& game)
    {
        const QTemporaryDir folder;
        const auto recordTo = [&](const char* name) {
            const std::string path = folder.filePath(name).toStdString();
            game(path.c_str());
            return bytesOf(path);
        };
        return {recordTo("out.bstrace"), recordTo("out.log")};
    }

    static std::string asLines(const std::string& bytes) { return inForm(recordsOf(bytes), TraceForm::JsonLines); }

    static void addBall(bsc_capture* capture, std::uint64_t id, double x, const char* off = nullptr)
    {
        const bsc_piece circle{.radius = 1};
        const bsc_object ball{.id = id, .type = "ball", .shape = {&circle, 1, {x, 0}}, .off = off};
        bsc_add_object(capture, &ball);
    }

    static void sendBadValues(const char* target)
    {
        const double nan = std::nan("");
        const bsc_options options{
            .game = "\"\n", .swept = "a,b", .pixels_per_unit = 1e9, .node_size = nan, .world = {0, 0, 5, -1}};
        const std::string layers(99, ',');
        const bsc_engine engine{.margin = -1, .lag = 61, .expect = "a:, :b,c,d:e", .layers = layers.c_str()};
        bsc_capture* capture = bsc_open_engine(target, &options, &engine);
        const std::vector<bsc_point> points(25'000, {1, 2});
        const std::array<bsc_piece, 6> pieces{
            {{.radius = nan},
             {.kind = BSC_RECT, .size = {-1, 1}},
             {.kind = BSC_POLYGON, .points = points.data(), .point_count = 2},
             {.kind = BSC_CAPSULE, .point_count = 2},
             {.centre = {1e300, 0}},
             {.kind = BSC_LOOP, .points = points.data(), .point_count = points.size()}}};
        const std::array<bsc_value, 2> values{{{.number = nan}, {.name = "caf\xc3", .kind = BSC_TEXT}}};
        const bsc_object chain{.id = 1, .shape = {pieces.data(), pieces.size(), {500, 0}, 1e6}, .body = BSC_SENSOR};
        const bsc_object shapeless{.id = 2,
                                   .name = "\xed\xa0\x80\x01",
                                   .shape = {pieces.data(), 5},
                                   .values = values.data(),
                                   .value_count = 2};
        const bsc_query noFigure{};
        const bsc_rect box{};
        const bsc_mark twoFigures{.line = points.data(), .box = &box};
        for (const bsc_object* object : {&chain, &chain, &shapeless}) bsc_add_object(capture, object);
        bsc_add_query(capture, &noFigure);
        bsc_add_mark(capture, &twoFigures);
        bsc_step_length(capture, -1);
        bsc_dirty(capture, INT32_MIN, 0);
        bsc_pool_fire(capture, "huge", UINT32_MAX, 1);
        for (std::uint32_t number = 0; number < 300; ++number) {
            const std::string name = std::to_string(number);
            bsc_pool_capacity(capture, name.c_str(), 1);
            bsc_box(capture, 10 + number, name.c_str(), 9 * number, 900, 1e-30, 1);
        }
        bsc_end_frame(capture);
        bsc_close(capture);
    }

private Q_SLOTS:
    void cleanup()
    {
        qunsetenv("BROADSCOPE_TARGET");
        qunsetenv("BROADSCOPE_EXPECT");
    }

    void everyKeyOfVersion2ArrivesInBothForms()
    {
        const auto traces = inBothForms([](const char* target) {
            const bsc_engine engine{"Mine 1.0", 0.25,         1,     BSC_NEVER(BSC_KINEMATIC, BSC_SENSOR), 1, 1,
                                    1,          "a:b, c : 7", "x,,y"};
            const std::array<bsc_point, 3> points{{{0, 0}, {4, 0.1}, {-1.5, 3}}};
            const std::array<bsc_piece, 6> pieces{{{BSC_CIRCLE, 2, {1, 1}},
                                                   {BSC_RECT, 0.5, {0, 1}, {2, 3}},
                                                   {BSC_CAPSULE, 1, {}, {}, points.data(), 2},
                                                   {BSC_POLYGON, 0, {}, {}, points.data(), 3},
                                                   {BSC_CHAIN, 0, {}, {}, points.data(), 2},
                                                   {BSC_LOOP, 0, {}, {}, points.data(), 3}}};
            const std::array<bsc_value, 3> values{
                {{"hp", BSC_NUMBER, -0.1}, {"up", BSC_FLAG, 1}, {"say", BSC_TEXT, 0, "é"}}};
            const std::array<bsc_place, 2> places{{{{1, 2}, 3}, {{4, 5}, 0}}};
            const std::array<std::uint64_t, 2> ids{7, 8};
            const bsc_rect box{1, 2, 3, 4};
            const bsc_masks masks{2, ~std::uint64_t{0}};
            const unsigned never = 0;
            const bsc_object object{7,          "a",
                                    "Ann",      {pieces.data(), 6, {5, 6}, 0.5},
                                    &box,       &points[1],
                                    &points[2], BSC_DYNAMIC,
                                    99,         &masks,
                                    -3,         &never,
                                    "o",        "b",
                                    "d",        1,
                                    1,          1,
                                    1,          1,
                                    &box,       values.data(),
                                    3};
            const bsc_contact contact{7, 8, {0, -1}, points.data(), 2, 0.5, 9, 1, 1, places.data()};
            const std::array<bsc_query, 4> queries{
                {{.name = "look",
                  .ray = points.data(),
                  .mask = &masks.category,
                  .hits = ids.data(),
                  .hit_count = 2,
                  .nearest = 1,
                  .skip = &ids[1],
                  .skip_count = 1},
                 {.ray = points.data(), .nearest = 1},
                 {.box = &box},
                 {.shape = {pieces.data(), 1, {1, 2}, 3}, .hits = ids.data(), .hit_count = 2}}};
            const std::array<bsc_mark, 2> marks{
                {{.line = points.data(), .colour = "red"}, {.shape = {.at = {1, 2}}, .text = "hi"}}};
            bsc_capture* capture = bsc_open_engine(target, nullptr, &engine);
            bsc_step_length(capture, 0.125);
            bsc_add_object(capture, &object);
            bsc_candidate(capture, 7, 8);
            bsc_add_contact(capture, &contact);
            bsc_event(capture, BSC_END, 7, 8);
            bsc_event(capture, BSC_BEGIN, 8, 7);
            for (const bsc_query& query : queries) bsc_add_query(capture, &query);
            for (const bsc_mark& mark : marks) bsc_add_mark(capture, &mark);
            bsc_end_frame(capture);
            bsc_close(capture);
        });
        const std::string expected = engineTraceText(
            R"('engine': 'Mine 1.0', 'margin': 0.25, 'lag': 1, 'never': [['kinematic', 'sensor']], 'pairsAre': 'begins',
            'events': ['begin', 'end'], 'expect': [['a', 'b'], ['c', 7]], 'layers': ['x', '', 'y'])",
            1, [](int /*frame*/) {
                return R"('dt': 0.125, 'objects': [{'id': 7, 'type': 'a', 'name': 'Ann', 'at': [5, 6], 'radians': 0.5,
                'shape': [{'circle': 2, 'centre': [1, 1]}, {'rect': [2, 3], 'centre': [0, 1], 'radius': 0.5},
                          {'capsule': [[0, 0], [4, 0.1]], 'radius': 1}, {'polygon': [[0, 0], [4, 0.1], [-1.5, 3]]},
                          {'chain': [[0, 0], [4, 0.1]]}, {'chain': [[0, 0], [4, 0.1], [-1.5, 3]], 'loop': true}],
                'box': [1, 2, 3, 4], 'velocity': [4, 0.1], 'from': [-1.5, 3], 'body': 'dynamic', 'partOf': 99,
                'category': 2, 'mask': -1, 'group': -3, 'never': [], 'off': 'o', 'blind': 'b', 'deaf': 'd',
                'sensor': true, 'jumped': true, 'asleep': true, 'oneWay': true, 'partial': true, 'drawn': [1, 2, 3, 4],
                'values': {'hp': -0.1, 'up': true, 'say': 'é'}}],
                'candidates': [[7, 8]], 'events': [{'end': [7, 8]}, {'begin': [8, 7]}],
                'contacts': [{'pair': [7, 8], 'normal': [0, -1], 'points': [[0, 0], [4, 0.1]], 'depth': 0.5,
                              'impulse': 9, 'held': true, 'sensor': true, 'at': [[1, 2, 3], [4, 5]]}],
                'queries': [{'name': 'look', 'ray': [0, 0, 4, 0.1], 'mask': 2, 'hit': 7, 'skip': [8]},
                            {'ray': [0, 0, 4, 0.1], 'hit': null}, {'box': [1, 2, 3, 4], 'hits': []},
                            {'shape': {'circle': 2, 'centre': [1, 1]}, 'at': [1, 2], 'radians': 3, 'hits': [7, 8]}],
                'draw': [{'line': [0, 0, 4, 0.1], 'colour': 'red'}, {'text': 'hi', 'at': [1, 2]}])";
            });
        QVERIFY(traces[0].starts_with("\211BSTRACE") && traces[1].starts_with('{'));
        for (const std::string& trace : traces) QCOMPARE(asLines(trace), asLines(expected));
    }

    void onlyWhatHasChangedIsSent()
    {
        const auto traces = inBothForms([](const char* target) {
            bsc_capture* capture = bsc_open(target, nullptr);
            for (int frame = 0; frame < 5; ++frame) {
                addBall(capture, 1, 0);
                addBall(capture, 2, 10, frame == 0 ? "resting" : nullptr);
                if (frame == 0) addBall(capture, 3, 20);
                if (frame == 2) bsc_box(capture, 4, "wall", 30, 0, 1, 1);
                bsc_end_frame(capture);
            }
            bsc_close(capture);
        });
        for (const std::string& trace : traces) {
            const std::vector<FramePtr> frames = framesIn(trace);
            std::vector<std::size_t> counts;
            counts.reserve(frames.size());
            for (const FramePtr& frame : frames) counts.push_back(frame->objects.size());
            QCOMPARE(counts, (std::vector<std::size_t>{3, 2, 3, 2, 2}));
            QVERIFY(frames[0]->rules->of(1).off && !frames[1]->rules->of(1).off);
        }
        QVERIFY(traces[1].ends_with(doubleQuoted("{'frame':4,'keep':true}\n")));
    }

    void aBadValueCostsOnlyItself()
    {
        for (const std::string& trace : inBothForms(sendBadValues)) {
            const FramePtr frame = framesIn(trace).at(0);
            QCOMPARE(frame->objects.size(), 302U);
            QCOMPARE(frame->pools.size(), 256U);
            QCOMPARE(frame->engine->rules->expect, (std::vector<NamePair>{{"d", "e"}}));
            QCOMPARE(frame->game->notes.size(), 11U);
            std::vector<std::size_t> pieces;
            for (const EngineObject& object : frame->engine->objects) {
                if (object.sent->shape) pieces.push_back(object.sent->shape.parts().size());
            }
            QCOMPARE(pieces, std::vector<std::size_t>{3});
            VERIFY_CONTAINS(spelled(checkOf(trace).log.findings()), "bad-box 2");
        }
    }

    void jsonLinesHoldEveryFloatExactly()
    {
        const auto traces = inBothForms([](const char* target) {
            bsc_capture* capture = bsc_open(target, nullptr);
            for (std::uint32_t id = 0; id < 5000; ++id) {
                const auto any = std::bit_cast<float>(id * 2'654'435'761U);
                bsc_box(capture, id, "", std::isfinite(any) ? any : 0, id * 20 + 1.0 / 64, id / 7.0, 1);
            }
            bsc_end_frame(capture);
            bsc_close(capture);
        });
        const auto objectsIn = [](const std::string& trace) {
            return std::get<TraceFrame>(recordsOf(trace).at(1)).objects;
        };
        QVERIFY(std::ranges::equal(
            objectsIn(traces[0]), objectsIn(traces[1]),
            [](const TraceObject& a, const TraceObject& b) { return a.box == b.box && a.rounded == b.rounded; }));
    }

    void theEnvironmentGivesTheTargetAndWhatIsExpected()
    {
        const auto traces = inBothForms([](const char* target) {
            qputenv("BROADSCOPE_TARGET", target);
            qputenv("BROADSCOPE_EXPECT", "player:coin");
            const bsc_engine engine{.expect = "bullet:wall"};
            bsc_capture* capture = bsc_open_engine(nullptr, nullptr, &engine);
            play(capture, 1, 1);
            bsc_close(capture);
        });
        for (const std::string& trace : traces) {
            QCOMPARE(framesIn(trace).at(0)->engine->rules->expect,
                     (std::vector<NamePair>{{"bullet", "wall"}, {"player", "coin"}}));
        }
    }

    void theFrameAfterAGapIsWhole()
    {
        Viewer viewer;
        viewer.start();
        bsc_capture* capture = bsc_open_engine(viewer.target.c_str(), nullptr, nullptr);
        const std::string ballast(100'000, 'x');
        const auto playOne = [&] {
            addBall(capture, 1, 0);
            bsc_note(capture, ballast.c_str());
            bsc_end_frame(capture);
        };
        for (int turn = 0; turn < 2000 && bsc_is_recording(capture) != 0; ++turn) playOne();
        playOne();
        for (int turn = 0; turn < 100'000 && bsc_is_recording(capture) == 0; ++turn, viewer.read()) playOne();
        playOne();
        std::thread closing(bsc_close, capture);
        viewer.readToTheEnd();
        closing.join();
        const FramePtr last = framesIn(viewer.bytes).back();
        QVERIFY(last->game->droppedBefore > 0);
        QCOMPARE(last->objects.size(), 1U);
    }

    void aProgramInC99SendsEveryFieldAndNothingWhenCompiledOut()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("out.bstrace");
        const QString programs = BROADSCOPE_PROGRAMS;
        QCOMPARE(QProcess::execute(programs + "/every-call-off", {path}), 0);
        QVERIFY(!QFile::exists(path));
        QVERIFY(bytesOf(BROADSCOPE_PROGRAMS "/every-call-off" BROADSCOPE_PROGRAM_ENDING).find("bsc_") ==
                std::string::npos);

        QCOMPARE(QProcess::execute(programs + "/every-call", {path}), 0);
        const std::string expected = traceText(
            R"('game': 'C', 'types': [{'name': 'shot', 'swept': true}, {'name': 'ray', 'swept': true}], 'pixelsPerUnit': 2,
            'nodeSize': 16, 'world': {'bounds': [0, 0, 90, 60], 'edges': 'wrap'}, 'yUp': true, 'pairsAre': 'candidates',
            'sharedEdges': true, 'bothDirections': true, 'masks': 'both')",
            {R"('objects': [{'id': 1, 'type': 'ship', 'box': [1, 2, 3, 4], 'jumped': true, 'category': 2, 'mask': 5},
                            {'id': 2, 'type': 'shot', 'box': [0.1, 0, 1, 1]},
                            {'id': 300, 'type': 'wall', 'box': [5, 6, 7, 8]}, {'id': -1, 'type': 'wall', 'box': [-1, -2, 0.5, 9]}],
            'interactions': [['ship', 'shot']], 'pairs': [[1, 2]], 'ignored': [[2, 1, 'shooter']], 'dirty': [[-1, 3]],
            'pcls': [{'node': [0, -2], 'rebuilt': true, 'members': [1, 2]}], 'notes': ['hello'], 'timings': {'collide': 0.5},
            'pools': [{'pool': 'gun', 'capacity': 4}, {'pool': 'gun', 'fire': 3, 'id': 2},
                      {'pool': 'gun', 'free': 3, 'why': 'offscreen'}, {'pool': 'gun', 'refuse': true}])"});
        QCOMPARE(inForm(recordsOf(bytesOf(path.toStdString())), TraceForm::JsonLines),
                 inForm(recordsOf(expected), TraceForm::JsonLines));
    }

    void aSlowViewerCostsWholeFramesAndTheGapShows()
    {
        Viewer viewer;
        viewer.start();
        bsc_capture* capture = bsc_open(viewer.target.c_str(), nullptr);
        int stalled = 0;
        for (; bsc_is_recording(capture) != 0 && stalled < 2000; ++stalled) play(capture, 1, 3000);
        QVERIFY(stalled < 2000);
        play(capture, 10, 3000);
        for (int turn = 0; turn < 100'000 && bsc_is_recording(capture) == 0; ++turn) play(capture, 1, 3000, &viewer);
        play(capture, 5, 3000, &viewer);
        std::thread closing(bsc_close, capture);
        viewer.readToTheEnd();
        closing.join();

        FrameNumber dropped = 0;
        for (const FramePtr& frame : framesIn(viewer.bytes)) {
            QCOMPARE(frame->objects.size(), 3000U);
            dropped += frame->game->droppedBefore;
        }
        QVERIFY(dropped > 0);
    }

    void aViewerMayComeLateGoAndComeAgain()
    {
        Viewer viewer;
        bsc_capture* capture = bsc_open(viewer.target.c_str(), nullptr);
        bsc_interact(capture, "rock", "ship", 1);
        play(capture, 20, 3);
        QVERIFY(bsc_is_recording(capture) == 0);

        viewer.start();
        FrameNumber last = 19;
        for (int visit = 0; visit < 2; ++visit, viewer.hangUp()) {
            for (int turn = 0; turn < 100'000 && viewer.bytes.size() < 1000; ++turn) play(capture, 1, 3, &viewer);
            const std::vector<FramePtr> frames = framesIn(viewer.bytes);
            QVERIFY(frames.at(0)->number > std::exchange(last, frames.back()->number));
            QVERIFY(!frames[0]->game->allTypesInteract);
        }
        bsc_close(capture);
    }

    void carelessCallsDoNoHarm()
    {
        for (const char* target : {"tcp:0", "tcp:70000", "tcp:example:1", "tcp:12x", "/no/such/folder/x"})
            QVERIFY2(bsc_open(target, nullptr) == nullptr, target);
        if (QSysInfo::kernelType() == "linux") QVERIFY(bsc_open("/dev/full", nullptr) == nullptr);
        play(nullptr, 2, 2);
        bsc_close(nullptr);

        const QTemporaryDir folder;
        const std::string path = folder.filePath("out.bstrace").toStdString();
        bsc_capture* capture = bsc_open(path.c_str(), nullptr);
        bsc_jumped(capture);
        bsc_filter(capture, 1, 1);
        bsc_boxes(capture, nullptr, nullptr, nullptr, 9);
        bsc_note(capture, nullptr);
        bsc_note(capture, "\xff\xfe");
        bsc_pool_refuse(capture, nullptr);
        bsc_interact(capture, nullptr, "\xff", 1);
        bsc_box(capture, ~std::uint64_t{0}, nullptr, std::nan(""), 0, 1, 1);
        for (std::uint64_t id = 0; id < 300; ++id) bsc_box(capture, id, std::to_string(id).c_str(), 0, 0, 0, 0);
        bsc_end_frame(capture);
        bsc_box(capture, 1, "unfinished", 0, 0, 1, 1);
        bsc_close(capture);
        QCOMPARE(exerciseTrace(bytesOf(path)), 1U);
        VERIFY_CONTAINS(spelled(checkOf(bytesOf(path)).log.findings()), "bad-box -1");
    }
};

BROADSCOPE_SUITE(CClientTest)

}  // namespace broadscope::test

#include "c_client_test.moc"
