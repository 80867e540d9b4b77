#include "core/base/thread_pool.h"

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

void ThreadPool::Signal::sleepWhile(std::uint32_t from)
{
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return value != from; });
}

void ThreadPool::Signal::announce()
{
    const std::scoped_lock lock(mutex);
    changed.notify_all();
}

ThreadPool::ThreadPool(std::size_t size)
{
    m_failures.resize(std::max<std::size_t>(1, size));
    try {
        for (std::size_t thread = 1; thread < size; ++thread) m_threads.emplace_back([this, thread] { serve(thread); });
    } catch (...) {
        dismiss();
        throw;
    }
}

ThreadPool::~ThreadPool()
{
    dismiss();
}

void ThreadPool::wake()
{
    ++m_calls.value;
    m_calls.announce();
}

void ThreadPool::runTogether(std::size_t threads, Job& job)
{
    m_job = &job;
    m_threadsInUse = threads;
    m_busy.value = static_cast<std::uint32_t>(m_threads.size());
    ++m_round;
    wake();
    doShare(0);
    for (std::uint32_t busy = m_busy.value; busy > 0; busy = m_busy.value) {
        if (!watchForChange(m_busy.value, busy, patienceWhenRoused)) m_busy.sleepWhile(busy);
    }

    std::exception_ptr first;
    for (std::exception_ptr& failure : m_failures) {
        if (!first) first = failure;
        failure = nullptr;
    }
    if (first) std::rethrow_exception(first);
}

void ThreadPool::doShare(std::size_t thread)
{
    try {
        if (thread < m_threadsInUse) m_job->doShare(thread);
    } catch (...) {
        m_failures[thread] = std::current_exception();
    }
}

void ThreadPool::serve(std::size_t thread)
{
    for (std::uint32_t round = 0;; ++round) {
        std::uint32_t calls = m_calls.value;
        for (auto patience = patienceBetweenJobs; !watchForChange(m_round, round, patience);
             patience = patienceWhenRoused) {
            m_calls.sleepWhile(calls);
            calls = m_calls.value;
        }
        if (m_job == nullptr) return;
        doShare(thread);
        --m_busy.value;
        m_busy.announce();
    }
}

void ThreadPool::dismiss()
{
    m_job = nullptr;
    ++m_round;
    wake();
    for (std::thread& thread : m_threads) thread.join();
}

}  // namespace broadscope
