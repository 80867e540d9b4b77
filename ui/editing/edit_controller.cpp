#include "ui/editing/edit_controller.h"

#include "core/formats/load_level.h"
#include "core/formats/native/level_writer.h"
#include "core/frame/frame.h"
#include "core/level/edits/remove.h"
#include "core/level/edits/reshape.h"
#include "core/level/edits/transfer.h"
#include "ui/canvas/picking.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"
#include "ui/state/level_editor.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"
#include "ui/tools/weapon_tool.h"
#include "ui/widgets/actions.h"

#include <QApplication>
#include <QClipboard>

namespace broadscope::ui {

EditController::EditController(QMenu& menu, Document& document, Selection& selection, Playback& playback,
                               LevelEditor& editor, StatusMessages& messages, Canvas& canvas, const Snap& snap)
    : m_document(document), m_selection(selection), m_playback(playback), m_editor(editor), m_messages(messages),
      m_canvas(canvas), m_snap(snap)
{
    QAction* undo = document.undoStack().createUndoAction(&menu, tr("&Undo"));
    QAction* redo = document.undoStack().createRedoAction(&menu, tr("&Redo"));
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
    addShapeCommands(*menu.addMenu(tr("S&hape")));
    m_canvasCommands << menu.actions().back();
    m_canvasCommands << requireSelected(1, addCommand(menu, tr("Give it a &weapon"), {}, [this] {
                                            const Key key = m_selection.keys().front();
                                            if (m_document.level().find(key) != nullptr)
                                                giveWeapon(m_document, m_editor, m_messages, key, {});
                                        }));

    for (QAction* action : menu.actions())
        connect(&document, &Document::opened, action,
                [action, &playback] { action->setVisible(playback.source().can.edit); });
    connect(&selection, &Selection::changed, this, &EditController::enableCommands);
    connect(&canvas, &Canvas::nudged, this, &EditController::nudge);
    connect(&canvas, &Canvas::menuRequested, this, &EditController::showCanvasMenu);
    enableCommands();
}

void EditController::addClipboardCommands(QMenu& menu)
{
    m_canvasCommands << requireSelected(1, addCommand(menu, tr("Cu&t"), {QKeySequence::Cut}, [this] {
                                            copy();
                                            remove(tr("Cut"));
                                        }));
    m_canvasCommands << requireSelected(1, addCommand(menu, tr("&Copy"), {QKeySequence::Copy}, [this] { copy(); }));
    m_canvasCommands << addCommand(menu, tr("&Paste"), {QKeySequence::Paste}, [this] { paste(); });
    m_canvasCommands << requireSelected(
        1, addCommand(menu, tr("Dup&licate"), {QKeySequence("Ctrl+D")}, [this] { duplicate(); }));
    m_canvasCommands << requireSelected(
        1, addCommand(menu, tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace}, [this] { remove(tr("Delete")); }));
}

void EditController::addSelectionCommands(QMenu& menu)
{
    addCommand(menu, tr("Select &all"), {QKeySequence::SelectAll}, [this] {
        selectWhere([this](const LevelObject& object) {
            return !m_document.setup()[object.type].hidden && !m_document.setup()[object.type].locked;
        });
    });
    m_canvasCommands << requireSelected(
        1, addCommand(menu, tr("Select the same t&ype"), {QKeySequence("Ctrl+T")}, [this] {
            TypeSet types;
            for (const Key key : m_selection.keys()) {
                if (const LevelObject* object = m_document.level().find(key)) types.set(object->type);
            }
            selectWhere([&](const LevelObject& object) { return types.contains(object.type); });
        }));
    addCommand(menu, tr("Select &none"), {QKeySequence("Ctrl+Shift+A")}, [this] { m_selection.clear(); });
}

void EditController::addArrangeCommands(QMenu& menu)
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
        requireSelected(how >= Arrangement::SpreadAcross ? 3 : 2,
                        addCommand(menu, command.second, {}, [this, how, text = QString(command.second).remove('&')] {
                            m_document.edit(
                                text, placeItems(m_document.level(), arranged(m_editor.selectedPlacements(), how)));
                        }));
    }
}

void EditController::addShapeCommands(QMenu& menu)
{
    requireSelected(1, addCommand(menu, tr("Turn &right"), {QKeySequence("Ctrl+Right")}, [this] { turn(15); }));
    requireSelected(1, addCommand(menu, tr("Turn &left"), {QKeySequence("Ctrl+Left")}, [this] { turn(-15); }));
    menu.addSeparator();
    requireSelected(2, addCommand(menu, tr("&Join into one object"), {QKeySequence("Ctrl+J")}, [this] {
                        Result<Edit> edit = joinShapes(m_document.level(), m_editor.selectedObjects());
                        if (!edit) return m_messages.show(qs(edit.error().text()));
                        m_document.edit(tr("Join"), std::move(*edit));
                    }));
    requireSelected(1, addCommand(menu, tr("&Split into its pieces"), {}, [this] {
                        m_editor.add(tr("Split"), splitShapes(m_document.level(), m_editor.selectedObjects()));
                    }));
}

void EditController::turn(float degrees)
{
    std::vector<LevelObject> objects = m_editor.selectedObjects();
    const Vec2 pivot = pivotOf(objects);
    Edit edit;
    for (LevelObject& object : objects) {
        turnAbout(object, pivot, degrees);
        edit.put(object);
    }
    m_document.edit(tr("Turn"), std::move(edit));
}

QAction* EditController::requireSelected(std::size_t least, QAction* action)
{
    m_selectionMinimums.emplace_back(action, least);
    return action;
}

void EditController::enableCommands()
{
    const std::size_t selected = m_selection.keys().size();
    for (const auto& [action, least] : m_selectionMinimums) action->setEnabled(selected >= least);
}

/// Copies the selection as level JSON, so that it can be pasted into another window or a text editor.
void EditController::copy()
{
    QApplication::clipboard()->setText(qs(writeLevel(extractItems(m_document.level(), m_editor.selectedPlacements()))));
}

void EditController::paste()
{
    const Result<LoadedLevel> loaded = parseLevel(QApplication::clipboard()->text().toStdString(), "The clipboard");
    if (!loaded) {
        m_messages.show(tr("Nothing to paste. %1").arg(qs(loaded.error().text())));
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
    m_editor.add(tr("Paste"), insertItems(m_document.level(), fragment, offset));
}

void EditController::duplicate()
{
    const float step = std::ceil(16 / m_snap.step) * m_snap.step;
    m_editor.add(
        tr("Duplicate"),
        insertItems(m_document.level(), extractItems(m_document.level(), m_editor.selectedPlacements()), {step, step}));
}

void EditController::remove(const QString& text)
{
    m_document.edit(text, removeItems(m_document.level(), m_selection.keys()));
}

void EditController::nudge(Vec2 direction, bool far, bool repeated)
{
    std::vector<Placement> items = m_editor.selectedPlacements();
    for (Placement& item : items) item.box = item.box.movedBy(direction * (far ? m_snap.step : 1));
    m_document.edit(tr("Nudge"), placeItems(m_document.level(), items),
                    repeated ? Document::Step::Continued : Document::Step::New);
}

void EditController::selectWhere(const std::function<bool(const LevelObject&)>& wanted)
{
    std::vector<Key> keys;
    for (const LevelObject& object : m_document.level().objects) {
        if (wanted(object)) keys.push_back(object.key);
    }
    m_selection.setKeys(keys);
}

void EditController::showCanvasMenu(QPointF position)
{
    const FramePtr frame = m_playback.frame();
    const std::vector<Identity> under = pickAt(*frame, m_canvas.camera(), position);
    Selection& selection = m_selection;
    if (!under.empty() && std::ranges::none_of(under, [&](Identity item) { return selection.contains(item); }))
        selection.set({under.front()});
    QMenu menu(&m_canvas);
    for (const auto& command : m_spotCommands)
        menu.addAction(command.first, this, [&] { command.second(m_canvas.camera().toWorld(position)); });
    menu.addSeparator();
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
