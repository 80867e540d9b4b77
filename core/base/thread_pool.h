#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace broadscope {

/// The calling thread and a few more, which do one job at a time together.
class ThreadPool {
public:
    /// `size` includes the calling thread, so a pool of one starts no thread.
    explicit ThreadPool(std::size_t size);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    [[nodiscard]] std::size_t size() const { return m_failures.size(); }

    /// Returns how many threads to use for so many objects. A thread is worth waking only for a few thousand.
    [[nodiscard]] std::size_t threadsFor(std::size_t objects) const
    {
        return std::clamp<std::size_t>(objects / 2048, 1, size());
    }

    /// Says that a job is coming soon, so that the threads are awake for it.
    void wake();
    /// An older name of `wake`.
    void rouse() { wake(); }

    /// Calls `work(thread)` on the first `threads` threads at once, and waits for them all. Thread 0 is the caller.
    template <typename Work>
    void run(std::size_t threads, Work work)
    {
        if (threads <= 1) return work(0);
        struct Wrapped final : Job {
            explicit Wrapped(Work& wrapped) : work(wrapped) {}
            void doShare(std::size_t thread) override { work(thread); }
            Work& work;
        } job(work);
        runTogether(threads, job);
    }

private:
    struct Job {
        virtual ~Job() = default;
        virtual void doShare(std::size_t thread) = 0;
    };

    /// A number that threads can sleep on. `std::atomic::wait` would do, but in GCC 12 it can miss a wake-up.
    struct Signal {
        void sleepWhile(std::uint32_t from);
        /// Wakes the sleepers. Call it after changing `value`.
        void announce();

        std::atomic<std::uint32_t> value = 0;
        std::mutex mutex;
        std::condition_variable changed;
    };

    void runTogether(std::size_t threads, Job& job);
    void doShare(std::size_t thread);
    void serve(std::size_t thread);
    void dismiss();

    Job* m_job = nullptr;  ///< Null tells the threads to end.
    std::size_t m_threadsInUse = 0;
    std::atomic<std::uint32_t> m_round = 0;
    Signal m_calls;  ///< What sleeping threads wait on.
    Signal m_busy;
    std::vector<std::exception_ptr> m_failures;
    std::vector<std::thread> m_threads;
};

/// Returns one thread's even share of a list.
template <typename T>
std::span<T> shareOf(std::span<T> items, std::size_t thread, std::size_t threads)
{
    const auto startOf = [&](std::size_t share) { return items.size() * share / std::max<std::size_t>(1, threads); };
    return items.subspan(startOf(thread), startOf(thread + 1) - startOf(thread));
}

/// The use of someone else's threads, or of none. A copy gets none, since a pool does only one job at a time.
class BorrowedThreads {
public:
    BorrowedThreads() = default;
    explicit BorrowedThreads(std::shared_ptr<ThreadPool> pool) : m_pool(std::move(pool)) {}
    ~BorrowedThreads() = default;
    BorrowedThreads(const BorrowedThreads& /*other*/) {}
    BorrowedThreads(BorrowedThreads&&) noexcept = default;
    BorrowedThreads& operator=(const BorrowedThreads& /*other*/) { return *this; }  // NOLINT(cert-oop54-cpp,*-self-*)
    BorrowedThreads& operator=(BorrowedThreads&&) noexcept = default;

    [[nodiscard]] std::size_t threadsFor(std::size_t objects) const { return m_pool ? m_pool->threadsFor(objects) : 1; }

    /// As `ThreadPool::run`. `threads` must come from `threadsFor`.
    template <typename Work>
    void run(std::size_t threads, Work work) const
    {
        threads > 1 ? m_pool->run(threads, work) : work(0);
    }

private:
    std::shared_ptr<ThreadPool> m_pool;
};

}  // namespace broadscope
