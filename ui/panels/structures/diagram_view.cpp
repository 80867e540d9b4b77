#include "ui/panels/structures/diagram_view.h"

#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace broadscope::ui {

DiagramView::DiagramView()
{
    setAccessibleName(tr("Diagram"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setMouseTracking(true);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this] { Q_EMIT pointed(targetUnderPointer()); });
}

void DiagramView::display(Diagram diagram)
{
    m_diagram = std::move(diagram);
    layOut();
    if (m_pointer) Q_EMIT pointed(targetUnderPointer());
}

QRect DiagramView::rectOf(const QString& text) const
{
    const auto found = std::ranges::find(m_placed, text, [](const Placed& placed) { return placed.entry->text; });
    return found != m_placed.end() ? found->rect.translated(0, -verticalScrollBar()->value()) : QRect();
}

int DiagramView::widthOf(const Diagram::Entry& entry) const
{
    return std::min(fontMetrics().horizontalAdvance(entry.text), 12 * fontMetrics().height()) + 10;
}

void DiagramView::layOut()
{
    m_placed.clear();
    m_links.clear();
    const int bottom = m_diagram.isTree ? layOutTree() : layOutRows();
    verticalScrollBar()->setRange(0, std::max(0, bottom + 4 - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(fontMetrics().height());
    viewport()->update();
}

/// The root is at the top. Each leaf has a column, and so has a branch that holds objects itself.
int DiagramView::layOutTree()
{
    const std::vector<Diagram::Row>& rows = m_diagram.rows;
    const auto hasColumn = [&](std::size_t index) {
        return !rows[index].entries.empty() || index + 1 == rows.size() || rows[index + 1].depth <= rows[index].depth;
    };
    std::vector<double> columnsBefore{0};
    for (std::size_t index = 0; index < rows.size(); ++index)
        columnsBefore.push_back(columnsBefore.back() + (hasColumn(index) ? 1 : 0));
    const double step = (viewport()->width() - 8) / std::max(1.0, columnsBefore.back());
    const int height = fontMetrics().height() + 2;
    std::vector<QRect> ancestors;
    int bottom = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Diagram::Row& row = rows[index];
        std::size_t end = index + 1;
        while (end < rows.size() && rows[end].depth > row.depth) ++end;
        const double left = 4 + step * columnsBefore[index];
        const double room = step * (columnsBefore[end] - columnsBefore[index]);
        const auto centred = [&](const Diagram::Entry& entry, double within, int top) {
            const int width = std::clamp(static_cast<int>(within) - 1, 2, widthOf(entry));
            return QRect(qRound(left + (within - width) / 2), top, width, height);
        };
        const QRect label = centred(row.label, room, 4 + row.depth * (height + 7));
        ancestors.resize(static_cast<std::size_t>(row.depth));
        if (!ancestors.empty())
            m_links.emplace_back(ancestors.back().center().x(), ancestors.back().bottom(), label.center().x(),
                                 label.top());
        ancestors.push_back(label);
        m_placed.push_back({label, &row.label, true});
        int top = end == index + 1 ? label.bottom() + 2 : label.bottom() + 8;
        if (!row.entries.empty())
            m_links.emplace_back(label.center().x(), label.bottom(), qRound(left + step / 2), top);
        for (const Diagram::Entry& entry : row.entries) {
            QRect rect = centred(entry, step, top);
            if (step < 2 * height) rect.setHeight(6);
            m_placed.push_back({rect, &entry});
            top = rect.bottom() + 2;
        }
        bottom = std::max(bottom, top);
    }
    return bottom;
}

int DiagramView::layOutRows()
{
    const int unit = fontMetrics().height();
    // Indented rows, or a few long ones, need the whole width.
    const bool flows = m_diagram.rows.size() > 4 &&
                       std::ranges::all_of(m_diagram.rows, [](const Diagram::Row& row) { return row.depth == 0; });
    const int columns = flows ? std::max(1, viewport()->width() / (22 * unit)) : 1;
    const int width = viewport()->width() / columns;
    std::vector<QRect> ancestors;
    int top = 4;
    int bottom = top;
    int column = 0;
    for (const Diagram::Row& row : m_diagram.rows) {
        const QPoint corner(column * width + 6 + row.depth * unit, top);
        const QRect label(corner, QSize(unit, unit + 4));
        ancestors.resize(static_cast<std::size_t>(row.depth));
        if (!ancestors.empty()) {
            const QPoint bend(ancestors.back().center().x(), label.center().y());
            m_links.insert(m_links.end(),
                           {{{bend.x(), ancestors.back().bottom()}, bend}, {bend, {label.left(), bend.y()}}});
        }
        ancestors.push_back(label);
        bottom = std::max(bottom, placeRow(row, corner, (column + 1) * width));
        column = (column + 1) % columns;
        if (column == 0) top = bottom + 3;
    }
    return bottom;
}

int DiagramView::placeRow(const Diagram::Row& row, QPoint corner, int right)
{
    const int unit = fontMetrics().height();
    const QRect label(corner, QSize(std::max(widthOf(row.label), 4 * unit), unit + 4));
    m_placed.push_back({label, &row.label, true});
    const int left = label.right() + unit;
    if (!row.entries.empty()) m_links.emplace_back(label.right(), label.center().y(), left, label.center().y());
    QPoint next(left, corner.y());
    for (const Diagram::Entry& entry : row.entries) {
        const int width = widthOf(entry);
        if (next.x() > left && next.x() + width > right) next = {left, next.y() + label.height() + 1};
        m_placed.push_back({{next, QSize(width, label.height())}, &entry});
        next.rx() += width + 1;
    }
    return next.y() + label.height();
}

PointedAt DiagramView::targetUnderPointer() const
{
    for (const Placed& placed : m_placed) {
        if (m_pointer && placed.rect.contains(*m_pointer + QPoint(0, verticalScrollBar()->value())))
            return placed.entry->target;
    }
    return {};
}

bool DiagramView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Resize) layOut();
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave || event->type() == QEvent::Hide) {
        const auto* move = dynamic_cast<QMouseEvent*>(event);
        m_pointer = move != nullptr ? std::optional(move->pos()) : std::nullopt;
        Q_EMIT pointed(targetUnderPointer());
        viewport()->update();
    }
    const std::optional<Slot> slot =
        event->type() == QEvent::MouseButtonPress ? targetUnderPointer().slot : std::nullopt;
    if (slot) Q_EMIT clicked(*slot);
    return QAbstractScrollArea::viewportEvent(event);
}

void DiagramView::paintEvent(QPaintEvent* /*event*/)
{
    using Style = Diagram::Entry::Style;
    const Theme& theme = Theme::of(QGuiApplication::palette());
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.world);
    painter.translate(0, -verticalScrollBar()->value());
    const QRect shown = viewport()->rect().translated(0, verticalScrollBar()->value());
    painter.setPen(theme.gridLine);
    painter.drawLines(m_links.data(), static_cast<int>(m_links.size()));
    const std::optional<Slot> pointedAt = targetUnderPointer().slot;
    for (const auto& [rect, entry, isLabel] : m_placed) {
        if (!rect.intersects(shown)) continue;
        const bool isMarked = entry->style == Style::Marked || (pointedAt && entry->target.slot == pointedAt);
        const bool isFaint = entry->style == Style::Faint;
        painter.setBrush(isLabel
                             ? theme.raised
                             : (isFaint ? theme.world : blended(theme.world, theme.accent, isMarked ? 0.35 : 0.12)));
        painter.setPen(
            QPen(isMarked ? theme.accent : theme.gridLine, isMarked ? 2 : 1, isFaint ? Qt::DashLine : Qt::SolidLine));
        painter.drawRect(rect.adjusted(0, 0, -1, -1));
        if (rect.height() < fontMetrics().height() || rect.width() < 20) continue;
        painter.setPen(isFaint ? theme.muted : theme.text);
        painter.drawText(rect, Qt::AlignCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(entry->text, Qt::ElideMiddle, rect.width() - 3));
    }
}

}  // namespace broadscope::ui
