#include "core/base/random.h"
#include "tests/bench/bench.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QDockWidget>
#include <QLineEdit>
#include <QTemporaryDir>

#include <fstream>
#include <iostream>

namespace broadscope::bench {
namespace {

/// Line by line, so that making the file adds nothing to the peak that is measured.
void writeSwarm(const QString& path, std::size_t objects)
{
    const auto side = static_cast<std::uint64_t>(24 * std::sqrt(static_cast<double>(objects)));
    std::ofstream file(path.toStdString());
    file << R"({"format": "broadscope-level", "version": 1, "interactions": [["a", "b"]], "world": {"bounds": [0, 0, )"
         << side << ", " << side << R"(]}, "objects": [)";
    Random random(1);
    for (std::size_t i = 0; i < objects; ++i) {
        file << (i > 0 ? ",\n" : "\n") << R"({"id": "object-)" << i << R"(", "type": ")" << (i % 2 == 0 ? 'a' : 'b')
             << R"(", "box": [)" << random.below(side) << ", " << random.below(side) << R"(, 8, 8], "velocity": [)"
             << random.below(120) << ", " << random.below(120) << "]}";
    }
    file << "]}\n";
}

}  // namespace

/// From File > Open to the first frame painted in the whole window.
void benchmarkOpening(std::size_t objects)
{
    const QTemporaryDir folder;
    writeSwarm(folder.filePath("swarm.json"), objects);
    ui::MainWindow window;
    window.resize(1600, 900);
    window.show();
    QApplication::processEvents();
    const double opening = millisecondsFor([&] {
        window.files().open(folder.filePath("swarm.json"));
        window.session().playback.setPlaying(false);
        window.session().playback.synchronise();
        window.repaint();
    });
    std::cout << window.session().document.level().objects.size() << " objects: opened in " << opening
              << " ms, peak memory " << peakMegabytes() << " MB\n";

    window.findChild<QAction*>("Find")->trigger();
    auto* search = window.findChild<QDockWidget*>("Outline")->findChild<QLineEdit*>();
    std::cout << "outline search: " << millisecondsFor([&] { search->setText("object-77"); }) << " ms\n";
}

}  // namespace broadscope::bench
