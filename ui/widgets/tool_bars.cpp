#include "ui/widgets/tool_bars.h"

#include "ui/theme/icons.h"

#include <QToolButton>

namespace broadscope::ui {

QToolBar* makeBar(const QString& name, const QString& title)
{
    auto* bar = new QToolBar(title);
    bar->setObjectName(name);
    bar->setAccessibleName(title);
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    // Qt's own overflow icon is black, which cannot be seen in the dark theme.
    if (auto* more = bar->findChild<QToolButton*>("qt_toolbar_ext_button")) {
        more->setIcon(icon("more"));
        more->setAccessibleName(QObject::tr("More %1").arg(title.toLower()));
        more->setToolTip(more->accessibleName());
    }
    return bar;
}

void addSpacer(QToolBar& bar)
{
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(spacer);
}

}  // namespace broadscope::ui
