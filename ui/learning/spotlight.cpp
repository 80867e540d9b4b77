#include "ui/learning/spotlight.h"

#include "core/frame/frame.h"
#include "ui/panels/types/type_model.h"
#include "ui/playback/playback.h"
#include "ui/theme/theme.h"
#include "ui/theme/translation.h"
#include "ui/theme/wording.h"
#include "ui/widgets/dock.h"

#include <QAbstractItemView>
#include <QGuiApplication>
#include <QPainter>
#include <QScrollArea>

namespace broadscope::ui {
namespace {

class SpotlightRing : public QWidget {
public:
    static constexpr int reach = 4;

    SpotlightRing()
    {
        setObjectName("spotlight");
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::of(QGuiApplication::palette());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        // The dashes tell the ring from a focus frame for someone who cannot go by its colour.
        for (const QPen& pen :
             {QPen(theme.accent, 6), QPen(theme.canvas, 3), QPen(theme.text, 3, Qt::DotLine, Qt::FlatCap)}) {
            painter.setPen(pen);
            painter.drawRoundedRect(QRectF(rect()).adjusted(3, 3, -3, -3), 6, 6);
        }
    }
};

/// Returns the accessible name by which a control's widget is found.
QString accessibleNameOf(Control control)
{
    constexpr auto names =
        nameList("Canvas", "Strategy", "PCL rung", "Node size", "Active filter", "Active first filter", "Moving filter",
                 "Types interact filter", "Interaction matrix", "Types", "Faults", "Findings list", "Why?",
                 "Bullet pools", "Active", "Width", "Capacity", "When full", "Pooled", "Step inside", "Structure");
    static_assert(names.size() == namesOf(Control{}).size());
    return qs(names.at(static_cast<std::size_t>(control)));
}

template <typename Ancestor>
Ancestor* ancestorOf(QWidget* widget)
{
    while (widget != nullptr && qobject_cast<Ancestor*>(widget) == nullptr) widget = widget->parentWidget();
    return qobject_cast<Ancestor*>(widget);
}

}  // namespace

/// The rings follow their targets on a timer, because no one signal reports that a control, an object or a dock has
/// moved.
Spotlight::Spotlight(Playback& playback, Canvas& canvas) : m_playback(playback), m_canvas(canvas)
{
    m_timer.setInterval(std::chrono::milliseconds(40));
    connect(&m_timer, &QTimer::timeout, this, &Spotlight::moveRings);
}

void Spotlight::pointAt(const std::vector<HighlightTarget>& spots)
{
    if (std::ranges::equal(spots, m_targets, {}, {}, &Target::spot)) return;
    for (const Target& target : std::exchange(m_targets, {})) delete target.ring;
    for (const HighlightTarget& spot : spots) {
        m_targets.push_back({spot, new SpotlightRing});
        if (auto* dock = ancestorOf<Dock>(widgetOf(spot))) dock->present();
    }
    m_targets.empty() ? m_timer.stop() : m_timer.start();
}

QWidget* Spotlight::widgetOf(const HighlightTarget& spot) const
{
    if (std::holds_alternative<Key>(spot)) return &m_canvas;
    const auto* control = std::get_if<Control>(&spot);
    const auto* fault = std::get_if<FaultKind>(&spot);
    const QString name =
        fault != nullptr ? qs(nameOf(*fault)) : accessibleNameOf(control != nullptr ? *control : Control::Types);
    for (QWidget* widget : m_canvas.window()->findChildren<QWidget*>()) {
        if (!isWordingOf(widget->accessibleName(), name)) continue;
        // Hidden widgets are skipped, because the inspector's forms use some of the same names.
        const Dock* dock = ancestorOf<Dock>(widget);
        if (dock != nullptr ? widget->isVisibleTo(dock) : widget->isVisible()) return widget;
    }
    return nullptr;
}

QWidget* Spotlight::nextControl() const
{
    std::vector<QWidget*> controls;
    for (const Target& target : m_targets) {
        if (QWidget* widget = widgetOf(target.spot)) controls.push_back(widget);
    }
    if (controls.empty()) return nullptr;
    auto next = std::ranges::find_if(controls, &QWidget::hasFocus);
    if (next == controls.end() || ++next == controls.end()) next = controls.begin();
    if (auto* dock = ancestorOf<Dock>(*next)) dock->present();
    return *next;
}

QRect Spotlight::placeOn(const QWidget& widget, const HighlightTarget& spot) const
{
    const QRect seen = widget.visibleRegion().united(widget.childrenRegion().intersected(widget.rect())).boundingRect();
    const auto* types = qobject_cast<const QAbstractItemView*>(&widget);
    if (const auto* type = std::get_if<TypeId>(&spot); type != nullptr && types != nullptr) {
        const QModelIndex swept = types->model()->index(static_cast<int>(indexOf(*type)), TypeModel::Swept);
        return types->visualRect(swept).translated(types->viewport()->pos()) & seen;
    }
    const auto* key = std::get_if<Key>(&spot);
    if (key == nullptr) return seen;
    const Frame* frame = m_playback.frame().get();
    const std::optional<Slot> slot = frame != nullptr ? frame->slotOf({*key}) : std::nullopt;
    if (!slot) return {};
    return (m_canvas.camera().toScreen(frame->objects[*slot].box).adjusted(-5, -5, 5, 5) & QRectF(seen)).toRect();
}

void Spotlight::moveRings()
{
    for (Target& target : m_targets) {
        QWidget* widget = widgetOf(target.spot);
        if (target.ring.isNull()) target.ring = new SpotlightRing;
        auto* area = ancestorOf<QScrollArea>(widget);
        if (area != nullptr && widget != area->widget() && widget->isVisible() &&
            !std::exchange(target.scrolledTo, true))
            area->ensureWidgetVisible(widget, 0, 24);

        const QRect place = widget != nullptr && widget->isVisible() ? placeOn(*widget, target.spot) : QRect();
        if (place.isEmpty()) {
            target.ring->hide();
            continue;
        }
        QWidget* window = widget->window();
        constexpr int reach = SpotlightRing::reach;
        if (target.ring->parentWidget() != window) target.ring->setParent(window);
        target.ring->setGeometry(
            place.translated(widget->mapTo(window, QPoint())).adjusted(-reach, -reach, reach, reach) & window->rect());
        target.ring->raise();
        target.ring->show();
    }
}

}  // namespace broadscope::ui
