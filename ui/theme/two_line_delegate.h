#pragma once

#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QPainter>
#include <QStyledItemDelegate>

namespace broadscope::ui {

/// Paints an item's text with a second line under it, in the accent colour.
class TwoLineDelegate : public QStyledItemDelegate {
public:
    static constexpr int secondLine = Qt::UserRole;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::of(QGuiApplication::palette());
        if (option.state.testFlag(QStyle::State_HasFocus) || option.state.testFlag(QStyle::State_MouseOver))
            painter->fillRect(option.rect, theme.raised);
        const QRect area = option.rect.adjusted(8, 3, -2, -3);
        const auto draw = [&](int role, const QColor& colour, Qt::Alignment where) {
            painter->setPen(colour);
            painter->drawText(area, static_cast<int>(where) | Qt::TextSingleLine,
                              option.fontMetrics.elidedText(index.data(role).toString(), Qt::ElideRight, area.width()));
        };
        draw(Qt::DisplayRole, theme.text, Qt::AlignTop);
        draw(secondLine, theme.accent, Qt::AlignBottom);
    }
};

}  // namespace broadscope::ui
