#include "ui/tools/probe_tool.h"

#include "core/base/text.h"
#include "core/frame/frame.h"
#include "ui/playback/playback.h"
#include "ui/theme/wording.h"
#include "ui/tools/probe_painting.h"

#include <QtMath>

#include <stdexcept>

namespace broadscope::ui {
namespace {

/// A probe files the whole frame again. For more objects than this, that would slow play down.
constexpr std::size_t mostProbedInPlay = 20'000;

QString workOf(const ProbeResult& result)
{
    const QString objects = QObject::tr("looked at %1").arg(qs(counted(result.visited.size(), "object")));
    return result.nodes.empty() ? objects
                                : QObject::tr("%1 in %2").arg(objects, qs(counted(result.nodes.size(), "node")));
}

}  // namespace

struct ProbeTool::Answer {
    FramePtr frame;
    std::optional<FrameProbe> world;
    std::optional<Probe> asked;
    ProbeResult result;
    QString refusal;
};

/// Drags one end of the probe.
class ProbeTool::Drag final : public Gesture {
public:
    Drag(ProbeTool& tool, const Probe& probe, bool movesStart)
        : m_tool(tool), m_before(std::exchange(tool.m_probe, probe)), m_probe(probe), m_movesStart(movesStart)
    {}

    void drag(const Pointer& pointer) override
    {
        Vec2 end = pointer.world();
        if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
            const Vec2 other = m_movesStart ? m_probe.to : m_probe.from;
            const Vec2 way = end - other;
            const float degrees = Snap().angle(qRadiansToDegrees(std::atan2(way.y, way.x)), pointer);
            end = other + shapes::Transform::axisAt(degrees).rounded() * length(way);
        }
        (m_movesStart ? m_probe.from : m_probe.to) = withinLimits(end);
        m_tool.m_probe = m_probe;
    }

    void finish(const Pointer& /*pointer*/) override { m_tool.announce(); }
    void cancel() override { m_tool.m_probe = m_before; }

private:
    ProbeTool& m_tool;
    std::optional<Probe> m_before;
    Probe m_probe;
    bool m_movesStart;
};

std::unique_ptr<Gesture> ProbeTool::press(const Pointer& pointer)
{
    const auto isOn = [&](Vec2 end) { return QLineF(pointer.camera.toScreen(end), pointer.screen).length() <= 7; };
    if (m_probe && m_probe->kind == settings().probeKind && (isOn(m_probe->from) || isOn(m_probe->to)))
        return std::make_unique<Drag>(*this, Probe(*m_probe), !isOn(m_probe->to));
    const Vec2 at = withinLimits(pointer.world());
    return std::make_unique<Drag>(*this, Probe{settings().probeKind, at, at}, false);
}

bool ProbeTool::wantsKey(const QKeyEvent& event) const
{
    return m_probe && event.key() == Qt::Key_Escape;
}

void ProbeTool::reset()
{
    m_probe.reset();
    m_answer.reset();
}

void ProbeTool::paint(const Painting& painting) const
{
    if (!m_probe) return;
    const Answer& now = answer();
    const QString summary = qs(counted(now.result.hits.size(), "hit")) + " · " + workOf(now.result);
    paintProbe(painting, *m_probe, now.result, now.refusal.isEmpty() ? summary : now.refusal);
}

const ProbeTool::Answer& ProbeTool::answer() const
{
    if (!m_answer || m_answer->frame != playback().frame()) {
        m_answer = std::make_shared<Answer>();
        m_answer->frame = playback().frame();
    }
    Answer& now = *m_answer;
    if (now.asked == m_probe) return now;
    now.result = {};
    now.refusal.clear();
    if (playback().isPlaying() && now.frame->objects.size() > mostProbedInPlay) {
        now.refusal = QObject::tr("Pause to probe more than %1 objects.").arg(figure(mostProbedInPlay));
        now.asked.reset();
        return now;
    }
    now.asked = m_probe;
    try {
        if (!now.world) now.world.emplace(*now.frame);
        now.result = now.world->run(m_probe.value());
    } catch (const std::invalid_argument& error) {
        now.refusal = QObject::tr("Cannot probe: %1.").arg(QString(error.what()).remove("broadscope: "));
    }
    return now;
}

/// Lists the hits in the status line.
void ProbeTool::announce() const
{
    if (playback().frame() == nullptr) return;
    constexpr std::size_t mostNamed = 12;
    const Answer& now = answer();
    if (!now.refusal.isEmpty()) return messages().show(now.refusal);
    const std::span<const ProbeResult::Hit> hits = now.result.hits;
    QStringList names;
    for (const ProbeResult::Hit& hit : hits.first(std::min(hits.size(), mostNamed)))
        names << qs(now.frame->nameIn(hit.slot));
    QString list = hits.empty() ? QObject::tr("nothing") : names.join(", ");
    if (hits.size() > mostNamed) list += QObject::tr(" and %1 more").arg(figure(hits.size() - mostNamed));
    messages().show(QObject::tr("The probe hit %1. It %2.").arg(list, workOf(now.result)));
}

}  // namespace broadscope::ui
