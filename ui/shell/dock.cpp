#include "ui/shell/dock.h"

#include "ui/theme/icons.h"
#include "ui/theme/wording.h"

#include <QMainWindow>
#include <QScrollArea>
#include <QTabBar>
#include <QToolButton>

namespace broadscope::ui {

Dock::Dock(const QString& title, QWidget* panel, Scrolling scrolling)
    : QDockWidget(title), m_title(plainLabel(title, Tone::Heading)), m_heading(new QHBoxLayout)
{
    setObjectName(title);
    toggleViewAction()->setObjectName(tr("%1 panel").arg(title));
    auto* heading = new QWidget;
    heading->setLayout(m_heading);
    m_heading->setContentsMargins(8, 4, 6, 3);
    m_heading->setSpacing(0);
    m_heading->addWidget(m_title);
    m_heading->addStretch();
    setTitleBarWidget(heading);

    if (scrolling == Scrolling::Added) {
        auto* area = new QScrollArea;
        area->setWidget(panel);
        area->setWidgetResizable(true);
        area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        area->setFocusPolicy(Qt::NoFocus);
        panel = area;
    }
    setWidget(panel);
    // Queued, because the main window has not yet settled its tabs when these are emitted.
    connect(this, &QDockWidget::visibilityChanged, this, &Dock::fitHeading, Qt::QueuedConnection);
    connect(this, &QDockWidget::dockLocationChanged, this, &Dock::fitHeading, Qt::QueuedConnection);
}

void Dock::addToHeading(QWidget* widget)
{
    m_heading->addWidget(widget);
}

void Dock::addButton(const QString& iconName, const QString& name, const std::function<void()>& act)
{
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setAutoRaise(true);
    button->setFixedSize(22, 20);
    button->setAccessibleName(name);
    button->setToolTip(name);
    connect(button, &QToolButton::clicked, this, act);
    addToHeading(button);
}

void Dock::present()
{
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
