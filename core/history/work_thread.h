#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace broadscope {

/// A frame with fewer objects is packed or audited more quickly than it can be handed to another thread.
constexpr std::size_t fewestObjectsForAThread = 2000;

/// A thread that does jobs one at a time, in the order posted. It starts with the first job. Destroying it waits for
/// the job in progress, and drops the rest.
class WorkThread {
public:
    WorkThread() = default;
    ~WorkThread();
    WorkThread(const WorkThread&) = delete;
    WorkThread& operator=(const WorkThread&) = delete;

    /// Returns the job's result to come, or the exception that it throws. The job is destroyed once it has run.
    template <typename Job>
    auto post(Job job)
    {
        using Value = decltype(job());
        const auto promise = std::make_shared<std::promise<Value>>();
        std::future<Value> result = promise->get_future();
        enqueue([promise, job = std::move(job)] {
            try {
                if constexpr (std::is_void_v<Value>) {
                    job();
                    promise->set_value();
                } else {
                    promise->set_value(job());
                }
            } catch (...) {
                promise->set_exception(std::current_exception());
            }
        });
        return result;
    }

private:
    void enqueue(std::function<void()> job);
    void serve();

    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::deque<std::function<void()>> m_jobs;
    bool m_stopping = false;
    std::thread m_thread;
};

/// Returns true if a future's result can be had without waiting.
template <typename Future>
bool isReady(const Future& future)
{
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace broadscope
