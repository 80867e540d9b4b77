#include "ui/workspaces/panel_table.h"

#include "core/analysis/finding_table.h"

namespace broadscope::ui {
namespace {

constexpr bool startsClosed = true;

bool needsLevel(const SourceInfo& source)
{
    return source.can.edit;
}

bool needsSearch(const SourceInfo& source)
{
    return source.holds.search;
}

bool needsGameDetails(const SourceInfo& source)
{
    return source.holds.gameDetails;
}

bool isAnyFinding(const Finding& /*finding*/)
{
    return true;
}

template <FindingInfo::Topic Wanted>
bool isAbout(const Finding& finding)
{
    return findingInfo(finding.kind).topic == Wanted;
}

}  // namespace

// Each `class Name` declares a panel's class in this namespace, so the table must stay outside the unnamed one.
constexpr PanelInfo panelRows[] = {
    {.title = QT_TRANSLATE_NOOP("Panels", "Types"),
     .create = createPanel<class TypesPanel>,
     .design = {DockGroup::Left1, 0},
     .debug = {DockGroup::Left1, 0},
     .game = {DockGroup::Left1, 1},
     .learn = {DockGroup::Right2, 2}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Layers"),
     .create = createPanel<class LayersPanel>,
     .needs = needsLevel,
     .design = {DockGroup::Left1, 1}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Minimap"),
     .create = createPanel<class MinimapPanel>,
     .needs = needsLevel,
     .design = {DockGroup::Left2, 0}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Interactions"),
     .create = createPanel<class MatrixPanel>,
     .design = {DockGroup::Left2, 1},
     .debug = {DockGroup::Left2, 0},
     .game = {DockGroup::Left2, 1},
     .learn = {DockGroup::Right2, 1}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Reactions"),
     .create = createPanel<class ReactionsPanel>,
     .needs = needsLevel,
     .design = {DockGroup::Left2, 2},
     .debug = {DockGroup::Left2, 1, startsClosed}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Work this frame"),
     .create = createPanel<class WorkPanel>,
     .needs = needsSearch,
     .design = {DockGroup::Left2, 3, startsClosed},
     .debug = {DockGroup::Left3, 0},
     .learn = {DockGroup::Right2, 0}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Inspector"),
     .create = createPanel<class InspectorPanel>,
     .scrolling = Dock::Scrolling::Added,
     .needs = needsLevel,
     .design = {DockGroup::Right1, 0},
     .debug = {DockGroup::Right1, 0},
     .learn = {DockGroup::Right1, 0}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Outline"),
     .create = createPanel<class OutlinePanel>,
     .needs = needsLevel,
     .design = {DockGroup::Left1, 2},
     .debug = {DockGroup::Left1, 1, startsClosed}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Reach"),
     .create = createPanel<class ReachPanel>,
     .scrolling = Dock::Scrolling::Added,
     .needs = needsLevel,
     .design = {DockGroup::Right2, 0}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Problems"),
     .create = createPanel<class ProblemsPanel>,
     .scrolling = Dock::Scrolling::Added,
     .needs = needsLevel,
     .design = {DockGroup::Right2, 1},
     .debug = {DockGroup::Right2, 2}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Bullet pools"),
     .create = createPanel<class PoolPanel>,
     .scrolling = Dock::Scrolling::Added,
     .needsSent = &GameContents::pools,
     .design = {DockGroup::Right2, 2},
     .debug = {DockGroup::Right2, 0},
     .game = {DockGroup::Right2, 1},
     .learn = {DockGroup::Right3, 0}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Why?"),
     .create = createPanel<class WhyPanel>,
     .scrolling = Dock::Scrolling::Added,
     .opensFor = isAbout<FindingInfo::Topic::Pair>,
     .design = {DockGroup::Right1, 1, startsClosed},
     .debug = {DockGroup::Right1, 1},
     .game = {DockGroup::Right1, 0},
     .learn = {DockGroup::Right1, 1}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Node"),
     .create = createPanel<class NodePanel>,
     .scrolling = Dock::Scrolling::Added,
     .needsSent = &GameContents::nodes,
     .opensFor = isAbout<FindingInfo::Topic::Node>,
     .design = {DockGroup::Right1, 2, startsClosed},
     .debug = {DockGroup::Right1, 2},
     .game = {DockGroup::Right1, 1},
     .learn = {DockGroup::Right1, 2}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Faults"),
     .create = createPanel<class FaultsPanel>,
     .scrolling = Dock::Scrolling::Added,
     .needs = needsLevel,
     .design = {DockGroup::Right1, 3, startsClosed},
     .debug = {DockGroup::Right1, 3},
     .learn = {DockGroup::Right1, 3}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Findings"),
     .create = createPanel<class FindingsPanel>,
     .opensFor = isAnyFinding,
     .design = {DockGroup::Right2, 3, startsClosed},
     .debug = {DockGroup::Right2, 1},
     .game = {DockGroup::Right2, 0},
     .learn = {DockGroup::Right3, 1}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Structures"),
     .create = createPanel<class StructuresPanel>,
     .needs = needsLevel,
     .debug = {DockGroup::Bottom, 9},
     .learn = {DockGroup::Bottom, 9},
     .isTall = true},
    {.title = QT_TRANSLATE_NOOP("Panels", "Game"),
     .create = createPanel<class GamePanel>,
     .scrolling = Dock::Scrolling::Added,
     .needs = needsGameDetails,
     .opensFor = isAbout<FindingInfo::Topic::GameData>,
     .game = {DockGroup::Left2, 0}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Objects"),
     .create = createPanel<class ObjectsPanel>,
     .needs = needsGameDetails,
     .game = {DockGroup::Left1, 0}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Events"),
     .create = createPanel<class EventsPanel>,
     .needs = needsGameDetails,
     .needsSent = &GameContents::engine,
     .game = {DockGroup::Bottom, 1}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Plots"),
     .create = createPanel<class PlotsPanel>,
     .scrolling = Dock::Scrolling::Added,
     .needs = needsGameDetails,
     .needsSent = &GameContents::numbers,
     .game = {DockGroup::Bottom, 2}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Timeline"),
     .create = createPanel<class Timeline>,
     .design = {DockGroup::Bottom, 0},
     .debug = {DockGroup::Bottom, 0},
     .game = {DockGroup::Bottom, 0},
     .learn = {DockGroup::Bottom, 0}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Pool lanes"),
     .create = createPanel<class PoolLanes>,
     .scrolling = Dock::Scrolling::Added,
     .needsSent = &GameContents::pools,
     .opensFor = isAbout<FindingInfo::Topic::Pool>,
     .design = {DockGroup::Bottom, 1},
     .debug = {DockGroup::Bottom, 1},
     .game = {DockGroup::Bottom, 3},
     .learn = {DockGroup::Bottom, 1}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Inside the frame"),
     .create = createPanel<class WalkPanel>,
     .needs = needsSearch,
     .design = {DockGroup::Bottom, 2},
     .debug = {DockGroup::Bottom, 2},
     .learn = {DockGroup::Bottom, 2}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Breakpoints"),
     .create = createPanel<class BreakpointsPanel>,
     .design = {DockGroup::Bottom, 3},
     .debug = {DockGroup::Bottom, 3},
     .game = {DockGroup::Bottom, 4},
     .learn = {DockGroup::Bottom, 3}},
    {.title = QT_TRANSLATE_NOOP("Panels", "Lesson"),
     .create = createPanel<class LessonPanel>,
     .needs = needsLevel,
     .learn = {DockGroup::Left1, 0},
     .holdsLesson = true},
};

std::span<const PanelInfo> panelTable()
{
    return panelRows;
}

const PanelPlace& PanelInfo::placeIn(Workspace workspace) const
{
    switch (workspace) {
    case Workspace::Design: return design;
    case Workspace::Debug: return debug;
    case Workspace::Game: return game;
    case Workspace::Learn: break;
    }
    return learn;
}

}  // namespace broadscope::ui
