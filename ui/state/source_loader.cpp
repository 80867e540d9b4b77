#include "ui/state/source_loader.h"

#include "core/frame/frame.h"
#include "core/history/recorded_run.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"

namespace broadscope::ui {

SourceLoader::SourceLoader(Document& document, Playback& playback) : m_document(document), m_playback(playback)
{
    connect(&playback, &Playback::frameChanged, this, &SourceLoader::copyGameSetup);
    connect(&document, &Document::editing, &playback, &Playback::apply);
    connect(&document, &Document::edited, this, [this] { m_savedRun.reset(); });
    connect(&document, &Document::replaced, this, &SourceLoader::load);
}

void SourceLoader::open(Level level, Origin origin)
{
    forgetExpectations();
    m_savedRun = level.recording.empty() ? std::nullopt : std::optional(level);
    m_document.replace(withRecordedEdits(std::move(level)), std::move(origin));
}

void SourceLoader::openTrace(std::shared_ptr<const TraceSource> trace, Origin origin)
{
    // A file that is opened again is the same game's next run.
    if (origin.path != m_document.origin().path) forgetExpectations();
    m_savedRun.reset();
    m_savedTo.reset();
    m_trace = std::move(trace);
    origin.readOnly = origin.imported = true;
    m_document.replace({}, std::move(origin));
}

void SourceLoader::restart()
{
    m_trace ? m_playback.seek(0) : m_playback.restart(levelToRun());
}

const Level& SourceLoader::levelToRun() const
{
    return m_savedRun ? *m_savedRun : m_document.level();
}

bool SourceLoader::hasUnsavedCapture() const
{
    return m_playback.source().can.goLive && m_playback.frame() && m_playback.view().held.last != m_savedTo;
}

void SourceLoader::setBacklog(bool waiting)
{
    if (std::exchange(m_hasBacklog, waiting) != waiting) Q_EMIT backlogChanged();
}

void SourceLoader::forgetExpectations()
{
    if (!m_playback.options().expected.empty())
        m_playback.changeOptions([](RunOptions& options) { options.expected.clear(); });
}

void SourceLoader::load()
{
    if (!m_document.origin().readOnly) m_trace.reset();
    m_copiedSetup.reset();
    m_trace ? m_playback.loadTrace(m_trace) : m_playback.load(levelToRun());
}

/// Gives a read-only document the setup of the current frame, because a game can change its types as it runs.
void SourceLoader::copyGameSetup()
{
    const FramePtr& frame = m_playback.frame();
    if (m_playback.source().can.edit || !frame || m_copiedSetup == frame->setup) return;
    m_copiedSetup = frame->setup;
    if (*m_copiedSetup != m_document.setup()) m_document.adoptSetup(*m_copiedSetup);
}

}  // namespace broadscope::ui
