#include "ui/panels/game_panel.h"

#include "core/base/text.h"
#include "core/frame/frame.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/status_messages.h"
#include "ui/theme/facts.h"
#include "ui/theme/wording.h"

#include <QVBoxLayout>

namespace broadscope::ui {
namespace {

QString objectFacts(const Frame& frame, Identity item)
{
    const std::optional<Slot> slot = frame.slotOf(item);
    if (!slot) return GamePanel::tr("Not in this frame.");
    const FrameObject& object = frame.objects[*slot];
    const Box box = frame.game->rules.inGameUnits(object.box);
    QString text = qs((*frame.setup)[object.type].name);
    text += object.active
                ? GamePanel::tr(" at %1, %2, size %3 × %4").arg(box.x).arg(box.y).arg(box.width).arg(box.height)
                : GamePanel::tr(", with an invalid box");
    if (const auto filter = frame.rules->of(*slot).filter)
        text += GamePanel::tr("\nCategory %1, mask %2").arg(qs(inHex(filter->category)), qs(inHex(filter->mask)));
    return text;
}

QString frameFacts(const Frame& frame)
{
    const GameSnapshot& game = *frame.game;
    QString text = GamePanel::tr("%1, %2 moving; %3")
                       .arg(qs(counted(frame.counts.active, "object")), figure(frame.counts.moving),
                            qs(counted(frame.pairs.size(), frame.pairsAreCandidates() ? "candidate" : "pair")));
    if (game.ownNumber != frame.number) text += GamePanel::tr("\nThe game calls it frame %1.").arg(game.ownNumber);
    if (game.droppedBefore > 0)
        text += GamePanel::tr("\nThe game dropped %1 before it.")
                    .arg(qs(counted(static_cast<std::size_t>(game.droppedBefore), "frame")));
    for (const GameTiming& timing : std::span(game.timings).first(std::min<std::size_t>(20, game.timings.size())))
        text += GamePanel::tr("\n%1: %2 ms").arg(qs(timing.name), QString::number(timing.milliseconds, 'f', 2));
    return text;
}

QString ruleFacts(const GameSnapshot& game)
{
    const GameRules& rules = game.rules;
    QStringList lines{rules.pairsAre == PairsAre::Candidates
                          ? GamePanel::tr("It reports candidate pairs, so extra pairs cost time but are not errors.")
                          : GamePanel::tr("It reports the pairs that overlap.")};
    if (game.allTypesInteract) lines << GamePanel::tr("It lists no interactions, so all types are assumed to collide.");
    if (rules.sharedEdges) lines << GamePanel::tr("Boxes that only share an edge count as overlapping.");
    if (rules.bothDirections) lines << GamePanel::tr("It may report a pair in both orders.");
    if (rules.masks == MaskRule::Both)
        lines << GamePanel::tr("A pair needs each object's mask to accept the other's category.");
    if (rules.yUp) lines << GamePanel::tr("Its y axis points up.");
    if (rules.pixelsPerUnit != 1) lines << GamePanel::tr("A unit is drawn as %1 px.").arg(rules.pixelsPerUnit);
    if (rules.nodeSize) lines << GamePanel::tr("Its grid's node size is %1.").arg(*rules.nodeSize);
    return lines.join(' ');
}

}  // namespace

GamePanel::GamePanel(Dock& dock, Selection& selection, Playback& playback, StatusMessages& messages)
    : m_selection(selection), m_playback(playback), m_messages(messages)
{
    setAccessibleName(tr("Game"));
    m_search->setAccessibleName(tr("Ids to select"));
    m_search->setPlaceholderText(tr("Select an id, or two: 17, 42"));
    makeFactLabel(*m_facts);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 6);
    layout->addWidget(m_search);
    layout->addWidget(m_facts, 1);

    connect(m_search, &QLineEdit::returnPressed, this, &GamePanel::selectTyped);
    onFrameThrottled(playback, this, &GamePanel::refresh);
    connect(&selection, &Selection::changed, this, &GamePanel::refresh);

    dock.setSearchHandler([this] {
        m_search->setFocus();
        m_search->selectAll();
    });
}

void GamePanel::refresh()
{
    const Frame* frame = m_playback.frame().get();
    if (frame == nullptr || !frame->holds.gameDetails)
        return m_facts->setText(factHtml(tr("What the game sends shows here."), {}));
    constexpr std::size_t mostListed = 6;
    QString html;
    const std::vector<Identity>& items = m_selection.items();
    for (const Identity item : std::span(items).first(std::min(mostListed, items.size())))
        html += factHtml(qs(frame->nameOf(item)), objectFacts(*frame, item));
    html += factHtml(tr("Frame %1").arg(frame->number), frameFacts(*frame));
    const std::vector<std::string>& notes = frame->game->notes;
    for (const std::string& note : std::span(notes).first(std::min(mostListed, notes.size())))
        html += factHtml(tr("Note"), qs(note).left(1000));
    const std::string& name = frame->game->rules.name;
    m_facts->setText(html + factHtml(name.empty() ? tr("The game") : qs(name), ruleFacts(*frame->game)));
}

void GamePanel::selectTyped()
{
    const Frame* frame = m_playback.frame().get();
    if (frame == nullptr) return;
    // The whole text is tried first, because an id may contain a comma.
    const bool whole = frame->identityNamed(m_search->text().toStdString()).has_value();
    std::vector<Identity> found;
    for (const QString& id : whole ? QStringList{m_search->text()} : m_search->text().split(',', Qt::SkipEmptyParts)) {
        const std::optional<Identity> object = frame->identityNamed((whole ? id : id.trimmed()).toStdString());
        if (object) found.push_back(*object);
        if (!object) m_messages.show(tr("Frame %1 has no object “%2”.").arg(frame->number).arg(id.trimmed()));
    }
    m_selection.set(std::move(found));
    m_selection.reveal();
}

template QWidget* createPanel<GamePanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
