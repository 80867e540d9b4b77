#include "tests/bench/bench.h"
#include "ui/shell/main_window.h"

#include <QApplication>

#include <iostream>

namespace broadscope::bench {

/// Opens a map as the command line would, with the usual choices, and then pans over it and plays it.
void benchmarkMap(const char* path)
{
    ui::MainWindow window;
    window.showNormal();
    window.resize(1600, 900);
    QApplication::processEvents();
    ui::Playback& playback = window.session().playback;
    bool opened = false;
    const double opening = millisecondsFor([&] {
        opened = window.files().open(QString::fromLocal8Bit(path));
        playback.setPlaying(false);
        playback.synchronise();
        window.repaint();
    });
    if (!opened) return;
    std::cout << window.session().document.level().objects.size() << " objects: opened in " << opening
              << " ms, peak memory " << peakMegabytes() << " MB\n";

    constexpr int turns = 60;
    for (const char* view : {"whole", "zoomed in 4 times", "zoomed in 16 times"}) {
        const double painting = millisecondsFor([&] {
            for (int i = 0; i < turns; ++i) {
                window.canvas().zoomBy(i % 2 == 0 ? 1.01 : 1 / 1.01);
                window.canvas().repaint();
            }
        });
        std::cout << "a paint with the camera moving, " << view << ": " << painting / turns << " ms\n";
        window.canvas().zoomBy(4);
    }
    const double stepping = millisecondsFor([&] {
        for (int i = 0; i < turns; ++i) playback.step();
        playback.synchronise();
    });
    std::cout << "a step, with history and audit: " << stepping / turns << " ms\n";
}

}  // namespace broadscope::bench
