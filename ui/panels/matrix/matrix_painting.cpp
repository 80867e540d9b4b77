#include "ui/panels/matrix/matrix_painting.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/state/highlight.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QGuiApplication>
#include <QPainter>

namespace broadscope::ui {

void MatrixDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const std::optional<TypePair> cell = m_model.cellAt(index);
    if (!cell) return;
    const Theme& theme = Theme::of(QGuiApplication::palette());
    const bool on = m_model.isOn(*cell);
    const Frame* frame = m_playback.frame().get();
    // A captured game's cells count pairs instead of tests, so the total is the larger of the two.
    const Count all = frame != nullptr ? std::max<Count>(frame->counts.overlapTests, frame->pairs.size()) : 0;
    const double share =
        std::min(1.0, static_cast<double>(m_model.testsOf(*cell)) / static_cast<double>(std::max<Count>(1, all)));
    const QColor fill = on ? blended(theme.panel, theme.accent, 0.34 + 0.36 * std::sqrt(share)) : theme.raised;
    const QRectF rect = QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5);

    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    const bool marked = option.state.testFlag(QStyle::State_HasFocus) || m_highlight.cell() == cell;
    painter->setPen(marked ? QPen(theme.text, 1) : QPen(fill, 1));
    painter->setBrush(fill);
    painter->drawRoundedRect(rect, 3, 3);
    const QColor ink = on ? textOn(fill) : theme.muted;
    if (on && m_document.setup().reactionOf(*cell) != nullptr) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(ink);
        const QPointF corner = rect.topRight() + QPointF(-1, 1);
        painter->drawPolygon(QPolygonF({corner, corner - QPointF(5, 0), corner + QPointF(0, 5)}));
    }
    const QString text = index.data().toString();
    QFont font = option.font;
    font.setWeight(on ? QFont::DemiBold : QFont::Normal);
    const double width = QFontMetricsF(font).horizontalAdvance(text);
    if (width > rect.width() - 2) font.setPointSizeF(font.pointSizeF() * (rect.width() - 2) / width);
    painter->setFont(font);
    painter->setPen(ink);
    painter->drawText(rect, Qt::AlignCenter, text);
    painter->restore();
}

MatrixHeader::MatrixHeader(Qt::Orientation orientation, const Document& document, const Highlight& highlight,
                           const MatrixModel& model)
    : QHeaderView(orientation), m_document(document), m_highlight(highlight), m_model(model)
{
    setSectionsClickable(true);
    setSectionResizeMode(Fixed);
    setMinimumSectionSize(1);
}

QSize MatrixHeader::sizeHint() const
{
    int longest = 0;
    for (const TypeDef& type : m_document.setup().types)
        longest = std::max(longest, fontMetrics().horizontalAdvance(qs(type.name)));
    const int depth =
        std::min(longest, fontMetrics().horizontalAdvance(orientation() == Qt::Vertical ? "MMMMMMM" : "MMMMM")) + 10;
    return {depth, depth};
}

void MatrixHeader::paintSection(QPainter* painter, const QRect& rect, int section) const
{
    const TypeId type = m_model.typeOf(section, orientation());
    if (indexOf(type) >= m_document.setup().types.size()) return;
    const Theme& theme = Theme::of(QGuiApplication::palette());
    const std::optional<TypePair> lit = m_highlight.cell();
    const bool isLit = lit && type == (orientation() == Qt::Vertical ? lit->first() : lit->second());
    painter->fillRect(rect, isLit ? theme.raised : theme.panel);
    painter->setPen(blended(theme.shown(m_document.setup().colourOf(type)), theme.text, theme.dark ? 0.2 : 0.35));
    QRect area = rect;
    if (orientation() == Qt::Horizontal) {
        painter->translate(rect.left(), rect.bottom() + 1);
        painter->rotate(-90);
        area = {0, 0, rect.height(), rect.width()};
    }
    area.adjust(4, 0, -4, 0);
    painter->drawText(
        area, Qt::TextSingleLine | Qt::AlignVCenter | (orientation() == Qt::Vertical ? Qt::AlignRight : Qt::AlignLeft),
        fontMetrics().elidedText(qs(m_document.setup()[type].name), Qt::ElideMiddle, area.width()));
}

}  // namespace broadscope::ui
