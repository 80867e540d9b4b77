#include "ui/state/level_survey.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {
namespace {

/// Returns true if an edit has changed only how the level is shown or judged, and not how it plays.
bool changesOnlyTheLook(const Edit& undo, const Setup& now)
{
    if (!undo.objects.empty() || !undo.setup || undo.setup->types.size() != now.types.size()) return false;
    Setup before = *undo.setup;
    before.hiddenLayers = now.hiddenLayers;
    before.testBudget = now.testBudget;
    for (std::size_t index = 0; index < now.types.size(); ++index) {
        TypeDef& type = before.types[index];
        std::tie(type.hidden, type.locked, type.colour) =
            std::tie(now.types[index].hidden, now.types[index].locked, now.types[index].colour);
    }
    return before == now;
}

}  // namespace

LevelSurvey::LevelSurvey(const Document& document, const Playback& playback)
    : m_document(document), m_playback(playback)
{
    m_debounce.setSingleShot(true);
    m_debounce.setInterval(std::chrono::milliseconds(250));
    connect(&m_debounce, &QTimer::timeout, this, &LevelSurvey::start);
    connect(&m_job, &BackgroundJob::progressed, this, &LevelSurvey::progressed);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& why) {
        m_failure = tr("The search had to stop, because %1.").arg(why);
        Q_EMIT changed();
    });
    connect(&document, &Document::opened, this, [this] {
        m_marks = {};
        handleLevelChange();
    });
    connect(&document, &Document::edited, this, [this](const Edit& undo) {
        changesOnlyTheLook(undo, m_document.setup()) ? Q_EMIT changed() : handleLevelChange();
    });
    connect(&playback, &Playback::frameChanged, this, &LevelSurvey::followPlayer);
}

void LevelSurvey::setUsedBy(User user, bool on)
{
    if (m_users.contains(user) == on) return;
    on ? void(m_users.insert(user)) : void(m_users.erase(user));
    if (m_users.empty()) return cancel();
    if (on && !isBusy() && (m_marks.isStale || !m_marks.costs)) schedule();
}

void LevelSurvey::start()
{
    m_debounce.stop();
    m_failure.clear();
    if (!m_player) {
        m_marks.reach.reset();
        return measureCosts();
    }
    m_job.run([level = m_document.level()](const Progress& progress) { return findReach(level, progress); },
              [this](Result<Reach> reach) {
                  m_marks.reach = reach ? std::make_shared<const Reach>(std::move(*reach)) : nullptr;
                  if (!reach) m_failure = tr("This level cannot be searched: %1.").arg(qs(reach.error().cause));
                  measureCosts();
              });
    Q_EMIT changed();
}

void LevelSurvey::measureCosts()
{
    m_marks.isStale = false;
    m_marks.costs.reset();
    m_job.run(
        [level = m_document.level(), reach = m_marks.reach](const Progress& progress) {
            return broadscope::measureCosts(level, reach ? reach->area : ReachArea(),
                                            [&](double /*done*/) { return progress(1); });
        },
        [this](std::optional<CostMap> costs) {
            m_marks.costs = std::make_shared<const CostMap>(std::move(costs).value_or(CostMap()));
            Q_EMIT changed();
        });
    Q_EMIT changed();
}

void LevelSurvey::cancel()
{
    m_debounce.stop();
    m_job.cancel();
    Q_EMIT changed();
}

void LevelSurvey::handleLevelChange()
{
    const Level& level = m_document.level();
    const LevelObject* player = level.firstPlayer();
    m_player = player != nullptr ? std::optional(player->key) : std::nullopt;
    m_marks.guessedPlayer = player != nullptr && player->guessed == Guessed::Start ? m_player : std::nullopt;
    m_marks.arcs = jumpArcsOf(level);
    m_marks.isStale = true;
    m_failure.clear();
    m_job.cancel();
    schedule();
}

void LevelSurvey::schedule()
{
    if (!m_users.empty() && m_playback.source().can.edit) m_debounce.start();
    Q_EMIT changed();
}

void LevelSurvey::followPlayer()
{
    constexpr std::size_t mostFootsteps = 8000;
    const Frame* frame = m_playback.frame().get();
    const std::optional<Slot> slot =
        frame != nullptr && m_player && !m_playback.view().inThePast() ? frame->slotOf({*m_player}) : std::nullopt;
    if (!slot) return;
    std::vector<DesignMarks::Footstep>& trail = m_marks.trail;
    while (!trail.empty() && trail.back().frame >= frame->number) trail.pop_back();
    // The frame of a setback shows the player where it was sent back from, and the next one shows it at its start.
    const auto isSinceLastStep = [&](const Setback& setback) {
        return setback.frame >= trail.back().frame && setback.frame < frame->number;
    };
    const bool jumped = trail.empty() || (frame->setbacks && std::ranges::any_of(*frame->setbacks, isSinceLastStep));
    const Vec2 at = frame->objects[*slot].box.centre();
    if (!jumped && length(at - trail.back().at) < 1) return;
    if (trail.size() == mostFootsteps) trail.erase(trail.begin(), trail.begin() + mostFootsteps / 8);
    trail.push_back({frame->number, at, jumped});
}

}  // namespace broadscope::ui
