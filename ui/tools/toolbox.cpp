#include "ui/tools/toolbox.h"

#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"
#include "ui/state/highlight.h"
#include "ui/state/status_messages.h"
#include "ui/theme/icons.h"
#include "ui/tools/corner_tool.h"
#include "ui/tools/erase_tool.h"
#include "ui/tools/place_tool.h"
#include "ui/tools/probe_tool.h"
#include "ui/tools/scatter_tool.h"
#include "ui/tools/select_tool.h"
#include "ui/tools/shape_tool.h"
#include "ui/tools/tile_tool.h"
#include "ui/tools/tool_options.h"
#include "ui/tools/weapon_tool.h"
#include "ui/tools/world_tool.h"
#include "ui/widgets/actions.h"

#include <QEvent>
#include <QTimer>
#include <QToolButton>

namespace broadscope::ui {

template <typename ToolType>
void Toolbox::add(const Entry& entry)
{
    Tool* tool = m_tools
                     .emplace_back(std::make_unique<ToolType>(m_document, m_selection, m_playback, m_highlight,
                                                              m_editor, m_messages, m_settings))
                     .get();
    QAction* action = addOption(m_menu, m_group, entry.title, {QKeySequence(QString::number(m_tools.size() % 10))},
                                [this, tool, entry] {
                                    m_canvas.setTool(tool);
                                    m_options->showOnly(entry.options);
                                    m_messages.show(entry.hint);
                                });
    action->setIcon(icon(entry.iconName));
    explain(*action, entry.hint);
    m_mainBar.addAction(action);
}

Toolbox::Toolbox(Document& document, Selection& selection, Playback& playback, Highlight& highlight,
                 LevelEditor& editor, StatusMessages& messages, Canvas& canvas, QMenu& menu, QToolBar& mainBar,
                 QToolBar& optionBar)
    : m_document(document), m_selection(selection), m_playback(playback), m_highlight(highlight), m_editor(editor),
      m_messages(messages), m_canvas(canvas), m_menu(menu), m_mainBar(mainBar),
      m_options(new ToolOptions(document, m_settings, optionBar))
{
    const ToolOptions& options = *m_options;
    add<SelectTool>({tr("&Select"), "select",
                     tr("Click, Shift-click or drag a rectangle. Double-click selects a whole type; Alt-click selects "
                        "the object underneath."),
                     options.snap});
    add<PlaceTool>({tr("&Place"), "place", tr("Click to place an object, or drag to draw its box."),
                    options.type + options.role + options.snap});
    add<TileTool>({tr("&Tiles"), "tiles", tr("Drag to paint solid tiles. The right button erases them."),
                   options.type + options.tileSize});
    add<ScatterTool>({tr("S&catter"), "scatter", tr("Drag a rectangle to fill it with moving objects."),
                      options.type + options.scatter});
    add<WeaponTool>({tr("&Weapon"), "weapon",
                     tr("Click an object to give it a weapon, or click empty space to place one there."),
                     options.snap});
    add<EraseTool>({tr("&Erase"), "erase", tr("Click or drag over objects to delete them."), {}});
    add<WorldTool>({tr("W&orld"), "world",
                    tr("Drag the outer handles to resize the world, or the inner ones to resize the view."),
                    options.snap});
    add<ShapeTool>({tr("S&hape"), "shape",
                    tr("Choose a shape under the canvas. Drag it out, or click each corner of a polygon or a chain."),
                    options.type + options.role + options.shape + options.snap});
    add<CornerTool>({tr("Co&rners"), "corners",
                     tr("Click an object, and drag its corners. Drag a side to add a corner, and right-click a corner "
                        "to remove it."),
                     options.snap});
    add<ProbeTool>(
        {tr("Pro&be"), "probe",
         tr("Drag a ray, a box or a circle, or click a point, to see what it hits. Shift keeps a ray to round angles."),
         options.probe});
    mainBar.installEventFilter(this);
    QAction* select = m_group.actions().front();
    select->trigger();
    menu.addSeparator();
    menu.addAction(options.snapSwitch);
    // Select and Probe, the first and the last, change nothing, so they work on a trace too.
    for (QAction* action : m_group.actions().mid(1, m_group.actions().size() - 2))
        enableOnlyForLevels(*action, document, playback);
    enableOnlyForLevels(*options.snapSwitch, document, playback);
    connect(&document, &Document::opened, this, [this, select] {
        if (!m_playback.source().can.edit) select->trigger();
        for (QAction* option : m_options->snap) option->setEnabled(m_playback.source().can.edit);
    });

    connect(&canvas, &Canvas::escaped, this, [this, select] {
        if (select->isChecked()) m_selection.clear();
        m_highlight.setClickedNode({});
        if (!select->isChecked()) select->trigger();
    });
}

bool Toolbox::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) fitNames();
    // A workspace shows and hides controls. The bar hears of that only after this filter.
    if (event->type() == QEvent::ActionChanged) QTimer::singleShot(0, this, &Toolbox::fitNames);
    return false;
}

/// Hides the tools' names when the toolbar is short of room, so that the workspace buttons stay in view.
void Toolbox::fitNames()
{
    for (const Qt::ToolButtonStyle style : {Qt::ToolButtonTextBesideIcon, Qt::ToolButtonIconOnly}) {
        for (QAction* action : m_group.actions())
            qobject_cast<QToolButton*>(m_mainBar.widgetForAction(action))->setToolButtonStyle(style);
        if (m_mainBar.sizeHint().width() <= m_mainBar.width()) break;
    }
}

Toolbox::~Toolbox()
{
    m_canvas.setTool(nullptr);
}

}  // namespace broadscope::ui
