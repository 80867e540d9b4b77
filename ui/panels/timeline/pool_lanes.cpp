#include "ui/panels/timeline/pool_lanes.h"

#include "core/frame/frame.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/theme/wording.h"

#include <QMouseEvent>
#include <QPainter>

namespace broadscope::ui {
namespace {

/// Paints a different shape for each way that a bullet can end, so that colour is not the only sign.
void paintEnding(QPainter& painter, QPointF at, std::optional<Retirement> why, const Theme& theme)
{
    constexpr double size = 3;
    const QPointF across(size, 0);
    const QPointF down(0, size);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(why == Retirement::Hit ? theme.contact : theme.text, 1.3));
    if (!why) {
        painter.setPen(QPen(theme.finding, 1.5));
        painter.drawLines(
            {QLineF(at - across - down, at + across + down), QLineF(at - across + down, at + across - down)});
    } else if (*why == Retirement::Hit) {
        painter.fillRect(QRectF(at - QPointF(1.5, size), QSizeF(3, 2 * size)), theme.contact);
    } else if (*why == Retirement::Offscreen) {
        painter.drawPolyline(QPolygonF({at - across - down, at, at - across + down}));
    } else if (*why == Retirement::Expired) {
        painter.drawEllipse(at, size - 0.5, size - 0.5);
    } else {
        painter.drawLine(at - across + down, at + across - down);
    }
}

}  // namespace

PoolLanes::PoolLanes(Selection& selection, Playback& playback, Navigator& navigator, StatusMessages& messages)
    : TimeView(playback, navigator, messages), m_selection(selection)
{
    setAccessibleName(tr("Pool lanes"));
    onFrameThrottled(playback, this, [this] {
        const std::vector<Band> all = bands();
        setMinimumHeight(all.empty() ? 0 : all.back().top + all.back().lanes * all.back().pitch + 6);
    });
    connect(&selection, &Selection::changed, this, qOverload<>(&QWidget::update));
}

int PoolLanes::heightOf(Key weapon, PoolSlot place) const
{
    for (const Band& band : bands()) {
        if (band.weapon == weapon) return band.top + static_cast<int>(place) * band.pitch + band.pitch / 2;
    }
    return -1;
}

void PoolLanes::paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme)
{
    painter.setPen(theme.muted);
    const std::vector<Band> all = bands();
    if (all.empty())
        return painter.drawText(rect().adjusted(8, markHeight + 4, -8, 0),
                                !playback().source().holds.weapons
                                    ? tr("Each slot of a game's pools gets a lane here, if it sends their events.")
                                    : tr("Each pool slot gets a lane here, once the level has a weapon."));
    painter.setRenderHint(QPainter::Antialiasing);
    paintKey(painter, theme);
    const QRect exposed = visibleRegion().boundingRect();
    for (const Band& band : all) {
        painter.setPen(theme.text);
        painter.drawText(
            8, band.top + fontMetrics().ascent() - 2,
            fontMetrics().elidedText(qs(playback().frame()->nameOf({band.weapon})), Qt::ElideRight, gutter() - 12));
        painter.fillRect(QRectF(axis().left(), band.top, axis().right() - axis().left(), band.lanes * band.pitch),
                         theme.world);
        for (const RunSummary::Life& life : summary.livesOf(band.weapon)) {
            const int y = band.top + static_cast<int>(life.place) * band.pitch;
            const bool inView =
                y + band.pitch >= exposed.top() && y <= exposed.bottom() && static_cast<int>(life.place) < band.lanes;
            if (inView) paintLife(painter, life, band, summary.range().last, theme);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

QString PoolLanes::tipAt(QPoint point, const RunSummary& summary) const
{
    const RunSummary::Life* life = lifeAt(point, summary);
    if (life == nullptr) return TimeView::tipAt(point, summary);
    // These are the current frame's names, which lack any object that was created later.
    const Names& names = *playback().frame()->names;
    const QString birth = tr("%1 in slot %2, fired at frame %3")
                              .arg(qs(names.of(life->object.value_or(life->bullet))))
                              .arg(life->place)
                              .arg(life->born);
    if (!life->died) return birth + tr("\nStill in flight");
    if (life->untold) return birth + tr("\nThe trace does not show how it ended");
    QStringList contacts;
    for (const Identity contact : life->contacts)
        contacts << (names.knows(contact.key) ? qs(names.of(contact)) : tr("an object made later"));
    const QString cause =
        life->why ? qs(nameOf(*life->why)) : tr("lost, because its slot was reused or its pool was replaced");
    return birth + tr("\nEnded at frame %1: %2\nContact list: %3")
                       .arg(*life->died)
                       .arg(cause, contacts.isEmpty() ? tr("empty") : contacts.join(", "));
}

void PoolLanes::mousePressEvent(QMouseEvent* event)
{
    const std::optional<Identity> bullet = playback().readSummary([&](const RunSummary& summary) {
        const RunSummary::Life* life = lifeAt(event->position().toPoint(), summary);
        return life != nullptr ? std::optional(life->object.value_or(life->bullet)) : std::nullopt;
    });
    if (bullet && event->button() == Qt::LeftButton) m_selection.set({*bullet});
    TimeView::mousePressEvent(event);
}

/// Returns the band of lanes for each pool. Only slots up to the last one used get a lane.
std::vector<PoolLanes::Band> PoolLanes::bands() const
{
    std::vector<Band> all;
    if (playback().frame() == nullptr) return all;
    int top = contentTop();
    for (const PoolSnapshot& pool : playback().frame()->pools) {
        // A game need not use its slots in order.
        const auto lastUsed = std::find_if(pool.places.rbegin(), pool.places.rend(),
                                           [](const PoolSnapshot::Place& place) { return place.lives > 0; });
        const int lanes =
            std::max(2, static_cast<int>(std::min(pool.places.rend() - lastUsed + 1, std::ssize(pool.places))));
        all.push_back({pool.weapon, top, lanes > 64 ? 3 : 8, lanes});
        top += lanes * all.back().pitch + 6;
    }
    return all;
}

const RunSummary::Life* PoolLanes::lifeAt(QPoint point, const RunSummary& summary) const
{
    for (const Band& band : bands()) {
        if (point.y() < band.top || point.y() >= band.top + band.lanes * band.pitch || point.x() < gutter()) continue;
        for (const RunSummary::Life& life : summary.livesOf(band.weapon)) {
            const bool during = axis().startOf(life.born) - 1 <= point.x() &&
                                point.x() <= axis().startOf(life.died.value_or(summary.range().last) + 1) + 1;
            if (during && static_cast<int>(life.place) == (point.y() - band.top) / band.pitch) return &life;
        }
    }
    return nullptr;
}

void PoolLanes::paintKey(QPainter& painter, const Theme& theme) const
{
    double x = gutter() + 4;
    for (const std::optional<Retirement> why : std::initializer_list<std::optional<Retirement>>{
             Retirement::Hit, Retirement::Offscreen, Retirement::Expired, Retirement::Recycled, {}}) {
        const QString name = why ? qs(nameOf(*why)) : tr("lost");
        paintEnding(painter, {x, markHeight + fontMetrics().height() / 2.0 + 1}, why, theme);
        painter.setPen(theme.muted);
        painter.drawText(QPointF(x + 7, markHeight + fontMetrics().ascent()), name);
        x += fontMetrics().horizontalAdvance(name) + 24;
    }
}

void PoolLanes::paintLife(QPainter& painter, const RunSummary::Life& life, const Band& band, FrameNumber last,
                          const Theme& theme) const
{
    const FrameNumber end = life.died.value_or(last);
    if (end < axis().shown().first || life.born > axis().shown().last) return;
    const double left = std::max(axis().left(), axis().startOf(life.born));
    const double right = std::min(axis().right(), axis().startOf(end + 1));
    const QRectF bar(left, band.top + static_cast<int>(life.place) * band.pitch + 1, std::max(1.0, right - left - 0.5),
                     std::max(2, band.pitch - 2));
    painter.fillRect(bar, m_selection.contains(life.object.value_or(life.bullet))
                              ? theme.text
                              : blended(theme.world, theme.accent, life.died ? 0.45 : 0.85));
    const bool roomy = band.pitch > 4 && (bar.width() > 5 || axis().pixelsPerFrame() > 0.5);
    if (life.died && !life.untold && roomy && end <= axis().shown().last)
        paintEnding(painter, {bar.right() - 1, bar.center().y()}, life.why, theme);
}

template QWidget* createPanel<PoolLanes>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
