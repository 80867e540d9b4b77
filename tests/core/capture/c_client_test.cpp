#include "core/capture/client/broadscope_capture.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QProcess>
#include <QTemporaryDir>

namespace broadscope::test {

class CClientTest : public QObject {
    Q_OBJECT

    /// A fake viewer that listens on a loopback port, and reads only when asked to.
    class Viewer {
    public:
        Viewer()
        {
            sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
            socklen_t size = sizeof address;
            auto* general = reinterpret_cast<sockaddr*>(&address);
            if (bind(m_server, general, size) != 0 || getsockname(m_server, general, &size) != 0)
                throw std::runtime_error("there is no free port");
            target = "tcp:" + std::to_string(ntohs(address.sin_port));
        }
        ~Viewer()
        {
            hangUp();
            close(m_server);
        }
        Viewer(const Viewer&) = delete;
        Viewer& operator=(const Viewer&) = delete;

        void start() const { listen(m_server, 1); }
        void hangUp()
        {
            if (m_game >= 0) close(std::exchange(m_game, -1));
            bytes.clear();
        }
        void read(int flags = MSG_DONTWAIT)
        {
            if (m_game < 0) m_game = accept(m_server, nullptr, nullptr);
            std::string piece(1U << 16U, 0);
            for (ssize_t count = 0; (count = recv(m_game, piece.data(), piece.size(), flags)) > 0;)
                bytes.append(piece, 0, static_cast<std::size_t>(count));
        }

        std::string target;
        std::string bytes;

    private:
        int m_server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
        int m_game = -1;
    };

    static void play(bsc_capture* capture, int frames, std::uint64_t boxes, Viewer* reading = nullptr)
    {
        for (int frame = 0; frame < frames; ++frame) {
            for (std::uint64_t id = 0; id < boxes; ++id) bsc_box(capture, id, "rock", static_cast<double>(id), 0, 1, 1);
            bsc_end_frame(capture);
            if (reading != nullptr) reading->read();
        }
    }

private Q_SLOTS:
    void aProgramInC99SendsEveryFieldAndNothingWhenCompiledOut()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("out.bstrace");
        const QString programs = BROADSCOPE_PROGRAMS;
        QCOMPARE(QProcess::execute(programs + "/every-call-off", {path}), 0);
        QVERIFY(!QFile::exists(path));
        QVERIFY(bytesOf(BROADSCOPE_PROGRAMS "/every-call-off").find("bsc_") == std::string::npos);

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
        viewer.read(0);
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
        for (const char* target : {"tcp:0", "tcp:70000", "tcp:example:1", "tcp:12x", "/no/such/folder/x", "/dev/full"})
            QVERIFY2(bsc_open(target, nullptr) == nullptr, target);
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
