#include "ui/widgets/tab_order.h"

#include <QToolBar>

#include <algorithm>
#include <tuple>

namespace broadscope::ui {

bool moveFocusInReadingOrder(QWidget& window, bool next)
{
    QList<QWidget*> stops = window.findChildren<QWidget*>();
    stops.removeIf([&window](const QWidget* widget) {
        // A dock behind another tab counts as visible, but Qt moves it outside the window.
        const bool parked = widget->mapTo(&window, widget->rect().topRight()).x() < 0;
        return !widget->isVisible() || !widget->isEnabled() || parked || widget->window() != &window ||
               widget->focusProxy() != nullptr || (widget->focusPolicy() & Qt::TabFocus) == 0;
    });
    std::ranges::stable_sort(stops, {}, [&window](const QWidget* widget) {
        const QWidget* part = widget;
        while (part->parentWidget() != &window) part = part->parentWidget();
        const QPoint at = widget->mapTo(&window, widget->rect().center());
        const bool onBar = qobject_cast<const QToolBar*>(widget->parentWidget()) != nullptr;
        const int row = onBar ? widget->parentWidget()->mapTo(&window, QPoint()).y() : at.y();
        return std::tuple(qobject_cast<const QToolBar*>(part) == nullptr, part->x(), part->y(), row / 8, at.x());
    });
    const qsizetype current = stops.indexOf(window.focusWidget());
    if (current < 0) return false;
    stops[(current + stops.size() + (next ? 1 : -1)) % stops.size()]->setFocus(next ? Qt::TabFocusReason
                                                                                    : Qt::BacktabFocusReason);
    return true;
}

}  // namespace broadscope::ui
