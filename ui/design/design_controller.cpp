#include "ui/design/design_controller.h"

#include "core/formats/map/free_spot.h"
#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/state/level_survey.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

namespace broadscope::ui {

DesignController::DesignController(Document& document, Playback& playback, LevelSurvey& survey,
                                   StatusMessages& messages, FileController& files, Banners& banners, Canvas& canvas)
    : m_document(document), m_playback(playback), m_messages(messages), m_files(files), m_banners(banners),
      m_canvas(canvas)
{
    canvas.setDesignMarks(&survey.marks());
    connect(&survey, &LevelSurvey::changed, &canvas, qOverload<>(&QWidget::update));
    connect(&canvas, &Canvas::overlaysChanged, this, [&canvas, &survey] {
        for (const Overlay& overlay : canvas.overlays()) {
            const bool isOn = overlay.showing == Overlay::Showing::On;
            if (overlay.name == "reach") survey.setUsedBy(LevelSurvey::User::ReachOverlay, isOn);
            if (overlay.name == "cost") survey.setUsedBy(LevelSurvey::User::CostOverlay, isOn);
        }
    });
    connect(&canvas, &Canvas::artChanged, this, [this] {
        m_banners.withdraw(Banners::Topic::Art);
        if (!m_canvas.artProblems().isEmpty())
            m_banners.post(Banners::Topic::Art,
                           tr("Some art is missing: %1.").arg(m_canvas.artProblems().mid(0, 3).join("; ")));
    });
    connect(&playback, &Playback::frameChanged, this, &DesignController::watchForPassages);
    connect(&document, &Document::opened, this, [this] {
        m_mayTravel = false;
        m_banners.withdraw(Banners::Topic::Passage);
    });
}

void DesignController::addControls(QMenu& menu, EditController& editing)
{
    QAction* action = addCommand(menu, tr("Play from &here"), {Qt::Key_H}, [this] {
        playFrom(m_canvas.camera().toWorld(m_canvas.pointer().value_or(m_canvas.camera().viewport().center())));
    });
    explain(*action, tr("Restarts the level with the player at the pointer. Its start stays where it is"));
    enableOnlyForLevels(*action, m_document, m_playback);
    editing.addCommandForSpot(tr("Play from here"), [this](Vec2 point) { playFrom(point); });
}

void DesignController::playFrom(Vec2 point)
{
    const LevelObject* player = m_document.level().firstPlayer();
    if (player == nullptr)
        return m_messages.show(tr("This level has no player. Give an object a player's behaviour in the Inspector."));
    const Box box = movedClear(m_document.level(), Box::around(point, player->box.size()), 2 * player->box.height);
    m_playback.setPlaying(false);
    m_playback.restart(m_document.level());
    m_playback.place(player->key, box.position());
    m_playback.setPlaying(true);
    m_messages.show(tr("Playing from here. Hazards send the player back to here, and R restarts from its real start."));
}

void DesignController::watchForPassages()
{
    const Frame* frame = m_playback.frame().get();
    if (frame == nullptr || !m_document.setup().link || !m_playback.isPlaying() || !m_playback.isCurrent()) return;
    if (m_playback.view().inThePast() || m_playback.view().replaying) return void(m_mayTravel = false);
    const std::optional<Passage> passage = passageTouched(*frame);
    // The level is replaced later, because others are still to hear of this frame.
    if (std::exchange(m_mayTravel, !passage) && passage)
        QTimer::singleShot(0, this, [this, passage] { offer(*passage); });
}

std::optional<DesignController::Passage> DesignController::passageTouched(const Frame& frame) const
{
    const Level& level = m_document.level();
    const LevelObject* player = level.firstPlayer();
    const std::optional<Slot> slot = player != nullptr ? frame.slotOf({player->key}) : std::nullopt;
    if (!slot) return std::nullopt;
    const Box& box = frame.objects[*slot].box;
    for (const EdgeExit& exit : level.setup.exits) {
        if (overlaps(exit.area, box)) return Passage{exit.level, {}, box.position() + exit.shift};
    }
    for (const FramePair& pair : frame.pairs) {
        const LevelObject* other =
            pair.slotA == slot ? level.find(pair.b.key) : (pair.slotB == slot ? level.find(pair.a.key) : nullptr);
        if (other != nullptr && other->source && !other->source->leadsTo.empty())
            return Passage{other->source->leadsTo, other->source->arrivesAt};
    }
    return std::nullopt;
}

/// Goes on at once if the open level is only its map. Otherwise that would put the user's own work aside unasked.
void DesignController::offer(const Passage& passage)
{
    if (m_document.origin().imported && !m_document.isModified()) return travel(passage);
    m_banners.post(Banners::Topic::Passage, tr("This way leads to %1.").arg(qs(passage.level)),
                   {{tr("Go there"), [this, passage] { travel(passage); }}});
}

void DesignController::travel(const Passage& passage)
{
    const LevelObject* leaving = m_document.level().firstPlayer();
    if (leaving == nullptr) return;
    const LevelObject traveller = *leaving;
    const Vec2 gravity = m_document.setup().gravity;
    if (!m_files.openLevelOfMap(passage.level)) return;
    m_playback.setPlaying(false);
    carryOver(traveller, gravity);
    m_playback.restart(m_document.level());
    const Level& level = m_document.level();
    const LevelObject* player = level.firstPlayer();
    const auto door = std::ranges::find_if(level.objects, [&](const LevelObject& object) {
        return object.source && object.source->item == decltype(Source::item)(passage.arrivesAt);
    });
    std::optional<Vec2> corner = passage.place;
    if (door != level.objects.end()) corner = door->box.centre() - traveller.box.size() / 2;
    if (player != nullptr && corner) {
        const Box& bounds = level.setup.space.bounds;
        const Box room = Box::between(bounds.position(), bounds.position() + bounds.size() - player->box.size());
        m_playback.place(
            player->key,
            movedClear(level, player->box.movedTo(nearestPoint(room, *corner)), player->box.height).position());
    }
    m_playback.setPlaying(true);
    m_messages.show(tr("The player has gone on to %1.").arg(qs(passage.level)));
}

/// Gives the next level's player the settings that the last one had, and its size too if that would be a guess.
void DesignController::carryOver(const LevelObject& traveller, Vec2 gravity)
{
    const LevelObject* arrived = m_document.level().firstPlayer();
    if (arrived == nullptr) return;
    LevelObject player = *arrived;
    player.behaviour = traveller.behaviour;
    if (player.guessed) {
        player.box = movedClear(m_document.level(), Box::around(player.box.centre(), traveller.box.size()),
                                traveller.box.height);
        player.shape = traveller.shape;
    }
    Edit edit{.setup = m_document.setup()};
    edit.setup->gravity = gravity;
    edit.put(player);
    m_document.edit(tr("Carry the player's settings over"), std::move(edit));
    m_document.undoStack().setClean();
}

}  // namespace broadscope::ui
