#include "core/base/text.h"
#include "core/frame/captions.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/panels/timeline/time_view.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/theme/wording.h"

#include <QGuiApplication>
#include <QPainter>

#include <cmath>
#include <limits>

namespace broadscope::ui {
namespace {

constexpr std::size_t mostPlotted = 2;

/// The least and the greatest of some values.
struct ValueRange {
    float low = std::numeric_limits<float>::infinity();
    float high = -std::numeric_limits<float>::infinity();

    [[nodiscard]] bool empty() const { return low > high; }
    void add(float value)
    {
        if (std::isnan(value)) return;
        low = std::min(low, value);
        high = std::max(high, value);
    }
};

/// Returns what a series covers in each column of the axis, so that a one-frame spike shows at any zoom.
std::vector<ValueRange> columnsOfSeries(std::span<const ObjectTracks::Reading> readings, const TimeAxis& axis,
                                        FrameNumber last)
{
    std::vector<ValueRange> columns;
    auto next = std::ranges::upper_bound(readings, axis.shown().first, {}, &ObjectTracks::Reading::frame);
    for (int column = 0; column < axis.right() - axis.left() && axis.frameAt(axis.left() + column) <= last; ++column) {
        ValueRange& range = columns.emplace_back();
        if (next != readings.begin()) range.add((next - 1)->value);
        const FrameNumber until = axis.frameAt(axis.left() + column + 1);
        for (; next != readings.end() && next->frame <= until; ++next) range.add(next->value);
    }
    return columns;
}

QColor colourOfPlotted(std::size_t place, const Theme& theme)
{
    return place == 0 ? theme.accent : theme.dirty;
}

QString numberOnFrame(const Frame& frame, Identity object, const std::string& name)
{
    const std::optional<Slot> slot = frame.slotOf(object);
    if (!slot) return "–";
    for (const NamedNumber& number : numbersOf(*frame.engine->objects[*slot].sent)) {
        if (number.name == name) return QString::number(number.value, 'g', 5);
    }
    return "–";
}

}  // namespace

/// Plots the velocity and the values of one or two selected objects against the frame number, in the game's units.
class PlotsPanel : public TimeView {
    Q_DECLARE_TR_FUNCTIONS(PlotsPanel)

public:
    PlotsPanel(Dock& dock, Selection& selection, Playback& playback, Navigator& navigator, StatusMessages& messages);

protected:
    [[nodiscard]] int gutter() const override { return fontMetrics().horizontalAdvance("-000.000  -000.000") + 70; }
    void paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme) override;
    [[nodiscard]] bool hasRows(const RunSummary& summary) const override { return !rowNames(summary.tracks()).empty(); }
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    [[nodiscard]] std::span<const Identity> plotted() const;
    [[nodiscard]] std::vector<std::string> rowNames(const ObjectTracks& tracks) const;
    void refresh();
    void paintRow(QPainter& painter, const QRect& area, const std::string& name, const RunSummary& summary,
                  const Theme& theme) const;

    Selection& m_selection;
    QLabel* m_key = new QLabel;
};

PlotsPanel::PlotsPanel(Dock& dock, Selection& selection, Playback& playback, Navigator& navigator,
                       StatusMessages& messages)
    : TimeView(playback, navigator, messages), m_selection(selection)
{
    setAccessibleName(tr("Plots"));
    m_key->setTextFormat(Qt::RichText);
    m_key->setMinimumWidth(1);
    dock.addToHeading(m_key);
    connect(&selection, &Selection::changed, this, &PlotsPanel::refresh);
    onFrameThrottled(playback, this, &PlotsPanel::refresh);
}

std::span<const Identity> PlotsPanel::plotted() const
{
    return std::span(m_selection.items()).first(std::min(mostPlotted, m_selection.items().size()));
}

std::vector<std::string> PlotsPanel::rowNames(const ObjectTracks& tracks) const
{
    std::vector<std::string> names;
    for (const Identity object : plotted()) {
        for (const ObjectTracks::Series& series : tracks.seriesOf(object.key)) {
            if (std::ranges::find(names, series.name) == names.end()) names.push_back(series.name);
        }
    }
    return names;
}

/// Names the plotted objects in the heading, and makes room for their rows.
void PlotsPanel::refresh()
{
    const Frame* frame = playback().frame().get();
    if (frame == nullptr || !isVisible()) return;
    const auto [names, stride] = playback().readSummary(
        [this](const RunSummary& summary) { return std::pair(rowNames(summary.tracks()), summary.tracks().stride()); });
    setMinimumHeight(markHeight + static_cast<int>(names.size()) * (2 * fontMetrics().height() + 4));
    setAccessibleDescription(qs(listInQuotes(names)));
    const Theme& theme = Theme::of(QGuiApplication::palette());
    const auto coloured = [](const QString& text, const QColor& colour) {
        return "<span style='color: " + colour.name() + "'>" + text.left(60).toHtmlEscaped() + "</span>";
    };
    QStringList parts;
    for (const Identity object : plotted()) {
        const std::optional<Slot> slot = frame->slotOf(object);
        parts << coloured(qs(slot ? captionOf(*frame, *slot) : frame->nameOf(object)),
                          colourOfPlotted(static_cast<std::size_t>(parts.size()), theme));
    }
    if (m_selection.items().size() > mostPlotted) parts << coloured(tr("only two are plotted"), theme.muted);
    if (stride > 1) parts << coloured(tr("older frames keep their peaks in each %1").arg(stride), theme.muted);
    m_key->setText(parts.join(" · "));
    update();
}

void PlotsPanel::paintContent(QPainter& painter, const RunSummary& summary, const Theme& theme)
{
    const std::vector<std::string> names = rowNames(summary.tracks());
    if (names.empty() || !playback().frame()->engine) {
        painter.setPen(theme.muted);
        painter.drawText(rect().adjusted(gutter() + 12, markHeight, -8, 0), Qt::AlignVCenter | Qt::TextWordWrap,
                         m_selection.empty() ? tr("Select one or two objects to plot their velocity and values.")
                                             : tr("The game has sent no velocity or values for the selection."));
        return;
    }
    const int pitch = (height() - markHeight) / static_cast<int>(names.size());
    QRect area(gutter(), markHeight + 1, width() - gutter() - 8, pitch - 4);
    for (const std::string& name : names) {
        paintRow(painter, area, name, summary, theme);
        area.translate(0, pitch);
    }
}

void PlotsPanel::paintRow(QPainter& painter, const QRect& area, const std::string& name, const RunSummary& summary,
                          const Theme& theme) const
{
    std::vector<std::vector<ValueRange>> lines;
    ValueRange scale;
    for (const Identity object : plotted()) {
        const std::span<const ObjectTracks::Series> all = summary.tracks().seriesOf(object.key);
        const auto series = std::ranges::find(all, name, &ObjectTracks::Series::name);
        lines.push_back(series != all.end() ? columnsOfSeries(series->readings, axis(), summary.range().last)
                                            : std::vector<ValueRange>());
        for (const ValueRange& column : lines.back()) {
            if (column.empty()) continue;
            scale.add(column.low);
            scale.add(column.high);
        }
    }
    const auto yOf = [&](float value) {
        const float share = scale.high > scale.low ? (value - scale.low) / (scale.high - scale.low) : 0.5F;
        return area.bottom() - 2 - qRound(share * static_cast<float>(area.height() - 4));
    };
    painter.fillRect(area, theme.world);
    if (scale.low <= 0 && scale.high >= 0) painter.fillRect(area.left(), yOf(0), area.width(), 1, theme.line);

    const int line = fontMetrics().height();
    constexpr int scaleWidth = 62;
    const QRect labels(8, area.center().y() - line, gutter() - scaleWidth - 8, line);
    painter.setPen(theme.muted);
    painter.drawText(labels, Qt::TextSingleLine, fontMetrics().elidedText(qs(name), Qt::ElideRight, labels.width()));
    if (!scale.empty()) {
        const QRect ends(0, area.top(), gutter() - 6, area.height());
        const bool isFlat = scale.low == scale.high;
        const int place = isFlat ? Qt::AlignVCenter : Qt::AlignTop;
        painter.drawText(ends, place | Qt::AlignRight, QString::number(scale.high, 'g', 4));
        if (!isFlat) painter.drawText(ends, Qt::AlignRight | Qt::AlignBottom, QString::number(scale.low, 'g', 4));
    }
    for (std::size_t place = 0; place < lines.size(); ++place) {
        const QColor colour = colourOfPlotted(place, theme);
        painter.setPen(colour);
        painter.drawText(labels.translated(static_cast<int>(place) * labels.width() / 2, line), Qt::TextSingleLine,
                         numberOnFrame(*playback().frame(), plotted()[place], name));
        int x = area.left();
        for (const ValueRange& column : lines[place]) {
            if (!column.empty())
                painter.fillRect(x, yOf(column.high), 1, yOf(column.low) - yOf(column.high) + 2, colour);
            ++x;
        }
    }
}

template QWidget* createPanel<PlotsPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
