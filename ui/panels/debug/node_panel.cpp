#include "core/analysis/node_report.h"
#include "core/frame/frame.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/highlight.h"
#include "ui/state/navigator.h"
#include "ui/theme/facts.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QCoreApplication>
#include <QLabel>

namespace broadscope::ui {

/// Describes the selected object's root node, or else the node that was last clicked.
class NodePanel : public QLabel {
    Q_DECLARE_TR_FUNCTIONS(NodePanel)

public:
    NodePanel(Selection& selection, Playback& playback, Highlight& highlight, Navigator& navigator);

private:
    void refresh();

    Playback& m_playback;
    Highlight& m_highlight;
    Navigator& m_navigator;
};

NodePanel::NodePanel(Selection& selection, Playback& playback, Highlight& highlight, Navigator& navigator)
    : m_playback(playback), m_highlight(highlight), m_navigator(navigator)
{
    setAccessibleName(tr("Node inspector"));
    makeFactLabel(*this);
    setContentsMargins(8, 2, 8, 6);
    connect(this, &QLabel::linkActivated, this,
            [this](const QString& frame) { m_navigator.goToFrame(frame.toLongLong()); });
    onFrameThrottled(playback, this, &NodePanel::refresh);
    connect(&highlight, &Highlight::changed, this, &NodePanel::refresh);
    connect(&selection, &Selection::changed, this, &NodePanel::refresh);
}

void NodePanel::refresh()
{
    const Frame* frame = m_playback.frame().get();
    const std::optional<NodeKey> key = m_highlight.inspectedNode();
    if (!key) {
        QString note = tr("Click a node or an object to see the node's members, what made it dirty, and its PCL.");
        if (frame != nullptr && !frame->holds.nodes)
            note = !frame->holds.search ? tr("A game's own grid shows here, if it sends its node size.")
                                        : tr("This strategy has no nodes.");
        return setText(factHtml(note, {}));
    }
    QString html;
    for (const NodeFact& fact : reportOnNode(*frame, *key)) {
        const QString link = fact.frame && fact.frame != frame->number
                                 ? QString(" <a href='%1'>%2</a>").arg(*fact.frame).arg(tr("Go there"))
                                 : QString();
        html += factHtml(qs(fact.heading), qs(fact.text), fact.wrong, link);
    }
    setText(html);
}

template QWidget* createPanel<NodePanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
