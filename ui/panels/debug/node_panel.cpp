#include "ui/panels/debug/node_panel.h"

#include "core/analysis/node_report.h"
#include "ui/theme/facts.h"
#include "ui/theme/wording.h"

#include <QApplication>

namespace broadscope::ui {

NodePanel::NodePanel(Session& session) : m_session(session)
{
    setAccessibleName(tr("Node inspector"));
    makeFactLabel(*this);
    setContentsMargins(8, 2, 8, 6);
    connect(this, &QLabel::linkActivated, this,
            [this](const QString& frame) { m_session.goToFrame(frame.toLongLong()); });
    connect(&session, &Session::figuresChanged, this, &NodePanel::refresh);
    connect(&session, &Session::highlightChanged, this, &NodePanel::refresh);
    connect(&session.selection, &Selection::changed, this, &NodePanel::refresh);
}

void NodePanel::refresh()
{
    const Frame* frame = m_session.frame();
    const std::optional<NodeKey> key = m_session.inspectedNode();
    if (!key) {
        QString note = tr("Click a node or an object to see its members, who dirtied it, and its PCL.");
        if (frame != nullptr && !frame->grid)
            note = frame->game ? tr("A game's own grid shows here, if it sends its node size.")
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

}  // namespace broadscope::ui
