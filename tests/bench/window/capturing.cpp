#include "core/base/random.h"
#include "core/capture/client/broadscope_capture.h"
#include "core/capture/trace_index.h"
#include "core/contacts/collision_world.h"
#include "core/experiments/check_run.h"
#include "core/frame/frame.h"
#include "core/history/history.h"
#include "core/level/generated_scene.h"
#include "tests/bench/bench.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QTemporaryDir>

#include <future>
#include <iostream>

namespace broadscope::bench {
namespace {

enum class Sending : std::uint8_t { OneByOne, ByType };

/// All of the client's calls, with a pair for every ten boxes. A frame is sent 60 times a second, as a game would.
void timeClient(const char* name, const std::string& target, std::size_t objects, Sending sending)
{
    constexpr std::array types{"player", "enemy", "bullet", "wall"};
    const Level level = generateScene(SceneKind::Swarm, objects).asLevel();
    std::vector<std::uint64_t> ids;
    std::vector<float> boxes;
    for (const LevelObject& object : level.objects) {
        ids.push_back(ids.size());
        boxes.insert(boxes.end(), {object.box.x, object.box.y, object.box.width, object.box.height});
    }
    const auto sendBoxes = [&](bsc_capture* capture) {
        for (std::size_t type = 0; type < types.size(); ++type) {
            const std::size_t first = objects * type / types.size();
            const std::size_t end = objects * (type + 1) / types.size();
            if (sending == Sending::ByType) {
                bsc_boxes(capture, types.at(type), &ids[first], &boxes[4 * first], end - first);
                continue;
            }
            for (std::size_t id = first; id < end; ++id)
                bsc_box(capture, id, types.at(type), boxes[4 * id], boxes[4 * id + 1], boxes[4 * id + 2],
                        boxes[4 * id + 3]);
        }
    };

    bsc_capture* capture = bsc_open(target.c_str(), nullptr);
    std::vector<double> times(300);
    std::vector<double> endings;
    endings.reserve(times.size());
    int dropped = 0;
    for (double& time : times) {
        dropped += bsc_is_recording(capture) != 0 ? 0 : 1;
        time = millisecondsFor([&] {
            sendBoxes(capture);
            for (std::size_t id = 1; id < objects; id += 10) bsc_pair(capture, id - 1, id);
            endings.push_back(millisecondsFor([&] { bsc_end_frame(capture); }));
        });
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    bsc_close(capture);
    std::ranges::sort(times);
    std::ranges::sort(endings);
    std::cout << name << ": median " << times[times.size() / 2] << " ms, of which ending the frame "
              << endings[endings.size() / 2] << " ms, 95th percentile " << times[times.size() * 95 / 100] << " ms, "
              << dropped << " of " << times.size() << " frames dropped\n";
}

void timeEachTarget(std::size_t objects, Sending sending)
{
    const QTemporaryDir folder;
    timeClient("  to a file", folder.filePath("bench.bstrace").toStdString(), objects, sending);

    QTcpServer server;
    if (!server.listen(QHostAddress::LocalHost)) throw std::runtime_error("there is no free port");
    const std::string target = "tcp:" + std::to_string(server.serverPort());
    const auto game = std::async(std::launch::async, timeClient, "  to a socket", target, objects, sending);
    if (!server.waitForNewConnection(10'000)) throw std::runtime_error("the client did not connect");
    for (QTcpSocket* socket = server.nextPendingConnection(); socket->waitForReadyRead();) socket->readAll();
    game.wait();
    server.close();
    timeClient("  with no viewer", target, objects, sending);
}

}  // namespace

void benchmarkCapture(std::size_t objects)
{
    std::cout << "bsc_boxes for each of four types\n";
    timeEachTarget(objects, Sending::ByType);
    std::cout << "bsc_box for each box\n";
    timeEachTarget(objects, Sending::OneByOne);
}

/// `check` on a compact trace of 1,000 frames of the swarm, beside only making its frames.
void benchmarkCheckingTrace(std::size_t objects)
{
    const QTemporaryDir folder;
    const std::string path = folder.filePath("swarm.bstrace").toStdString();
    const GeneratedScene scene = generateScene(SceneKind::Swarm, objects);
    CollisionWorld world(scene.setup.space, {.strategy = Strategy::Packed});
    world.setInteraction({}, true);
    for (const ObjectSpec& object : scene.objects) world.objects().create(object);
    bsc_capture* capture = bsc_open(path.c_str(), nullptr);
    for (int frame = 0; frame < 1000; ++frame) {
        world.step();
        for (Slot slot = 0; slot < objects; ++slot) {
            const Box& box = world.objects().inSlot(slot).box;
            bsc_box(capture, slot, "mover", box.x, box.y, box.width, box.height);
        }
        for (const Pair& pair : world.contacts().pairs()) bsc_pair(capture, pair.a.slot, pair.b.slot);
        bsc_end_frame(capture);
    }
    bsc_close(capture);

    const double kilobytes = static_cast<double>(std::filesystem::file_size(path)) / 1000;
    const auto rateOf = [&](auto work) { return kilobytes / millisecondsFor(work); };
    TraceReader reading{std::filesystem::path(path)};
    TraceReader checking{std::filesystem::path(path)};
    std::cout << kilobytes / 1000 << " MB. MB a second: making frames " << rateOf([&] {
        while (*reading.next()) {
        }
    }) << ", check "
              << rateOf([&] { static_cast<void>(checkTrace(checking)); }) << '\n';
}

void benchmarkScrubbing(const char* path)
{
    TraceIndex index(path, RecordFile::Kind::Finished, History::usualBudget);
    const double scanning = millisecondsFor([&] {
        while (*index.scan()) {
        }
    });
    constexpr int seeks = 50;
    Random random(2);
    const double seeking = millisecondsFor([&] {
        for (int seek = 0; seek < seeks; ++seek) {
            static_cast<void>(index.at(random.below(static_cast<std::uint64_t>(index.last()->number + 1)),
                                       [](double /*done*/) { return true; }));
        }
    });
    std::cout << "indexed " << index.last()->number + 1 << " frames in " << scanning / 1000 << " s; a seek takes "
              << seeking / seeks << " ms; holds " << (index.bytesUsed() >> 20U) << " MB; peak memory "
              << peakMegabytes() << " MB\n";
}

}  // namespace broadscope::bench
