#include "ui/panels/timeline/plots.h"

#include "core/frame/frame.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/theme/wording.h"

#include <QPainter>

#include <numeric>

namespace broadscope::ui {
namespace {

struct Plot {
    QString name;
    float RunSummary::Sample::*value = nullptr;
    QColor Theme::*colour = nullptr;
    QString unit;
};

/// Returns the plots of counters. A captured game has only those that it has sent something for.
std::vector<Plot> plotsFor(const Frame& frame, const GameContents& sent)
{
    using Sample = RunSummary::Sample;
    const Plot load = !frame.holds.search ? Plot{QObject::tr("Objects"), &Sample::objects, &Theme::accent}
                                          : Plot{QObject::tr("Overlap tests"), &Sample::tests, &Theme::accent};
    std::vector<Plot> plots;
    if (!frame.holds.gameDetails || sent.pcls) {
        plots = {{QObject::tr("PCL rebuilds"), &Sample::rebuilds, &Theme::dirty},
                 {QObject::tr("Cache hits"), &Sample::hitRate, &Theme::pcl, "%"}};
    }
    plots.insert(plots.end(), {load, {QObject::tr("Pairs"), &Sample::pairs, &Theme::contact}});
    if (!frame.holds.gameDetails || sent.pools)
        plots.push_back({QObject::tr("Live bullets"), &Sample::liveBullets, &Theme::text});
    return plots;
}

bool plotsTimings(const Frame& frame, const GameContents& sent)
{
    return !frame.holds.gameDetails || sent.timings;
}

float topOf(const std::vector<float>& columns)
{
    return std::max(1.0F, columns.empty() ? 0 : std::ranges::max(columns));
}

void paintColumns(QPainter& painter, const QRectF& area, const std::vector<float>& columns, float top,
                  const QColor& fill, const QColor& edge)
{
    const QRect box = area.toRect();
    int x = box.left();
    for (const float value : columns) {
        const int height = std::max(1, qRound(value / top * static_cast<float>(box.height())));
        painter.fillRect(x, box.bottom() + 1 - height, 1, height, fill);
        painter.fillRect(x++, box.bottom() + 1 - height, 1, 1, edge);
    }
}

/// Returns the total time of the first `phases` phases.
float microsecondsOf(const RunSummary::Sample& sample, std::size_t phases)
{
    return static_cast<float>(
        std::accumulate(sample.times.begin(), sample.times.begin() + static_cast<std::ptrdiff_t>(phases), 0U));
}

QColor colourOf(Phase phase, const Theme& theme)
{
    if (phase == Phase::File) return theme.dirty;
    if (phase == Phase::FindPairs) return theme.accent;
    return phase == Phase::Move ? theme.body : blended(theme.muted, theme.text, static_cast<int>(phase) % 2 * 0.6);
}

}  // namespace

Timeline::Timeline(Dock& dock, Playback& playback, Navigator& navigator, StatusMessages& messages)
    : TimeView(playback, navigator, messages)
{
    setAccessibleName(tr("Timeline plots"));

    QLabel* held = plainLabel({}, Tone::Muted);
    dock.addToHeading(held);
    onFrameThrottled(playback, held, [held, &playback] {
        const RunView& view = playback.view();
        held->setText(tr("History holds frames %1 to %2, in %3 of %4 MB")
                          .arg(figure(static_cast<std::uint64_t>(view.held.first)),
                               figure(static_cast<std::uint64_t>(view.held.last)),
                               figure((view.historyBytes >> 20U) + 1),
                               figure(playback.options().historyBudget >> 20U)));
    });
}

int Timeline::gutter() const
{
    return fontMetrics().horizontalAdvance(tr("Overlap tests  00.00 ms")) + 14;
}

void Timeline::paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme)
{
    const Frame& frame = *playback().frame();
    const RunSummary::Sample now = RunSummary::Sample::of(frame);
    const std::vector<Plot> plots = plotsFor(frame, summary.contents());
    const bool hasTimings = plotsTimings(frame, summary.contents());
    m_rows = static_cast<int>(plots.size()) + (hasTimings ? 1 : 0);
    int row = 0;
    const auto label = [&](const QString& name, const QString& value) {
        const QRectF area(8, rowRect(row).top() - 1, gutter() - 16, rowRect(row).height() + 2);
        painter.setPen(theme.muted);
        painter.drawText(area, Qt::AlignVCenter, name);
        painter.setPen(theme.text);
        painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, value);
    };
    for (const Plot& plot : plots) {
        label(plot.name, figure(static_cast<std::uint64_t>(std::lround(now.*plot.value))) + plot.unit);
        const std::vector<float> columns =
            axis().peaks([&](FrameNumber number) { return summary[number].*plot.value; }, summary.stride());
        const QColor& colour = theme.*plot.colour;
        paintColumns(painter, rowRect(row++), columns, plot.unit.isEmpty() ? topOf(columns) : 100,
                     blended(theme.panel, colour, 0.28), colour);
    }
    if (!hasTimings) return;
    label(frame.holds.search ? tr("Step time") : tr("Timings"),
          tr("%1 ms").arg(microsecondsOf(now, now.times.size()) / 1000, 0, 'f', 2));
    float top = 0;
    for (std::size_t phases = now.times.size(); phases > 0; --phases) {
        const std::vector<float> columns =
            axis().peaks([&](FrameNumber number) { return microsecondsOf(summary[number], phases); }, summary.stride());
        top = std::max(top, topOf(columns));
        const QColor colour = blended(theme.panel, colourOf(static_cast<Phase>(phases - 1), theme), 0.8);
        paintColumns(painter, rowRect(row), columns, top, colour, colour);
    }
}

QString Timeline::tipAt(QPoint point, const RunSummary& summary) const
{
    const FrameNumber number =
        point.x() < gutter() && playback().frame() != nullptr ? playback().frame()->number : axis().frameAt(point.x());
    const bool hasTimings = playback().frame() != nullptr && plotsTimings(*playback().frame(), summary.contents());
    if (!hasTimings || point.y() < rowRect(m_rows - 1).top() || summary.empty() || !summary.range().contains(number))
        return TimeView::tipAt(point, summary);
    QString text = tr("Timings of frame %1, from the bottom of the plot upwards:").arg(number);
    const GameSnapshot* game =
        playback().frame() && playback().frame()->holds.gameDetails ? playback().frame()->game.get() : nullptr;
    for (std::size_t phase = 0; phase < summary[number].times.size(); ++phase) {
        if (game != nullptr && phase >= game->timings.size()) break;
        const QString name = qs(game != nullptr ? game->timings[phase].name : nameOf(static_cast<Phase>(phase)));
        text += QString("\n%1: %2 µs").arg(name, figure(summary[number].times[phase]));
    }
    return text;
}

QRectF Timeline::rowRect(int row) const
{
    const double pitch = static_cast<double>(height() - markHeight - 2) / m_rows;
    return {axis().left(), markHeight + 2 + row * pitch, axis().right() - axis().left(), pitch - 3};
}

Scrubber::Scrubber(Playback& playback, Navigator& navigator, StatusMessages& messages)
    : TimeView(playback, navigator, messages)
{
    setAccessibleName(tr("History"));
    setMinimumWidth(40);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Scrubber::paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme)
{
    const QRectF track(axis().left(), markHeight - 2, axis().right() - axis().left(), height() - markHeight);
    painter.fillRect(track, theme.raised);
    const bool hasTests = playback().source().holds.search;
    const std::vector<float> columns = axis().peaks(
        [&](FrameNumber number) { return hasTests ? summary[number].tests : summary[number].pairs; }, summary.stride());
    paintColumns(painter, track, columns, topOf(columns), blended(theme.raised, theme.accent, 0.3),
                 blended(theme.raised, theme.accent, 0.7));
}

template QWidget* createPanel<Timeline>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
