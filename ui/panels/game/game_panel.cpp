#include "core/base/text.h"
#include "core/frame/captions.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/panels/game/object_facts.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/theme/facts.h"
#include "ui/theme/wording.h"

#include <QEvent>
#include <QRegularExpression>

namespace broadscope::ui {

/// Shows what a captured game reported about the selected objects, the current frame and its own rules.
class GamePanel : public QLabel {
    Q_DECLARE_TR_FUNCTIONS(GamePanel)

public:
    GamePanel(Selection& selection, Playback& playback);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    Selection& m_selection;
    Playback& m_playback;
};

namespace {

QString factTableHtml(const QString& title, const std::vector<ObjectFact>& facts)
{
    const QString muted = Theme::of(QGuiApplication::palette()).muted.name();
    // A long word is given places to break, or it would push the rest of the table out of the panel.
    const auto escaped = [](const QString& text, int longestWord) {
        const QRegularExpression longWord(QString(R"((\S{%1})(?=\S))").arg(longestWord));
        return text.left(300).replace(longWord, "\\1\u200b").toHtmlEscaped().replace('\n', "<br>");
    };
    QString html = "<p style='margin: 0'><b>" + escaped(title, 24) + "</b></p><table style='margin-bottom: 6px'>";
    for (const ObjectFact& fact : facts) {
        html += "<tr><td style='padding-right: 6px; color: " + muted + "'>" + escaped(fact.key, 11) + "</td><td>" +
                escaped(fact.value, 19) + "</td></tr>";
    }
    return html + "</table>";
}

QString objectHtml(const Frame& frame, Identity item)
{
    const std::optional<Slot> slot = frame.slotOf(item);
    return slot ? factTableHtml(qs(captionOf(frame, *slot)), factsOfObject(frame, *slot))
                : factHtml(qs(frame.nameOf(item)), GamePanel::tr("Not in this frame."));
}

QString engineHtml(const EngineRules& rules)
{
    std::vector<ObjectFact> facts{{"margin", QString::number(rules.margin)}, {"lag", qs(counted(rules.lag, "frame"))}};
    QStringList events;
    if (rules.events.begins) events << "begin";
    if (rules.events.ends) events << "end";
    facts.push_back({"events", events.isEmpty() ? GamePanel::tr("not recorded") : events.join(", ")});
    if (!rules.never.empty()) facts.push_back({"never", neverText(rules.never)});
    QStringList expected;
    for (const auto& [one, other] : rules.expect) expected << GamePanel::tr("%1 with %2").arg(qs(one), qs(other));
    if (!expected.isEmpty()) facts.push_back({"expect", expected.join(", ")});
    return factTableHtml(rules.engine.empty() ? GamePanel::tr("The engine") : qs(rules.engine), facts);
}

QString frameFacts(const Frame& frame)
{
    const GameSnapshot& game = *frame.game;
    QString text = GamePanel::tr("%1, %2 moving; %3")
                       .arg(qs(counted(frame.counts.active, "object")), figure(frame.counts.moving),
                            qs(counted(frame.pairs.size(), frame.pairsAreCandidates() ? "candidate" : "pair")));
    if (frame.engine) {
        const EngineState& engine = *frame.engine;
        if (!engine.contacts.empty()) text += ", " + qs(counted(engine.contacts.size(), "contact"));
        if (!engine.events.empty()) text += ", " + qs(counted(engine.events.size(), "event"));
        text += GamePanel::tr("\nThe step took %1 ms of game time.").arg(1000 * engine.dt, 0, 'g', 4);
    }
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
    QStringList lines;
    switch (rules.pairsAre) {
    case PairsAre::Overlaps: lines << GamePanel::tr("It reports the pairs that overlap."); break;
    case PairsAre::Begins: lines << GamePanel::tr("It reports a pair only on the frame that it starts."); break;
    case PairsAre::Candidates:
        lines << GamePanel::tr("It reports candidate pairs, so extra pairs cost time but are not errors.");
    }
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

GamePanel::GamePanel(Selection& selection, Playback& playback) : m_selection(selection), m_playback(playback)
{
    setAccessibleName(tr("Game"));
    makeFactLabel(*this);
    setContentsMargins(8, 2, 8, 6);
    onFrameThrottled(playback, this, &GamePanel::refresh);
    connect(&selection, &Selection::changed, this, &GamePanel::refresh);
}

/// The text holds the theme's colours, so it is made again when they change.
void GamePanel::changeEvent(QEvent* event)
{
    QLabel::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) refresh();
}

void GamePanel::refresh()
{
    const Frame* frame = m_playback.frame().get();
    if (frame == nullptr || !frame->holds.gameDetails)
        return setText(factHtml(tr("What the game sends shows here."), {}));
    constexpr std::size_t mostListed = 6;
    QString html;
    const std::vector<Identity>& items = m_selection.items();
    for (const Identity item : std::span(items).first(std::min(mostListed, items.size())))
        html += objectHtml(*frame, item);
    if (items.size() > mostListed)
        html += factHtml(tr("Also selected"), qs(counted(items.size() - mostListed, "object")));
    if (frame->engine) html += engineHtml(*frame->engine->rules);
    html += factHtml(tr("Frame %1").arg(frame->number), frameFacts(*frame));
    const std::vector<std::string>& notes = frame->game->notes;
    for (const std::string& note : std::span(notes).first(std::min(mostListed, notes.size())))
        html += factHtml(tr("Note"), qs(note).left(1000));
    const std::string& name = frame->game->rules.name;
    setText(html + factHtml(name.empty() ? tr("The game") : qs(name), ruleFacts(*frame->game)));
}

template QWidget* createPanel<GamePanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
