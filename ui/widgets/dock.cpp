#include "ui/widgets/dock.h"

#include "core/base/text.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QMainWindow>
#include <QScrollArea>
#include <QTabBar>
#include <QToolButton>

namespace broadscope::ui {

Dock::Dock(const QString& name, const QString& title)
    : QDockWidget(title), m_title(plainLabel(title, Tone::Heading)), m_heading(new QHBoxLayout)
{
    setObjectName(name);
    toggleViewAction()->setObjectName(tr("%1 panel").arg(title));
    auto* heading = new QWidget;
    heading->setLayout(m_heading);
    m_heading->setContentsMargins(8, 4, 6, 3);
    m_heading->setSpacing(0);
    m_heading->addWidget(m_title);
    m_heading->addStretch();
    setTitleBarWidget(heading);

    // These connections are queued, because the main window has not finished arranging its tabs when the signals are
    // emitted.
    connect(this, &QDockWidget::visibilityChanged, this, &Dock::fitHeading, Qt::QueuedConnection);
    connect(this, &QDockWidget::dockLocationChanged, this, &Dock::fitHeading, Qt::QueuedConnection);
}

void Dock::setPanel(QWidget* panel, Scrolling scrolling)
{
    if (scrolling == Scrolling::Added) {
        auto* area = new QScrollArea;
        area->setWidget(panel);
        area->setWidgetResizable(true);
        area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        area->setFocusPolicy(Qt::NoFocus);
        panel = area;
    }
    setWidget(panel);
}

void Dock::addToHeading(QWidget* widget)
{
    m_heading->addWidget(widget);
}

QWidget* Dock::addButton(const QString& iconName, const QString& name, const std::function<void()>& act)
{
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setAutoRaise(true);
    button->setFixedSize(22, 20);
    button->setAccessibleName(name);
    button->setToolTip(name);
    connect(button, &QToolButton::clicked, this, act);
    addToHeading(button);
    return button;
}

QAction* Dock::addMenuCommand(MenuId menu, const QString& text, const QList<QKeySequence>& shortcuts,
                              const std::function<void()>& run)
{
    return m_commands[menu].emplace_back(makeCommand(this, text, shortcuts, run));
}

QList<QAction*> Dock::menuCommands(MenuId menu) const
{
    const auto found = m_commands.find(menu);
    return found != m_commands.end() ? found->second : QList<QAction*>();
}

void Dock::setStatusCount(std::size_t count, std::string_view noun)
{
    Q_EMIT statusTextChanged(count > 0 ? qs(counted(count, noun)) : QString());
}

void Dock::setAvailable(bool available)
{
    toggleViewAction()->setVisible(available);
    for (const auto& entry : m_commands) {
        for (QAction* command : entry.second) command->setEnabled(available);
    }
}

bool Dock::isAvailable() const
{
    return toggleViewAction()->isVisible();
}

void Dock::present()
{
    Q_EMIT aboutToPresent();
    show();
    raise();
}

void Dock::fitHeading()
{
    const auto* window = qobject_cast<QMainWindow*>(parentWidget());
    if (window == nullptr) return;
    for (QTabBar* tabs : window->findChildren<QTabBar*>()) tabs->setAccessibleName(tr("Panels"));
    m_title->setVisible(isFloating() || std::ranges::all_of(window->tabifiedDockWidgets(this), &QWidget::isHidden));
}

}  // namespace broadscope::ui
