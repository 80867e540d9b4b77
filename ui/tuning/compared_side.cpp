#include "ui/tuning/compared_side.h"

#include "core/broadphase/strategy_table.h"
#include "core/experiments/tune.h"
#include "core/frame/frame.h"
#include "ui/overlays/overlays.h"
#include "ui/playback/playback.h"
#include "ui/theme/wording.h"

#include <QGuiApplication>
#include <QVBoxLayout>
#include <QWheelEvent>

namespace broadscope::ui {

ComparedSide::ComparedSide(const QString& name, SharedView& view)
    : m_view(view), m_overlays(standardOverlays()),
      m_nodeSize(new NumberField(tr("%1 node size").arg(name), limits::smallestNode, limits::coordinate)),
      m_counts(plainLabel())
{
    m_playback.changeOptions(
        [](RunOptions& options) { options = {.historyBudget = History::usualBudget / 4, .audit = false}; });
    m_strategy->setAccessibleName(tr("%1 strategy").arg(name));
    m_rung->setAccessibleName(tr("%1 PCL rung").arg(name));
    m_snapshot->setAccessibleName(tr("%1 picture").arg(name));
    m_counts->setAccessibleName(tr("%1 figures").arg(name));
    for (const std::string_view strategy : namesOf(Strategy{})) m_strategy->addItem(qs(strategy));
    for (const std::string_view rung : namesOf(PclRung{})) m_rung->addItem(qs(rung));
    m_nodeSize->setSuffix(tr(" px nodes"));
    m_snapshot->setMouseTracking(true);
    m_snapshot->setMinimumSize(200, 160);
    m_snapshot->installEventFilter(this);
    m_counts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    display(nullptr);

    auto* controls = new QHBoxLayout;
    for (QWidget* control : std::initializer_list<QWidget*>{m_strategy, m_nodeSize, m_rung})
        controls->addWidget(control, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(controls);
    layout->addWidget(m_snapshot, 1);
    layout->addWidget(m_counts);
    connect(m_strategy, &QComboBox::activated, this, &ComparedSide::choose);
    connect(m_rung, &QComboBox::activated, this, &ComparedSide::choose);
    connect(m_nodeSize, &NumberField::entered, this, &ComparedSide::choose);
}

void ComparedSide::setSettings(const BroadPhaseSettings& settings)
{
    m_settings = settings;
    m_strategy->setCurrentIndex(static_cast<int>(settings.strategy));
    m_rung->setCurrentIndex(static_cast<int>(settings.pcl));
    m_nodeSize->display(settings.cellSize);
    m_rung->setEnabled(strategyInfo(settings.strategy).usesNodes);
    m_nodeSize->setEnabled(strategyInfo(settings.strategy).hasCellSize());
}

void ComparedSide::display(FramePtr frame)
{
    m_shown = std::move(frame);
    redraw();
    if (!m_shown) return m_counts->setText(tr("Loading…\n"));
    const WorkCounts& counts = m_shown->counts;
    const auto microseconds = [this](Phase phase) { return m_shown->phaseTimes[static_cast<std::size_t>(phase)]; };
    const QString own = m_shown->grid ? tr("%1 dirty nodes · %2 PCLs rebuilt · %3 hit · %4 copied")
                                            .arg(figure(counts.dirtyNodes), figure(counts.pclRebuilds),
                                                 figure(counts.pclHits), figure(counts.objectsCopied))
                                      : tr("%1 comparisons to find the candidates").arg(figure(counts.comparisons));
    m_counts->setText(tr("%1 tests · %2 pairs · %3 µs, including recording\n%4")
                          .arg(figure(counts.overlapTests), figure(m_shown->pairs.size()),
                               figure(microseconds(Phase::File) + microseconds(Phase::FindPairs)), own));
}

bool ComparedSide::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Paint) {
        paintPicture();
        return true;
    }
    const auto* wheel = dynamic_cast<QWheelEvent*>(event);
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (wheel != nullptr) {
        m_view.camera.zoomAbout(wheel->position(), std::exp2(wheel->angleDelta().y() / 360.0));
        m_view.movedByUser = true;
    } else if (mouse != nullptr) {
        const bool dragging = event->type() == QEvent::MouseMove && mouse->buttons() != Qt::NoButton && m_view.pointer;
        if (dragging) m_view.camera.panBy(mouse->position() - *m_view.pointer);
        m_view.movedByUser = (m_view.movedByUser || dragging) && event->type() != QEvent::MouseButtonDblClick;
        m_view.pointer = mouse->position();
    } else if (event->type() == QEvent::Leave) {
        m_view.pointer.reset();
    } else {
        return false;
    }
    Q_EMIT viewChanged();  // NOLINT(readability-misleading-indentation): the empty macro shifts the column.
    return true;
}

void ComparedSide::paintPicture()
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    m_view.camera.resize(m_snapshot->size());
    m_buffer.paintOn(*m_snapshot, [&](QPainter& painter) {
        if (!m_shown) return painter.fillRect(m_snapshot->rect(), theme.canvas);
        if (!m_view.movedByUser) m_view.camera.frame(m_shown->setup->space.bounds);
        paintFrame({painter, *m_shown, m_view.camera, theme, {.pointer = m_view.pointer}}, m_overlays);
    });
}

void ComparedSide::choose()
{
    BroadPhaseSettings settings = m_settings;
    settings.strategy = static_cast<Strategy>(m_strategy->currentIndex());
    settings.pcl = static_cast<PclRung>(m_rung->currentIndex());
    settings.cellSize = static_cast<float>(m_nodeSize->value());
    if (settings == m_settings) return;
    setSettings(settings);
    Q_EMIT settingsChosen();
}

}  // namespace broadscope::ui
