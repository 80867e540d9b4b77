#pragma once

#include <chrono>
#include <cstddef>

namespace broadscope::bench {

template <typename Work>
double millisecondsFor(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The most memory that this process has had.
double peakMegabytes();

// Each prints its figures.
/// Uses the window at random for so long, and reports its memory. BROADSCOPE_SEED gives the seed.
void soak(std::size_t seconds);

void benchmarkAudit(std::size_t objects);
void benchmarkCapture(std::size_t objects);
void benchmarkCheckingTrace(std::size_t objects);
void benchmarkHistory(std::size_t objects);
void benchmarkMap(const char* path);
void benchmarkOpening(std::size_t objects);
void benchmarkPlayingOnGrid(std::size_t objects);
void benchmarkPlayingOnPacked(std::size_t objects);
void benchmarkScrubbing(const char* path);
void benchmarkStillLevel(std::size_t tiles);
void benchmarkShapesOnGrid(std::size_t objects);
void benchmarkShapesOnPacked(std::size_t objects);

}  // namespace broadscope::bench
