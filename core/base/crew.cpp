#include "core/base/crew.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace broadscope {
namespace {

// Falling asleep and waking can take longer than a whole search, so a thread watches for a while first.
constexpr std::chrono::microseconds patienceBetweenJobs(300);
constexpr std::chrono::microseconds patienceWhenRoused(5000);

/// Returns false if it is still the same when patience runs out.
bool watchForChange(const std::atomic<std::uint32_t>& value, std::uint32_t from, std::chrono::microseconds patience)
{
    const auto end = std::chrono::steady_clock::now() + patience;
    while (value == from && std::chrono::steady_clock::now() < end) std::this_thread::yield();
    return value != from;
}

}  // namespace

Crew::Crew(std::size_t size)
{
    m_failures.resize(std::max<std::size_t>(1, size));
    try {
        for (std::size_t hand = 1; hand < size; ++hand) m_threads.emplace_back([this, hand] { serve(hand); });
    } catch (...) {
        dismiss();
        throw;
    }
}

Crew::~Crew()
{
    dismiss();
}

void Crew::rouse()
{
    ++m_calls;
    m_calls.notify_all();
}

void Crew::runTogether(std::size_t hands, Job& job)
{
    m_job = &job;
    m_hands = hands;
    m_busy = static_cast<std::uint32_t>(m_threads.size());
    ++m_round;
    rouse();
    doShare(0);
    for (std::uint32_t busy = m_busy; busy > 0; busy = m_busy) {
        if (!watchForChange(m_busy, busy, patienceWhenRoused)) m_busy.wait(busy);
    }

    std::exception_ptr first;
    for (std::exception_ptr& failure : m_failures) {
        if (!first) first = failure;
        failure = nullptr;
    }
    if (first) std::rethrow_exception(first);
}

void Crew::doShare(std::size_t hand)
{
    try {
        if (hand < m_hands) m_job->doShare(hand);
    } catch (...) {
        m_failures[hand] = std::current_exception();
    }
}

void Crew::serve(std::size_t hand)
{
    for (std::uint32_t round = 0;; ++round) {
        std::uint32_t calls = m_calls;
        for (auto patience = patienceBetweenJobs; !watchForChange(m_round, round, patience);
             patience = patienceWhenRoused) {
            m_calls.wait(calls);
            calls = m_calls;
        }
        if (m_job == nullptr) return;
        doShare(hand);
        --m_busy;
        m_busy.notify_one();
    }
}

void Crew::dismiss()
{
    m_job = nullptr;
    ++m_round;
    rouse();
    for (std::thread& thread : m_threads) thread.join();
}

}  // namespace broadscope
