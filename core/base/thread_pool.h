#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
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

    void runTogether(std::size_t threads, Job& job);
    void doShare(std::size_t thread);
    void serve(std::size_t thread);
    void dismiss();

    Job* m_job = nullptr;  ///< Null tells the threads to end.
    std::size_t m_threadsInUse = 0;
    std::atomic<std::uint32_t> m_round = 0;
    std::atomic<std::uint32_t> m_calls = 0;  ///< What sleeping threads wait on.
    std::atomic<std::uint32_t> m_busy = 0;
    std::vector<std::exception_ptr> m_failures;
    std::vector<std::thread> m_threads;
};

}  // namespace broadscope
