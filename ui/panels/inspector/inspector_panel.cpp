#include "ui/panels/inspector/inspector_panel.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/panels/inspector/level_form.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"

#include <QApplication>

namespace broadscope::ui {

InspectorPanel::InspectorPanel(Document& document, Selection& selection, Playback& playback, StatusMessages& messages)
    : m_document(document), m_selection(selection), m_playback(playback), m_title(plainLabel({}, Tone::Heading)),
      m_playState(plainLabel({}, Tone::Muted)), m_objects(makeObjectForm(document, selection, messages)),
      m_weapons(makeWeaponForm(document, selection, messages)), m_world(makeWorldForm(document, selection, messages))
{
    setAccessibleName(tr("Inspector"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 8);
    layout->setSpacing(4);
    for (QLabel* label : {m_title, m_playState}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layout->addWidget(label);
    }
    for (FormBase* form : {m_objects, m_weapons, m_world}) layout->addWidget(form);
    layout->addStretch();

    // Text being typed is committed before the selection changes, so that it applies to the items it was typed for.
    connect(&selection, &Selection::aboutToChange, this, [this] {
        if (QWidget* focused = QApplication::focusWidget(); isAncestorOf(focused)) focused->clearFocus();
    });
    connect(&selection, &Selection::changed, this, &InspectorPanel::handleSelectionChange);
    connect(&document, &Document::levelChanged, this, &InspectorPanel::handleSelectionChange);
    onFrameThrottled(playback, this, &InspectorPanel::showPlayState);
}

void InspectorPanel::handleSelectionChange()
{
    const std::vector<Identity>& items = m_selection.items();
    const auto objects = static_cast<std::size_t>(
        std::ranges::count_if(items, [this](Identity item) { return m_document.level().find(item.key) != nullptr; }));
    FormBase* shown = objects > 0 ? m_objects : m_weapons;
    if (items.empty()) shown = m_world;
    for (FormBase* form : {m_objects, m_weapons, m_world}) form->setVisible(form == shown);
    shown->refresh();

    if (items.empty()) {
        m_title->setText(tr("World"));
    } else if (items.size() > 1) {
        m_title->setText(qs(objects > 0 ? counted(objects, "object") : counted(items.size(), "weapon")));
    } else if (items.front().isBullet()) {
        m_title->setText(tr("Bullet %1 of this weapon").arg(items.front().shot));
    } else {
        m_title->setText(objects > 0 ? tr("Object") : tr("Weapon"));
    }
    showPlayState();
}

void InspectorPanel::showPlayState()
{
    const std::vector<Identity>& items = m_selection.items();
    const Frame* frame = m_playback.frame().get();
    const std::optional<Slot> slot =
        frame != nullptr && items.size() == 1 ? frame->slotOf(items.front()) : std::nullopt;
    QString text;
    if (slot) {
        const FrameObject& object = frame->objects[*slot];
        const QString motion = frame->travelled(*slot) ? tr("moving") : tr("still");
        const bool hasShape = frame->trueShapeIn(*slot) != nullptr;
        const Vec2 at = hasShape ? frame->poses[*slot].now.at : object.box.position();
        const QString angle =
            hasShape ? QString(" · %1°").arg(qRound(std::remainder(frame->poses[*slot].now.angle, 360.0F))) : QString();
        text = tr("Now at %1, %2 · %3")
                   .arg(qRound(at.x))
                   .arg(QString::number(qRound(at.y)) + angle)
                   .arg(object.active ? motion : tr("inactive"));
    } else if (items.empty()) {
        text = tr("Select something to edit it here.");
    } else if (items.size() == 1 && items.front().isBullet()) {
        text = tr("Not in flight.");
    }
    m_playState->setText(text);
    m_playState->setVisible(!text.isEmpty());
}

template QWidget* createPanel<InspectorPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
