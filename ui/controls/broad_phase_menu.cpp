#include "ui/controls/broad_phase_menu.h"

#include "core/broadphase/strategy_table.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/theme/number_field.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QComboBox>
#include <QSlider>

namespace broadscope::ui {
namespace {

struct SettingOption {
    QString title;
    QString explanation;
};

/// Adds one setting as a submenu, and returns a combo box for it. Both follow the level.
template <typename Enum>
QComboBox* addSetting(QMenu& menu, Document& document, const QString& name, Enum BroadPhaseSettings::*setting,
                      const std::vector<SettingOption>& options)
{
    auto* combo = new QComboBox;
    combo->setAccessibleName(name);
    combo->setFocusPolicy(Qt::TabFocus);
    QMenu* submenu = menu.addMenu(name);
    submenu->setToolTipsVisible(true);
    auto* group = new QActionGroup(submenu);
    const auto choose = [&document, name, setting](int place) {
        document.editSetup(QObject::tr("Set %1").arg(name),
                           [&](Setup& setup) { setup.broadPhase.*setting = static_cast<Enum>(place); });
    };
    for (const SettingOption& option : options) {
        const int place = combo->count();
        combo->addItem(option.title);
        combo->setItemData(place, plainTip(option.explanation), Qt::ToolTipRole);
        explain(*addOption(*submenu, *group, option.title, {}, [=] { choose(place); }), option.explanation);
    }
    QObject::connect(combo, &QComboBox::activated, &document, choose);
    QObject::connect(&document, &Document::setupChanged, combo, [=, &document] {
        const int place = static_cast<int>(document.setup().broadPhase.*setting);
        combo->setCurrentIndex(place);
        combo->setToolTip(combo->itemData(place, Qt::ToolTipRole).toString());
        group->actions().at(place)->setChecked(true);
    });
    return combo;
}

void addThreadOptions(QMenu& menu, Document& document)
{
    auto& group = *new QActionGroup(&menu);
    group.setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (std::uint32_t threads = 1;
         threads <= std::clamp<std::size_t>(std::thread::hardware_concurrency(), 2, limits::threads); threads *= 2) {
        QAction* option = addOption(menu, group, QString::number(threads), {}, [&document, threads] {
            document.editSetup(QObject::tr("Set threads"), [&](Setup& setup) { setup.broadPhase.threads = threads; });
        });
        const auto follow = [=, &document] { option->setChecked(document.setup().broadPhase.threads == threads); };
        QObject::connect(&menu, &QMenu::aboutToShow, option, follow);
    }
    QObject::connect(&document, &Document::setupChanged, &menu, [&] {
        menu.menuAction()->setEnabled(strategyInfo(document.setup().broadPhase.strategy).usesThreads);
    });
}

/// Returns the node size for a slider position. It starts at 8 px, and doubles every four notches.
float nodeSizeAt(int notch)
{
    return std::round(8 * std::exp2(static_cast<float>(notch) / 4));
}

std::vector<QWidget*> addNodeSize(QMenu& menu, Document& document)
{
    const QString undoText = QObject::tr("Set node size");
    const auto sized = [&document](double size) {
        Edit edit{.setup = document.setup()};
        edit.setup->broadPhase.cellSize =
            std::clamp(static_cast<float>(size), limits::smallestNode, limits::coordinate);
        return edit;
    };
    const auto set = [=, &document](double size) { document.edit(undoText, sized(size)); };
    addCommand(menu, QObject::tr("&Larger nodes"), {QKeySequence("Ctrl+]")},
               [=, &document] { set(document.setup().broadPhase.cellSize * 2); });
    addCommand(menu, QObject::tr("S&maller nodes"), {QKeySequence("Ctrl+[")},
               [=, &document] { set(document.setup().broadPhase.cellSize / 2); });

    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(QObject::tr("Node size slider"));
    slider->setRange(0, 24);
    slider->setPageStep(4);
    slider->setFixedWidth(60);
    slider->setFocusPolicy(Qt::TabFocus);
    QObject::connect(slider, &QSlider::valueChanged, &document, [=, &document](int notch) {
        document.continueGesture(sized(nodeSizeAt(notch)));
        if (!slider->isSliderDown()) document.finishGesture(undoText);
    });
    QObject::connect(slider, &QSlider::sliderReleased, &document, [=, &document] { document.finishGesture(undoText); });

    auto* field = new NumberField(QObject::tr("Node size"), limits::smallestNode, limits::coordinate);
    field->setSuffix(" px");
    QObject::connect(field, &NumberField::entered, &document, set);
    QObject::connect(&document, &Document::setupChanged, field, [=, &document] {
        const float size = document.setup().broadPhase.cellSize;
        field->display(size);
        const QSignalBlocker quiet(slider);
        slider->setValue(qRound(4 * std::log2(size / 8)));
    });
    return {plainLabel(QObject::tr(" Nodes"), Tone::Muted), slider, field};
}

}  // namespace

void fillBroadPhaseMenu(QMenu& menu, QToolBar& bar, Document& document, Playback& playback,
                        const Workspaces& workspaces)
{
    const qsizetype firstInMenu = menu.actions().size();
    const qsizetype firstOnBar = bar.actions().size();
    menu.addSeparator();
    std::vector<SettingOption> strategies;
    strategies.reserve(strategyTable.size());
    for (const StrategyInfo& info : strategyTable) strategies.push_back({qs(info.title), qs(info.summary)});
    bar.addWidget(addSetting(menu, document, QObject::tr("Strategy"), &BroadPhaseSettings::strategy, strategies));
    addThreadOptions(*menu.addMenu(QObject::tr("Threads for packed")), document);
    std::vector<QWidget*> gridControls{addSetting(
        menu, document, QObject::tr("PCL rung"), &BroadPhaseSettings::pcl,
        {{QObject::tr("PCLs: uncached"),
          QObject::tr(
              "Each object that searches for pairs builds its own list every frame, from copies of the nodes' lists.")},
         {QObject::tr("PCLs: per node"),
          QObject::tr("Each node builds one list every frame, which all the objects in that node share.")},
         {QObject::tr("PCLs: dirty flags"),
          QObject::tr("A list is kept across frames, and rebuilt only after one of its nodes was dirtied.")},
         {QObject::tr("PCLs: no copy"),
          QObject::tr(
              "Lists are cached as with dirty flags, and are rebuilt without first copying each node's own list.")},
         {QObject::tr("PCLs: linked"),
          QObject::tr("A list holds only links to the nodes' own lists, so no object is copied at all.")}})};
    for (QWidget* control : addNodeSize(menu, document)) gridControls.push_back(control);
    for (QWidget* control : gridControls) {
        QAction* holder = bar.addWidget(control);
        QObject::connect(&document, &Document::setupChanged, holder,
                         [holder, &document, isRung = control == gridControls.front()] {
                             const StrategyInfo& info = strategyInfo(document.setup().broadPhase.strategy);
                             holder->setEnabled(isRung ? info.usesNodes : info.hasCellSize());
                         });
    }
    // These controls are hidden for a source whose broad phase cannot be changed. In Design, only the menu has them.
    const auto showThoseThatSuit = [&playback, &workspaces, inMenu = menu.actions().mid(firstInMenu),
                                    onBar = bar.actions().mid(firstOnBar)] {
        for (QAction* action : inMenu) action->setVisible(playback.source().can.tune);
        for (QAction* action : onBar)
            action->setVisible(playback.source().can.tune && workspaces.current() != Workspace::Design);
    };
    QObject::connect(&document, &Document::opened, &menu, showThoseThatSuit);
    QObject::connect(&workspaces, &Workspaces::entered, &menu, showThoseThatSuit);
}

}  // namespace broadscope::ui
