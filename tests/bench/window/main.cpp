#include "tests/bench/bench.h"

#include <QApplication>
#include <QTemporaryDir>
#include <sys/resource.h>

#include <iostream>
#include <map>

namespace broadscope::bench {

double peakMegabytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace broadscope::bench

int main(int argc, char** argv)
{
    const std::map<QString, void (*)(std::size_t)> benchmarks{
        {"open", broadscope::bench::benchmarkOpening},
        {"play-grid", broadscope::bench::benchmarkPlayingOnGrid},
        {"play-packed", broadscope::bench::benchmarkPlayingOnPacked},
        {"shapes-grid", broadscope::bench::benchmarkShapesOnGrid},
        {"shapes-packed", broadscope::bench::benchmarkShapesOnPacked},
        {"audit", broadscope::bench::benchmarkAudit},
        {"capture", broadscope::bench::benchmarkCapture},
        {"check-still", broadscope::bench::benchmarkStillLevel},
        {"check-trace", broadscope::bench::benchmarkCheckingTrace},
        {"history", broadscope::bench::benchmarkHistory},
        {"soak", broadscope::bench::soak}};
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    if (arguments.size() == 3 && (arguments[1] == "map" || arguments[1] == "scrub")) {
        const auto benchmark =
            arguments[1] == "map" ? broadscope::bench::benchmarkMap : broadscope::bench::benchmarkScrubbing;
        benchmark(arguments[2].toLocal8Bit());
        return 0;
    }
    const auto found = benchmarks.find(arguments.value(1));
    const std::size_t objects = arguments.value(2).toULongLong();
    if (found == benchmarks.end() || objects == 0) {
        std::cerr << "Usage: broadscope-bench map|scrub FILE, or broadscope-bench NAME OBJECTS, where NAME is one of:";
        for (const auto& benchmark : benchmarks) std::cerr << ' ' << benchmark.first.toStdString();
        std::cerr << '\n';
        return 2;
    }
    found->second(objects);
    return 0;
}
