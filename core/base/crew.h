#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <thread>
#include <vector>

namespace broadscope {

/// The calling thread and a few more, which do one job at a time together.
class Crew {
public:
    /// A crew of one starts no thread.
    explicit Crew(std::size_t size);
    ~Crew();
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;

    [[nodiscard]] std::size_t size() const { return m_failures.size(); }

    /// Says that a job is coming soon, so that the threads are awake for it.
    void rouse();

    /// Calls `work(hand)` for the first `hands` members at once, and waits for them all. Hand 0 is the caller.
    template <typename Work>
    void run(std::size_t hands, Work work)
    {
        if (hands <= 1) return work(0);
        struct Wrapped final : Job {
            explicit Wrapped(Work& wrapped) : work(wrapped) {}
            void doShare(std::size_t hand) override { work(hand); }
            Work& work;
        } job(work);
        runTogether(hands, job);
    }

private:
    struct Job {
        virtual ~Job() = default;
        virtual void doShare(std::size_t hand) = 0;
    };

    void runTogether(std::size_t hands, Job& job);
    void doShare(std::size_t hand);
    void serve(std::size_t hand);
    void dismiss();

    Job* m_job = nullptr;  ///< Null tells the threads to end.
    std::size_t m_hands = 0;
    std::atomic<std::uint32_t> m_round = 0;
    std::atomic<std::uint32_t> m_calls = 0;  ///< What sleeping threads wait on.
    std::atomic<std::uint32_t> m_busy = 0;
    std::vector<std::exception_ptr> m_failures;
    std::vector<std::thread> m_threads;
};

}  // namespace broadscope
