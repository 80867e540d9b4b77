#include "ui/panels/debug/walk_panel.h"

#include "core/frame/frame.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/debug_requests.h"
#include "ui/state/highlight.h"
#include "ui/theme/wording.h"

#include <QGridLayout>
#include <QPushButton>

namespace broadscope::ui {

void WalkModel::setFrame(FramePtr frame)
{
    beginResetModel();
    m_frame = std::move(frame);
    m_stops = m_frame ? walkThrough(*m_frame) : std::vector<WalkStop>();
    endResetModel();
}

QVariant WalkModel::data(const QModelIndex& index, int role) const
{
    if (role != Qt::DisplayRole) return {};
    const WalkStop& stop = m_stops.at(static_cast<std::size_t>(index.row()));
    const int depth = (stop.entry ? 1 : 0) + (stop.entry && stop.entry->tested ? 1 : 0);
    return QString(6 * qsizetype{depth}, ' ') + qs(describe(*m_frame, stop)).simplified();
}

WalkPanel::WalkPanel(Dock& dock, Playback& playback, Highlight& highlight, DebugRequests& requests)
    : m_playback(playback), m_highlight(highlight), m_list(new QListView), m_note(paragraph())
{
    m_list->setAccessibleName(tr("Steps of this frame"));
    m_list->setModel(&m_model);
    m_list->setUniformItemSizes(true);
    m_list->setMinimumHeight(40);
    m_note->setFixedWidth(230);
    m_note->setAlignment(Qt::AlignTop);
    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const QString& text, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setMinimumWidth(50);
        connect(button, &QPushButton::clicked, this, act);
        buttons->addWidget(button);
    };
    addButton(tr("Back"), [this] { walk(-1); });
    addButton(tr("Next"), [this] { walk(1); });
    addButton(tr("Done"), [this] { m_highlight.setWalk({}); });
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 2, 8, 4);
    grid->addWidget(m_list, 0, 0, 2, 1);
    grid->addLayout(buttons, 0, 1);
    grid->addWidget(m_note, 1, 1);
    grid->setColumnStretch(0, 1);

    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, &WalkPanel::handleRowChange);
    connect(&playback, &Playback::frameChanged, this, &WalkPanel::handleNewFrame);
    connect(&playback, &Playback::playingChanged, this, &WalkPanel::handleNewFrame);
    connect(&highlight, &Highlight::changed, this, [this] {
        if (!m_highlight.walk()) m_list->selectionModel()->clear();
    });

    const auto showAndWalk = [this, &dock](int way) {
        // In a lesson the pseudo-code shows the current step, so this panel need not open.
        if (dock.workspace() != Workspace::Learn) dock.present();
        walk(way);
    };
    dock.addMenuCommand(MenuId::Debug, tr("Step &inside the frame"), {Qt::Key_F11}, [=] { showAndWalk(1); });
    dock.addMenuCommand(MenuId::Debug, tr("Step back inside the frame"), {QKeySequence("Shift+F11")},
                        [=] { showAndWalk(-1); });
    connect(&requests, &DebugRequests::walkRequested, this, [=] { showAndWalk(1); });
}

void WalkPanel::walk(int way)
{
    m_playback.setPlaying(false);
    const int row = m_list->currentIndex().isValid() ? m_list->currentIndex().row() + way : 0;
    m_list->setCurrentIndex(m_model.index(std::min(std::max(row, 0), m_model.rowCount() - 1)));
}

void WalkPanel::handleNewFrame()
{
    const FramePtr frame = m_playback.isPlaying() ? nullptr : m_playback.frame();
    m_note->setText(frame ? tr("F11 and Shift+F11 step through this frame, and the canvas highlights each step.")
                          : tr("Pause to step through the inside of a frame."));
    if (frame == m_model.frame()) return;
    // If the user was stepping inside the old frame, they continue from the same phase of the new one.
    const std::optional<Phase> phase =
        m_model.frame() && m_list->currentIndex().isValid()
            ? std::optional(m_model.stops().at(static_cast<std::size_t>(m_list->currentIndex().row())).phase)
            : std::nullopt;
    m_model.setFrame(frame);
    m_highlight.setWalk({});
    if (!frame) return;
    if (!frame->queries)
        m_note->setText(
            tr("This frame's pair tests are no longer stored. Stepping into it replays the run to recover them."));
    if (frame->queries && frame->queries->entries.size() == PairTestLog::mostEntries)
        m_note->setText(tr("Only the first %1 queries and tests are listed.").arg(figure(PairTestLog::mostEntries)));
    if (phase)
        m_list->setCurrentIndex(m_model.index(
            static_cast<int>(std::ranges::find(m_model.stops(), *phase, &WalkStop::phase) - m_model.stops().begin())));
}

void WalkPanel::handleRowChange(const QModelIndex& current)
{
    if (!current.isValid()) return;
    m_highlight.setWalk(m_model.stops().at(static_cast<std::size_t>(current.row())), m_model.frame());
    if (!m_model.frame()->queries) m_playback.recomputeQueries();
}

template QWidget* createPanel<WalkPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
