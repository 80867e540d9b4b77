#include "ui/panels/debug/node_panel.h"

#include "core/analysis/node_report.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QApplication>

namespace broadscope::ui {

NodePanel::NodePanel(Session& session) : m_session(session)
{
    setAccessibleName(tr("Node inspector"));
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setMinimumWidth(1);
    setAlignment(Qt::AlignTop);
    setContentsMargins(8, 2, 8, 6);
    connect(this, &QLabel::linkActivated, this,
            [this](const QString& frame) { m_session.goToFrame(frame.toLongLong()); });
    connect(&session, &Session::figuresChanged, this, &NodePanel::refresh);
    connect(&session, &Session::highlightChanged, this, &NodePanel::refresh);
    connect(&session.selection, &Selection::changed, this, &NodePanel::refresh);
}

void NodePanel::refresh()
{
    const Theme& theme = Theme::of(QApplication::palette());
    const auto coloured = [](const QColor& colour, const QString& text) {
        return QString("<span style='color: %1'>%2</span>").arg(colour.name(), text.toHtmlEscaped());
    };
    const Frame* frame = m_session.frame();
    const std::optional<NodeKey> key = m_session.inspectedNode();
    if (!key) {
        const bool noGrid = frame != nullptr && !frame->grid;
        return setText(coloured(
            theme.muted, noGrid ? tr("This strategy has no nodes.")
                                : tr("Click a node or an object to see its members, who dirtied it, and its PCL.")));
    }
    QString html;
    for (const NodeFact& fact : reportOnNode(*frame, *key)) {
        html += "<p style='margin: 0 0 5px 0'>" + coloured(fact.wrong ? theme.finding : theme.muted, qs(fact.heading)) +
                "<br>" + qs(fact.text).toHtmlEscaped();
        if (fact.frame && fact.frame != frame->number)
            html += QString(" <a href='%1'>%2</a>").arg(*fact.frame).arg(tr("Go there"));
        html += "</p>";
    }
    setText(html);
}

}  // namespace broadscope::ui
