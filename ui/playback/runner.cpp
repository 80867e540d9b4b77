#include "ui/playback/runner.h"

#include <utility>

namespace broadscope::ui {

void Runner::load(Level level)
{
    m_simulation.reset();
    m_recorder = std::make_unique<FrameRecorder>();
    m_simulation = std::make_unique<Simulation>(std::move(level), m_recorder.get());
    m_edited = false;
}

void Runner::apply(Edit edit)
{
    if (m_simulation) m_simulation->apply(std::move(edit));
    m_edited = true;
}

void Runner::place(Key key, Vec2 corner)
{
    if (m_simulation) m_simulation->place(key, corner);
    m_edited = true;
}

void Runner::step(const Inputs& inputs)
{
    if (m_simulation) m_simulation->step(inputs);
    m_edited = false;
}

void Runner::showEdits()
{
    if (std::exchange(m_edited, false) && m_simulation) m_simulation->retest();
}

}  // namespace broadscope::ui
