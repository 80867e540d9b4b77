#include "core/frame/frame.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/panels/structures/diagram_view.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/highlight.h"
#include "ui/theme/wording.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QLabel>

namespace broadscope::ui {

/// Draws one of the engine's data structures as it is on the current frame.
class StructuresPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(StructuresPanel)

public:
    StructuresPanel(Playback& playback, Selection& selection, Highlight& highlight)
        : m_playback(playback), m_selection(selection)
    {
        m_choice->setAccessibleName(tr("Structure"));
        m_choice->addItems(
            {tr("The strategy's own"), tr("Object array"), tr("One PCL"), tr("Dirty flags"), tr("Pool's free list")});
        auto* top = new QHBoxLayout;
        top->setContentsMargins(6, 2, 6, 2);
        top->setSpacing(8);
        top->addWidget(m_choice);
        top->addWidget(m_explanation, 1);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setSpacing(0);
        layout->addLayout(top);
        layout->addWidget(m_view, 1);

        onFrameThrottled(playback, this, &StructuresPanel::refresh);
        connect(&playback, &Playback::frameChanged, this, &StructuresPanel::noteSwaps);
        connect(&selection, &Selection::changed, this, &StructuresPanel::refresh);
        connect(m_choice, &QComboBox::currentIndexChanged, this, &StructuresPanel::refresh);
        connect(m_view, &DiagramView::pointed, &highlight, &Highlight::setPointedAt);
        connect(m_view, &DiagramView::clicked, this, [this](Slot slot) {
            const FrameObject object = m_shown->objects.at(slot);
            if (object.isPresent() && !object.identity.isBullet()) m_selection.setKeys(std::array{object.identity.key});
        });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void noteSwaps()
    {
        if (m_playback.frame() == nullptr) return;
        const std::vector<Slot>& order = m_playback.frame()->order;
        if (order == m_order) return;
        m_swapped.clear();
        for (std::size_t place = 0; place < order.size() && order.size() == m_order.size(); ++place) {
            if (order[place] != m_order[place]) m_swapped.push_back(order[place]);
        }
        m_order = order;
    }

    void refresh()
    {
        if (!isVisible() || m_playback.frame() == nullptr) return;
        noteSwaps();
        m_shown = m_playback.frame();
        const std::optional<Slot> subject =
            m_selection.items().empty() ? std::nullopt : m_shown->slotOf(m_selection.items().front());
        Diagram diagram = diagramOf(static_cast<Structure>(m_choice->currentIndex()), *m_shown, subject, m_swapped);
        m_explanation->setText(diagram.explanation);
        m_view->display(std::move(diagram));
    }

    Playback& m_playback;
    Selection& m_selection;
    QComboBox* m_choice = new QComboBox;
    QLabel* m_explanation = paragraph();
    DiagramView* m_view = new DiagramView;
    FramePtr m_shown;
    std::vector<Slot> m_order;
    std::vector<Slot> m_swapped;
};

template QWidget* createPanel<StructuresPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
