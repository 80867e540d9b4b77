#include "ui/panels/pools/pool_panel.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/theme/empty_note.h"
#include "ui/theme/wording.h"

#include <QMouseEvent>
#include <QToolTip>

namespace broadscope::ui {

PoolPanel::PoolPanel(Document& document, Selection& selection, Playback& playback)
    : m_document(document), m_selection(selection), m_playback(playback)
{
    setAccessibleName(tr("Bullet pools"));
    connect(&playback, &Playback::frameChanged, this, &PoolPanel::handleNewFrame);
    connect(&selection, &Selection::changed, this, qOverload<>(&QWidget::update));
}

std::vector<PoolLayout> PoolPanel::layouts() const
{
    std::vector<PoolLayout> all;
    if (m_playback.frame() == nullptr) return all;
    for (const PoolSnapshot& pool : m_playback.frame()->pools) {
        all.emplace_back(std::max<std::size_t>(1, pool.places.size()), all.empty() ? 0 : all.back().bottom(), width(),
                         fontMetrics().height());
    }
    return all;
}

bool PoolPanel::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto& help = dynamic_cast<QHelpEvent&>(*event);
    const Hit hit = hitAt(help.pos());
    QToolTip::showText(help.globalPos(), hit.pool != nullptr ? plainTip(tipFor(hit)) : QString(), this);
    return true;
}

void PoolPanel::paintEvent(QPaintEvent* event)
{
    const std::vector<PoolLayout> all = layouts();
    if (all.empty())
        return paintEmptyNote(*this, !m_playback.source().holds.weapons
                                         ? tr("A game's pools show here, slot by slot, if it sends their events.")
                                         : tr("Each weapon's bullets show here, slot by slot. Click an object with the "
                                              "Weapon tool to give it one."));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].bottom() < event->rect().top() || all[i].heading.top() > event->rect().bottom()) continue;
        paintSummary(painter, m_playback.frame()->pools[i], all[i]);
        paintSlots(painter, m_playback.frame()->pools[i], all[i], event->rect());
    }
}

void PoolPanel::mousePressEvent(QMouseEvent* event)
{
    const Hit hit = hitAt(event->position().toPoint());
    if (const auto object = hit.slot ? hit.pool->places[*hit.slot].object : std::nullopt) m_selection.set({*object});
    if (hit.pool == nullptr || m_document.setup().findWeapon(hit.pool->weapon) == nullptr) return;
    const bool live = hit.slot && hit.pool->places[*hit.slot].live;
    m_selection.set({live ? hit.pool->places[*hit.slot].bullet : Identity{hit.pool->weapon}});
    m_selection.reveal();
}

void PoolPanel::resizeEvent(QResizeEvent* /*event*/)
{
    handleNewFrame();
}

PoolPanel::Hit PoolPanel::hitAt(QPoint point) const
{
    const std::vector<PoolLayout> all = layouts();
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (point.y() > all[i].bottom()) continue;
        const PoolSnapshot& pool = m_playback.frame()->pools[i];
        const std::optional<std::size_t> slot = all[i].slotAt(point);
        return {&pool, slot < pool.places.size() ? slot : std::nullopt};
    }
    return {};
}

QString PoolPanel::tipFor(const Hit& hit) const
{
    const PoolCounts& counts = hit.pool->counts;
    if (!hit.slot) {
        return tr("The peak is the most bullets in flight at once, which is the capacity that this run has needed.\n%1 "
                  "bullets were fired, using %2 objects. %3 were recycled in flight to make room.\nClick to select the "
                  "weapon.")
            .arg(figure(counts.fired), figure(counts.created), figure(counts.recycled));
    }
    const PoolSnapshot::Place& place = hit.pool->places[*hit.slot];
    if (place.lives == 0) return tr("Slot %1 has never been used.").arg(*hit.slot);
    const QString state = place.live ? tr("Slot %1 holds %3, which is use number %2 of the slot. Click to select it.")
                                     : tr("Slot %1 is free. It last held %3, which was use number %2 of the slot.");
    return state.arg(figure(*hit.slot), figure(place.lives),
                     qs(m_playback.frame()->nameOf(place.object.value_or(place.bullet))));
}

void PoolPanel::paintSummary(QPainter& painter, const PoolSnapshot& pool, const PoolLayout& layout) const
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    const PoolCounts& counts = pool.counts;
    const QString state =
        tr("%1 live · peak %2 of %3").arg(figure(counts.live), figure(counts.highWater), figure(counts.capacity));
    painter.setFont(font());
    painter.setPen(theme.muted);
    painter.drawText(layout.heading, Qt::AlignRight, state);

    QString outcomes = tr("hit %1 · off screen %2").arg(figure(counts.hit), figure(counts.offscreen));
    if (counts.expired > 0) outcomes += tr(" · expired %1").arg(figure(counts.expired));
    const QString overflow = counts.recycled > 0 ? tr("recycled %1").arg(figure(counts.recycled))
                                                 : tr("refused %1").arg(figure(counts.refused));
    const QString totals = tr("fired %1 · %2 · created %3").arg(figure(counts.fired), overflow, figure(counts.created));
    const auto fitted = [&](const QString& text, int room) {
        return painter.fontMetrics().elidedText(text, Qt::ElideRight, room);
    };
    painter.drawText(layout.counts, Qt::AlignTop, fitted(totals, layout.counts.width()));
    painter.drawText(layout.counts, Qt::AlignBottom, fitted(outcomes, layout.counts.width()));

    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(m_selection.contains({pool.weapon}) ? theme.accent : theme.text);
    const int room = layout.heading.width() - fontMetrics().horizontalAdvance(state) - 6;
    painter.drawText(layout.heading, Qt::AlignLeft | Qt::TextSingleLine,
                     fitted(qs(m_playback.frame()->nameOf({pool.weapon})), room));

    const QRectF gauge = layout.gauge;
    const auto lengthFor = [&](std::uint64_t count) {
        return gauge.width() * static_cast<double>(count) /
               static_cast<double>(std::max<std::uint64_t>(1, counts.capacity));
    };
    painter.fillRect(gauge, theme.raised);
    painter.fillRect(QRectF(gauge.topLeft(), QSizeF(lengthFor(counts.live), gauge.height())),
                     blended(theme.panel, theme.accent, 0.75));
    painter.fillRect(QRectF(gauge.x() + lengthFor(counts.highWater) - 1, gauge.y() - 2, 2, gauge.height() + 4),
                     theme.text);
}

void PoolPanel::paintSlots(QPainter& painter, const PoolSnapshot& pool, const PoolLayout& layout,
                           const QRect& exposed) const
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    const QColor live = blended(theme.panel, theme.accent, 0.8);
    const QColor free = blended(theme.raised, theme.muted, 0.2);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    const std::size_t end = std::min(pool.places.size(), layout.firstSlotAt(exposed.bottom() + layout.pitch));
    for (std::size_t slot = layout.firstSlotAt(exposed.top()); slot < end; ++slot) {
        const PoolSnapshot::Place& place = pool.places[slot];
        const bool selected = place.live && m_selection.contains(place.object.value_or(place.bullet));
        const QColor fill = place.live ? live : free;
        if (layout.pitch < 12 && place.lives > 0) {
            painter.fillRect(layout.slotRect(slot), selected ? theme.text : fill);
            continue;
        }
        const QRectF rect = QRectF(layout.slotRect(slot)).adjusted(0.5, 0.5, -0.5, -0.5);
        painter.setPen(selected ? QPen(theme.text, 2) : QPen(place.lives > 0 ? fill : theme.line, 1));
        painter.setBrush(place.lives > 0 ? QBrush(fill) : QBrush());
        if (layout.pitch < 12) {
            painter.drawRect(rect);
            continue;
        }
        painter.drawRoundedRect(rect, 3, 3);
        if (place.lives == 0 || layout.pitch < 20) continue;
        painter.setPen(place.live ? textOn(live) : theme.muted);
        painter.drawText(rect, Qt::AlignCenter, briefFigure(place.lives));
    }
}

void PoolPanel::handleNewFrame()
{
    const std::vector<PoolLayout> all = layouts();
    setMinimumHeight(all.empty() ? 0 : all.back().bottom());
    update();
}

template QWidget* createPanel<PoolPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
