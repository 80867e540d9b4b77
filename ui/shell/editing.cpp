#include "ui/shell/editing.h"

#include "core/formats/load_level.h"
#include "core/formats/native/level_writer.h"
#include "core/level/edits/remove.h"
#include "core/level/edits/transfer.h"
#include "ui/canvas/picking.h"
#include "ui/shell/actions.h"
#include "ui/theme/wording.h"
#include "ui/tools/weapon_tool.h"

#include <QApplication>
#include <QClipboard>

namespace broadscope::ui {

Editing::Editing(QMenu& menu, Session& session, Canvas& canvas, const Snap& snap)
    : m_session(session), m_canvas(canvas), m_snap(snap)
{
    QAction* undo = session.document.undoStack().createUndoAction(&menu, tr("&Undo"));
    QAction* redo = session.document.undoStack().createRedoAction(&menu, tr("&Redo"));
    undo->setShortcuts({QKeySequence("Ctrl+Z")});
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    undo->setObjectName("Undo");
    redo->setObjectName("Redo");
    menu.addActions({undo, redo});
    menu.addSeparator();
    addClipboardCommands(menu);
    menu.addSeparator();
    addSelectionCommands(menu);
    menu.addSeparator();
    addArrangeCommands(*menu.addMenu(tr("Arran&ge")));
    m_canvasCommands << menu.actions().back();
    m_canvasCommands << needing(1, addCommand(menu, tr("Give it a &weapon"), {}, [this] {
                                    const Key key = m_session.selection.keys().front();
                                    if (m_session.level().find(key) != nullptr) giveWeapon(m_session, key, {});
                                }));

    connect(&session.selection, &Selection::changed, this, &Editing::enableCommands);
    connect(&canvas, &Canvas::nudged, this, &Editing::nudge);
    connect(&canvas, &Canvas::menuRequested, this, &Editing::showCanvasMenu);
    enableCommands();
}

void Editing::addClipboardCommands(QMenu& menu)
{
    m_canvasCommands << needing(1, addCommand(menu, tr("Cu&t"), {QKeySequence::Cut}, [this] {
                                    copy();
                                    remove(tr("Cut"));
                                }));
    m_canvasCommands << needing(1, addCommand(menu, tr("&Copy"), {QKeySequence::Copy}, [this] { copy(); }));
    m_canvasCommands << addCommand(menu, tr("&Paste"), {QKeySequence::Paste}, [this] { paste(); });
    m_canvasCommands << needing(1,
                                addCommand(menu, tr("Dup&licate"), {QKeySequence("Ctrl+D")}, [this] { duplicate(); }));
    m_canvasCommands << needing(
        1, addCommand(menu, tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace}, [this] { remove(tr("Delete")); }));
}

void Editing::addSelectionCommands(QMenu& menu)
{
    addCommand(menu, tr("Select &all"), {QKeySequence::SelectAll}, [this] {
        selectWhere([this](const LevelObject& object) {
            return !m_session.setup()[object.type].hidden && !m_session.setup()[object.type].locked;
        });
    });
    m_canvasCommands << needing(1, addCommand(menu, tr("Select the same t&ype"), {QKeySequence("Ctrl+T")}, [this] {
                                    TypeSet types;
                                    for (const Key key : m_session.selection.keys()) {
                                        if (const LevelObject* object = m_session.level().find(key))
                                            types.set(object->type);
                                    }
                                    selectWhere([&](const LevelObject& object) { return types.contains(object.type); });
                                }));
    addCommand(menu, tr("Select &none"), {QKeySequence("Ctrl+Shift+A")}, [this] { m_session.selection.clear(); });
}

void Editing::addArrangeCommands(QMenu& menu)
{
    const std::pair<Arrangement, QString> commands[] = {{Arrangement::Left, tr("Align &left")},
                                                        {Arrangement::Centre, tr("Align &centres")},
                                                        {Arrangement::Right, tr("Align &right")},
                                                        {Arrangement::Top, tr("Align &top")},
                                                        {Arrangement::Middle, tr("Align &middles")},
                                                        {Arrangement::Bottom, tr("Align &bottom")},
                                                        {Arrangement::SpreadAcross, tr("Distribute &across")},
                                                        {Arrangement::SpreadDown, tr("Distribute &down")}};
    for (const auto& command : commands) {
        const Arrangement how = command.first;
        if (how == Arrangement::Top || how == Arrangement::SpreadAcross) menu.addSeparator();
        needing(how >= Arrangement::SpreadAcross ? 3 : 2,
                addCommand(menu, command.second, {}, [this, how, text = QString(command.second).remove('&')] {
                    m_session.document.edit(
                        text, placeItems(m_session.level(), arranged(m_session.selectedPlacements(), how)));
                }));
    }
}

QAction* Editing::needing(std::size_t least, QAction* action)
{
    m_needs.emplace_back(action, least);
    return action;
}

void Editing::enableCommands()
{
    const std::size_t selected = m_session.selection.keys().size();
    for (const auto& [action, least] : m_needs) action->setEnabled(selected >= least);
}

/// As a level's own JSON, so that it can be pasted into another window or a text editor.
void Editing::copy()
{
    QApplication::clipboard()->setText(qs(writeLevel(extractItems(m_session.level(), m_session.selectedPlacements()))));
}

void Editing::paste()
{
    const Result<LoadedLevel> loaded = parseLevel(QApplication::clipboard()->text().toStdString(), "The clipboard");
    if (!loaded) {
        Q_EMIT m_session.said(tr("Nothing to paste. %1").arg(qs(loaded.error().text())));
        return;
    }
    const Level& fragment = loaded->level;
    std::vector<Placement> items;
    for (const LevelObject& object : fragment.objects) items.push_back({object.key, object.box});
    for (const Weapon& weapon : fragment.setup.weapons) items.push_back({weapon.key, fragment.muzzleOf(weapon)});
    if (items.empty()) return;
    const Box bounds = boundsOf(items);
    const Pointer at{m_canvas.camera(), m_canvas.pointer().value_or(m_canvas.camera().viewport().center())};
    const Vec2 offset = m_snap.box(Box::around(at.world(), bounds.size()), at).position() - bounds.position();
    m_session.add(tr("Paste"), insertItems(m_session.level(), fragment, offset));
}

void Editing::duplicate()
{
    const float step = std::ceil(16 / m_snap.step) * m_snap.step;
    m_session.add(
        tr("Duplicate"),
        insertItems(m_session.level(), extractItems(m_session.level(), m_session.selectedPlacements()), {step, step}));
}

void Editing::remove(const QString& text)
{
    m_session.document.edit(text, removeItems(m_session.level(), m_session.selection.keys()));
}

void Editing::nudge(Vec2 direction, bool far, bool repeated)
{
    std::vector<Placement> items = m_session.selectedPlacements();
    for (Placement& item : items) item.box = item.box.movedBy(direction * (far ? m_snap.step : 1));
    m_session.document.edit(tr("Nudge"), placeItems(m_session.level(), items),
                            repeated ? Document::Step::Continued : Document::Step::New);
}

void Editing::selectWhere(const std::function<bool(const LevelObject&)>& wanted)
{
    std::vector<Key> keys;
    for (const LevelObject& object : m_session.level().objects) {
        if (wanted(object)) keys.push_back(object.key);
    }
    m_session.selection.setKeys(keys);
}

void Editing::showCanvasMenu(QPointF position)
{
    const FramePtr frame = m_session.playback.frame();
    const std::vector<Identity> under = pickAt(*frame, m_canvas.camera(), position);
    Selection& selection = m_session.selection;
    if (!under.empty() && std::ranges::none_of(under, [&](Identity item) { return selection.contains(item); }))
        selection.set({under.front()});
    QMenu menu(&m_canvas);
    if (under.size() > 1) {
        constexpr std::size_t mostListed = 12;
        for (const Identity item : std::span(under).first(std::min(under.size(), mostListed))) {
            menu.addAction(tr("Select %1").arg(literal(qs(frame->nameOf(item)))), this,
                           [&selection, item] { selection.set({item}); });
        }
        menu.addSeparator();
    }
    menu.addActions(m_canvasCommands);
    menu.exec(m_canvas.mapToGlobal(position.toPoint()));
}

}  // namespace broadscope::ui
