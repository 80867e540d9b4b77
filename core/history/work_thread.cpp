#include "core/history/work_thread.h"

#include <utility>

namespace broadscope {

WorkThread::~WorkThread()
{
    if (!m_thread.joinable()) return;
    {
        const std::scoped_lock lock(m_mutex);
        m_stopping = true;
    }
    m_wake.notify_one();
    m_thread.join();
}

void WorkThread::enqueue(std::function<void()> job)
{
    if (!m_thread.joinable()) m_thread = std::thread([this] { serve(); });
    {
        const std::scoped_lock lock(m_mutex);
        m_jobs.push_back(std::move(job));
    }
    m_wake.notify_one();
}

void WorkThread::serve()
{
    for (;;) {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, [this] { return m_stopping || !m_jobs.empty(); });
        if (m_stopping) return;
        const std::function<void()> job = std::move(m_jobs.front());
        m_jobs.pop_front();
        lock.unlock();
        job();
    }
}

}  // namespace broadscope
