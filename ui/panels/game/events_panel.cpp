#include "core/frame/frame.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/navigator.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QAbstractTableModel>
#include <QGuiApplication>
#include <QHeaderView>
#include <QResizeEvent>
#include <QScopedValueRollback>
#include <QTreeView>

namespace broadscope::ui {
namespace {

QString titleOfEvent(EventLog::Kind kind)
{
    using Kind = EventLog::Kind;
    switch (kind) {
    case Kind::Begin: return QObject::tr("Begin event");
    case Kind::End: return QObject::tr("End event");
    case Kind::PairStarts: return QObject::tr("Pair starts");
    case Kind::PairEnds: return QObject::tr("Pair ends");
    case Kind::Appears: return QObject::tr("Appears");
    case Kind::Leaves: return QObject::tr("Leaves");
    case Kind::Jumps: return QObject::tr("Teleports");
    case Kind::Sleeps: return QObject::tr("Falls asleep");
    case Kind::Wakes: return QObject::tr("Wakes");
    case Kind::TurnsOff: return QObject::tr("Turns off");
    case Kind::TurnsOn: return QObject::tr("Turns on");
    case Kind::Changes: break;
    }
    return QObject::tr("Changes");
}

}  // namespace

/// Holds the entries on show. Those of the current frame are tinted, and those still to come are muted.
class EventModel : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { Number, What, Who, ColumnCount };

    [[nodiscard]] const std::vector<EventLog::Entry>& entries() const { return m_entries; }
    [[nodiscard]] const EventLog::Entry& entryAt(const QModelIndex& index) const
    {
        return m_entries.at(static_cast<std::size_t>(index.row()));
    }

    /// Returns true if the rows or the current frame have changed.
    bool show(std::vector<EventLog::Entry> entries, FrameNumber now)
    {
        const bool moved = std::exchange(m_now, now) != now;
        if (entries == m_entries) return moved;
        beginResetModel();
        m_entries = std::move(entries);
        endResetModel();
        return true;
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const EventLog::Entry& entry = entryAt(index);
        const Theme& theme = Theme::of(QGuiApplication::palette());
        if (role == Qt::ForegroundRole) return entry.frame > m_now ? theme.muted : theme.text;
        if (role == Qt::BackgroundRole && entry.frame == m_now) return blended(theme.panel, theme.accent, 0.18);
        if (role != Qt::DisplayRole) return {};
        if (index.column() == Number)
            return QObject::tr("Frame %1").arg(figure(static_cast<std::uint64_t>(entry.frame)));
        return index.column() == What ? titleOfEvent(entry.kind) : qs(entry.text).simplified();
    }

private:
    std::vector<EventLog::Entry> m_entries;
    FrameNumber m_now = 0;
};

/// Lists what happened to the selected objects, or to all if none is selected. Choosing a line goes to its frame.
class EventsPanel : public QTreeView {
    Q_DECLARE_TR_FUNCTIONS(EventsPanel)

public:
    EventsPanel(Dock& dock, Selection& selection, Playback& playback, Navigator& navigator);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void scrollToFrame();
    void learnNames(const Frame& frame);
    void goTo(const QModelIndex& index);

    Selection& m_selection;
    Playback& m_playback;
    Navigator& m_navigator;
    EventModel m_model;
    QLabel* m_heading = plainLabel({}, Tone::Muted);
    /// The selection's ids and bodies, sorted. A body stays here through the frames that lack its object.
    std::vector<Key> m_names;
    std::optional<EventLog::Entry> m_chosen;
    bool m_syncing = false;
};

EventsPanel::EventsPanel(Dock& dock, Selection& selection, Playback& playback, Navigator& navigator)
    : m_selection(selection), m_playback(playback), m_navigator(navigator)
{
    setAccessibleName(tr("Events"));
    setModel(&m_model);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(5);
    header()->setDefaultSectionSize(fontMetrics().horizontalAdvance(tr("Frame 000,000")) + 14);
    m_heading->setMinimumWidth(1);
    dock.addToHeading(m_heading);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) { goTo(rows.indexes().value(0)); });
    connect(this, &QAbstractItemView::clicked, this, &EventsPanel::goTo);
    connect(&selection, &Selection::changed, this, [this] {
        m_names = m_selection.keys();
        refresh();
    });
    onFrameThrottled(playback, this, &EventsPanel::refresh);
}

void EventsPanel::refresh()
{
    constexpr std::size_t mostOnEachSide = 500;
    const Frame* frame = m_playback.frame().get();
    if (frame == nullptr || !frame->engine) return void(m_model.show({}, 0));
    learnNames(*frame);
    if (!isVisible()) return;
    auto [excerpt, forgottenTo] = m_playback.readSummary([&](const RunSummary& summary) {
        return std::pair(summary.events().around(frame->number, m_names, mostOnEachSide),
                         summary.events().forgottenTo());
    });
    QString heading =
        m_names.empty() ? tr("All objects. Select some to see only theirs.") : tr("The selected objects.");
    if (excerpt.entries.empty())
        heading = m_names.empty() ? tr("Nothing has happened.") : tr("Nothing has happened to the selection.");
    if (excerpt.isCut) heading += tr(" Only those near this frame are listed.");
    if (forgottenTo) heading += tr(" The log is full, and starts after frame %1.").arg(*forgottenTo);
    m_heading->setText(heading);

    const QScopedValueRollback syncing(m_syncing, true);
    if (!m_model.show(std::move(excerpt.entries), frame->number)) return;
    viewport()->update();
    if (m_chosen && m_chosen->frame == frame->number) {
        const auto row = std::ranges::find(m_model.entries(), *m_chosen) - m_model.entries().begin();
        if (!currentIndex().isValid()) setCurrentIndex(m_model.index(static_cast<int>(row), 0));
        return;
    }
    clearSelection();
    scrollToFrame();
}

/// A panel behind another's tab gets its true size only when it comes to the front.
void EventsPanel::resizeEvent(QResizeEvent* event)
{
    QTreeView::resizeEvent(event);
    if (event->size().height() != event->oldSize().height()) scrollToFrame();
}

void EventsPanel::scrollToFrame()
{
    const std::vector<EventLog::Entry>& entries = m_model.entries();
    if (entries.empty() || m_playback.frame() == nullptr) return;
    const auto next = std::ranges::lower_bound(entries, m_playback.frame()->number, {}, &EventLog::Entry::frame);
    scrollTo(m_model.index(static_cast<int>(std::min(next, entries.end() - 1) - entries.begin()), 0), PositionAtCenter);
}

void EventsPanel::learnNames(const Frame& frame)
{
    if (m_selection.empty()) return;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const CollisionRules::Object& object = frame.rules->of(slot);
        if (object.bodyName != object.id && m_selection.contains({object.id})) m_names.push_back(object.bodyName);
    }
    std::ranges::sort(m_names);
    m_names.erase(std::unique(m_names.begin(), m_names.end()), m_names.end());
}

void EventsPanel::goTo(const QModelIndex& index)
{
    if (m_syncing || !index.isValid()) return;
    m_chosen = m_model.entryAt(index);
    m_navigator.goToFrame(m_chosen->frame);
}

template QWidget* createPanel<EventsPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
