#include "ui/controls/view_menu.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/game_history.h"
#include "ui/widgets/actions.h"

#include <QSettings>

namespace broadscope::ui {
namespace {

bool isFor(const Overlay& overlay, Workspace workspace)
{
    return overlay.audience !=
           (workspace == Workspace::Design ? Overlay::Audience::Programmers : Overlay::Audience::Designers);
}

/// Adds a switch for each overlay. Each workspace offers those that suit it, and remembers its own choices.
void addOverlaySwitches(QMenu& menu, QToolBar& bar, Canvas& canvas, const Document& document, Playback& playback,
                        const Workspaces& workspaces)
{
    std::vector<Overlay> overlays = canvas.overlays();
    std::erase_if(overlays, [](const Overlay& overlay) { return overlay.title.isEmpty(); });
    std::ranges::stable_sort(overlays, {},
                             [](const Overlay& overlay) { return std::pair(!overlay.onlyFor, overlay.showing); });
    int number = 0;
    for (const Overlay& overlay : overlays) {
        const auto key = [&workspaces, name = overlay.name] { return "overlays/" + workspaces.name() + '/' + name; };
        // Only one strategy's overlay is offered at a time, so they all share the grid's first shortcut.
        const bool sharesKey = overlay.onlyFor.value_or(Strategy::Grid) != Strategy::Grid;
        const bool isArt = overlay.name == "art";
        QKeySequence shortcut(overlay.shortcut);
        if (shortcut.isEmpty()) shortcut = QString("Ctrl+%1").arg(sharesKey ? 1 : ++number);
        QAction* action =
            addSwitch(menu, overlay.title, {shortcut}, false, [&canvas, key, name = overlay.name](bool shown) {
                canvas.showOverlay(name, shown);
                QSettings().setValue(key(), shown);
            });
        const auto updateVisibility = [=, &document, &playback, &canvas, &workspaces] {
            const Strategy strategy = document.setup().broadPhase.strategy;
            const FrameContents holds = playback.source().holds;
            const bool hasShapes = playback.frame() != nullptr && !playback.frame()->poses.empty();
            const bool isUnsent = overlay.needsSent != nullptr && !(contentsOf(playback).*overlay.needsSent);
            const bool sourceLacksIt = isUnsent || (overlay.needsShapes && !hasShapes) ||
                                       (overlay.needs != nullptr && !(holds.*overlay.needs)) ||
                                       (overlay.onlyFor && !holds.search && !holds.nodes);
            const bool suits = isFor(overlay, workspaces.current()) || action->isChecked();
            action->setVisible(isArt ? canvas.art() != nullptr
                                     : overlay.onlyFor.value_or(strategy) == strategy && !sourceLacksIt && suits);
        };
        QObject::connect(&workspaces, &Workspaces::entered, action, [=, &canvas](Workspace kind) {
            const bool startsOn =
                isFor(overlay, kind) && (overlay.showing == Overlay::Showing::On || overlay.onInDesign);
            action->setChecked(QSettings().value(key(), startsOn).toBool());
            canvas.showOverlay(overlay.name, action->isChecked());
            updateVisibility();
        });
        QObject::connect(&document, &Document::setupChanged, action, updateVisibility);
        QObject::connect(&canvas, &Canvas::artChanged, action, updateVisibility);
        onFrameThrottled(playback, action, updateVisibility);
        explain(*action, overlay.explanation);
        bar.addAction(action);
    }
}

void addThemeOptions(QMenu& menu)
{
    auto& group = *new QActionGroup(&menu);
    const bool dark = QSettings().value("theme", "dark") != "light";
    (dark ? Theme::darkTheme() : Theme::lightTheme()).apply();
    const auto offer = [&](const QString& text, const Theme& theme) {
        QAction* option = addOption(menu, group, text, {}, [&theme] {
            theme.apply();
            QSettings().setValue("theme", theme.dark ? "dark" : "light");
        });
        option->setChecked(theme.dark == dark);
    };
    offer(QObject::tr("&Dark"), Theme::darkTheme());
    offer(QObject::tr("&Light"), Theme::lightTheme());
}

}  // namespace

void fillViewMenu(QMenu& menu, QToolBar& overlayBar, Canvas& canvas, const Document& document, Playback& playback,
                  const Workspaces& workspaces)
{
    addOverlaySwitches(*menu.addMenu(QObject::tr("&Overlays")), overlayBar, canvas, document, playback, workspaces);
    addThemeOptions(*menu.addMenu(QObject::tr("&Theme")));
    menu.addSeparator();
    addCommand(menu, QObject::tr("Zoom &in"), {QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")},
               [&] { canvas.zoomBy(1.5); });
    addCommand(menu, QObject::tr("Zoom o&ut"), {QKeySequence("Ctrl+-")}, [&] { canvas.zoomBy(1 / 1.5); });
    addCommand(menu, QObject::tr("&Actual size"), {QKeySequence("Ctrl+0")},
               [&] { canvas.zoomBy(1 / canvas.camera().zoom()); });
    addCommand(menu, QObject::tr("&Frame the selection"), {Qt::Key_F}, [&] { canvas.frameSelection(); });
    addCommand(menu, QObject::tr("Frame the &level"), {QKeySequence("Shift+F")}, [&] { canvas.frameLevel(); });
    addSwitch(menu, QObject::tr("&Keep the player in sight"), {}, true, [&](bool on) { canvas.setFollowing(on); });
    menu.addSeparator();
}

}  // namespace broadscope::ui
