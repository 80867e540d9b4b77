#include "ui/panels/matrix/reaction_menu.h"

#include "core/base/text.h"
#include "core/level/roles.h"
#include "ui/document/document.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/number_field.h"
#include "ui/theme/wording.h"

#include <QActionGroup>
#include <QMenu>

namespace broadscope::ui {
namespace {

QString kindName(const Setup& setup, TypePair cell, std::optional<ReactionKind> kind)
{
    if (!kind) return QObject::tr("No reaction (two bodies block)");
    const bool same = cell.first() == cell.second();
    switch (*kind) {
    case ReactionKind::Report: return QObject::tr("Report only");
    case ReactionKind::Block: return QObject::tr("Block");
    case ReactionKind::Bounce: return QObject::tr("Bounce");
    case ReactionKind::DeactivateFirst:
        return same ? QObject::tr("Deactivate one")
                    : QObject::tr("Deactivate the %1").arg(qs(setup[cell.first()].name));
    case ReactionKind::DeactivateSecond:
        return same ? QObject::tr("Deactivate the other")
                    : QObject::tr("Deactivate the %1").arg(qs(setup[cell.second()].name));
    case ReactionKind::DeactivateBoth: break;
    }
    return QObject::tr("Deactivate both");
}

/// Returns what a type's role does to a player, or an empty text if that does not decide the cell.
QString outcomeByRole(const Level& level, TypePair cell, bool onlyReports)
{
    const TypeSet players = playerTypesOf(level);
    if (players.contains(cell.first()) == players.contains(cell.second())) return {};
    const std::optional<TypeRole> role =
        level.setup[players.contains(cell.first()) ? cell.second() : cell.first()].role;
    if (role == TypeRole::Pickup) return QObject::tr("Collected, as a pickup");
    if (role == TypeRole::Hazard) return QObject::tr("Sends the player back, as a hazard");
    if (role == TypeRole::Ladder) return QObject::tr("Climbed, as a ladder");
    if (!role || role == TypeRole::Player || onlyReports) return {};
    return blocksPlayers(*role) ? QObject::tr("Block, by its role") : QObject::tr("Report only, by its role");
}

/// Returns what happens to the pairs of a cell that has no reaction. That depends on the bodies and weapons of its
/// types.
QString usualOutcome(const Level& level, TypePair cell)
{
    for (const Weapon& weapon : level.setup.weapons) {
        const TypeId other = weapon.pool.type == cell.first() ? cell.second() : cell.first();
        if (cell.includes(weapon.pool.type) && weapon.pool.stopsOn.contains(other))
            return QObject::tr("Stops the bullets");
    }
    const auto strongestBody = [&](TypeId type) {
        BodyKind strongest = BodyKind::None;
        for (const LevelObject& object : level.objects)
            strongest = object.type == type ? std::max(strongest, object.body) : strongest;
        return strongest;
    };
    const BodyKind first = strongestBody(cell.first());
    const BodyKind second = strongestBody(cell.second());
    const bool solid = std::min(first, second) != BodyKind::None && std::max(first, second) == BodyKind::Dynamic;
    return solid ? QObject::tr("Solid: both are bodies") : QObject::tr("No reaction");
}

QString respawnName(Frames frames)
{
    return frames == 0 ? QObject::tr("Never")
                       : QObject::tr("After %1 s").arg(qs(roughly(static_cast<float>(frames) / stepsPerSecond)));
}

QAction* addChoice(QMenu& menu, QActionGroup& group, const QString& text, bool chosen,
                   const std::function<void()>& choose)
{
    QAction* action = group.addAction(menu.addAction(literal(text), &menu, choose));
    action->setCheckable(true);
    action->setChecked(chosen);
    return action;
}

void addRespawnMenu(QMenu& menu, Document& document, TypePair cell)
{
    const Reaction* reaction = document.setup().reactionOf(cell);
    QMenu& respawn = *menu.addMenu(QObject::tr("Respawn"));
    respawn.setEnabled(reaction != nullptr && reaction->deactivates());
    const Frames now = reaction != nullptr ? reaction->respawn : 0;
    const auto set = [&document, cell](Frames frames) {
        document.editSetup(QObject::tr("Set respawn"), [&](Setup& setup) { setup.reactions[cell].respawn = frames; });
    };
    auto& group = *new QActionGroup(&respawn);
    for (const Frames frames : {0U, 60U, 180U, 600U})
        addChoice(respawn, group, respawnName(frames), frames == now, [=] { set(frames); });
    addChoice(respawn, group, QObject::tr("Other…"), group.checkedAction() == nullptr,
              [=, parent = menu.parentWidget()] {
                  auto* frames = new NumberField(QObject::tr("Frames"), 0, 1e9, NumberField::Kind::Whole);
                  frames->display(now);
                  Question question(parent, QObject::tr("Respawn"),
                                    QObject::tr("After how many frames? There are 60 in a second."), frames,
                                    QObject::tr("Set"));
                  if (question.exec() == QDialog::Accepted) set(static_cast<Frames>(frames->value()));
              });
}

}  // namespace

QString cellName(const Setup& setup, TypePair cell)
{
    return qs(setup[cell.first()].name) + " × " + qs(setup[cell.second()].name);
}

QString reactionName(const Level& level, TypePair cell)
{
    const Reaction* reaction = level.setup.reactionOf(cell);
    if (reaction == nullptr || reaction->kind == ReactionKind::Report) {
        if (QString outcome = outcomeByRole(level, cell, reaction != nullptr); !outcome.isEmpty()) return outcome;
    }
    if (reaction == nullptr) return usualOutcome(level, cell);
    QString name = kindName(level.setup, cell, reaction->kind);
    if (!reaction->deactivates() || reaction->respawn == 0) return name;
    return QObject::tr("%1, respawn %2").arg(name, respawnName(reaction->respawn).toLower());
}

void chooseReaction(Document& document, TypePair cell, QWidget* parent, QPoint where)
{
    const Setup& setup = document.setup();
    const Reaction* now = setup.reactionOf(cell);
    QMenu menu(parent);
    menu.setToolTipsVisible(true);
    menu.addAction(literal(cellName(setup, cell)))->setEnabled(false);
    QActionGroup group(&menu);
    const auto offer = [&](std::optional<ReactionKind> kind, const QString& tip) {
        const auto choose = [&document, cell, kind] {
            Edit edit{.setup = document.setup(), .forcedCells = {cell}};
            edit.setup->matrix.set(cell, true);
            if (kind) edit.setup->reactions[cell].kind = *kind;
            if (!kind) edit.setup->reactions.erase(cell);
            document.edit(QObject::tr("Set reaction"), std::move(edit));
        };
        addChoice(menu, group, kindName(setup, cell, kind), now != nullptr ? kind == now->kind : !kind, choose)
            ->setToolTip(tip);
    };
    offer(std::nullopt, QObject::tr("Two Box2D bodies are solid to each other. Other pairs are only reported."));
    offer(ReactionKind::Report, QObject::tr("They pass through each other, even if both have bodies."));
    offer(ReactionKind::Block, QObject::tr("They are solid to each other, with or without bodies."));
    offer(ReactionKind::Bounce, QObject::tr("Whatever is moving rebounds."));
    for (const auto kind :
         {ReactionKind::DeactivateFirst, ReactionKind::DeactivateSecond, ReactionKind::DeactivateBoth}) {
        offer(kind, QObject::tr("The object is switched off, like a collected coin. A bullet goes back to its pool."));
    }
    menu.addSeparator();
    addRespawnMenu(menu, document, cell);
    menu.exec(where);
}

}  // namespace broadscope::ui
