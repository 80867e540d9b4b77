#include "ui/playback/worker.h"

#include <utility>

namespace broadscope::ui {

Worker::Worker(std::function<void()> notify) : m_notify(std::move(notify)), m_thread([this] { run(); }) {}

Worker::~Worker()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_stopping = true;
    }
    m_wake.notify_one();
    m_thread.join();
}

std::uint64_t Worker::post(Task task)
{
    const std::scoped_lock lock(m_mutex);
    m_tasks.push_back(std::move(task));
    m_wake.notify_one();
    return ++m_tasksPosted;
}

void Worker::setSpeed(double speed)
{
    const std::scoped_lock lock(m_mutex);
    m_speed = speed;
    m_nextStep = Clock::now();
    m_wake.notify_one();
}

void Worker::setButtons(Buttons buttons)
{
    const std::scoped_lock lock(m_mutex);
    m_inputs.buttons = buttons;
    m_tapped = m_tapped | buttons;
}

void Worker::setHeld(std::vector<Key> held)
{
    const std::scoped_lock lock(m_mutex);
    m_inputs.held = std::move(held);
}

void Worker::stepOnce()
{
    post([inputs = takeInputsLocking()](Runner& runner) { runner.step(inputs, Runner::Pace::ByHand); });
}

Worker::Report Worker::takeReport()
{
    const std::scoped_lock lock(m_mutex);
    m_reportWaiting = false;
    return {m_report.view, m_report.tasksDone, std::exchange(m_report.hit, {}), std::exchange(m_report.failure, {})};
}

std::optional<double> Worker::replayProgress() const
{
    const double done = m_progress;
    return done >= 0 ? std::optional(done) : std::nullopt;
}

std::optional<double> Worker::searchProgress() const
{
    const double done = m_searchProgress;
    return done >= 0 ? std::optional(done) : std::nullopt;
}

void Worker::abandonLongSearch()
{
    const std::scoped_lock lock(m_mutex);
    m_abandonSearch = m_busy;
}

void Worker::waitUntilIdle()
{
    std::unique_lock lock(m_mutex);
    m_idle.wait(lock, [this] {
        return m_report.tasksDone == m_tasksPosted && !m_readingAhead && (m_speed > 0 || (!m_busy && !m_auditIsBehind));
    });
}

Inputs Worker::takeInputs()
{
    return {m_inputs.buttons | std::exchange(m_tapped, {}), m_inputs.held};
}

Inputs Worker::takeInputsLocking()
{
    const std::scoped_lock lock(m_mutex);
    return takeInputs();
}

void Worker::run()
{
    Runner runner(
        m_runSummary,
        [this](double done) {
            m_progress = done;
            return !m_cancelled && !m_stopping;
        },
        [this](double done) {
            m_searchProgress = done;
            return !m_abandonSearch && !m_stopping;
        });
    std::unique_lock lock(m_mutex);
    Clock::time_point nextLookAtAudit = Clock::time_point::max();
    while (!m_stopping) {
        const auto now = Clock::now();
        const bool stepIsDue = m_speed > 0 && now >= m_nextStep;
        if (m_tasks.empty() && !stepIsDue && !m_readingAhead && now < nextLookAtAudit) {
            m_wake.wait_until(lock, std::min(nextLookAtAudit, m_speed > 0 ? m_nextStep : now + std::chrono::hours(1)));
            continue;
        }
        const std::deque<Task> tasks = std::exchange(m_tasks, {});
        const bool stepComesSoon = m_speed >= 1;
        Inputs inputs;
        if (stepIsDue) {
            inputs = takeInputs();
            // A level too heavy for real time runs slow, and builds up no debt to race through later.
            const std::chrono::duration<double> period(1 / (stepsPerSecond * m_speed));
            m_nextStep =
                std::max(m_nextStep + std::chrono::round<Clock::duration>(period), now - std::chrono::milliseconds(50));
        }
        m_busy = true;
        m_abandonSearch = false;
        lock.unlock();

        std::string failure;
        std::optional<BreakpointHit> hit;
        RunView view;
        try {
            for (const Task& task : tasks) task(runner);
            runner.readAhead();
            if (stepIsDue) hit = runner.step(inputs, Runner::Pace::Playing);
            if (!stepComesSoon) runner.showEdits();
            view = runner.view();
        } catch (const std::bad_alloc&) {
            runner.unload();
            failure = "there is not enough memory";
        } catch (const std::exception& error) {
            runner.unload();
            failure = error.what();
        }
        m_progress = -1;
        m_searchProgress = -1;
        m_cancelled = false;

        lock.lock();
        m_busy = false;
        m_readingAhead = runner.hasUnread();
        m_auditIsBehind = runner.auditIsBehind();
        nextLookAtAudit = m_auditIsBehind ? Clock::now() + std::chrono::milliseconds(30) : Clock::time_point::max();
        m_report.view = std::move(view);
        if (hit) {
            m_report.hit = std::move(hit);
            m_speed = 0;
        }
        m_report.tasksDone += tasks.size();
        if (!failure.empty()) m_report.failure = failure;
        m_idle.notify_all();
        if (!std::exchange(m_reportWaiting, true)) m_notify();
    }
}

}  // namespace broadscope::ui
