#include "ui/panels/debug/mistake_list.h"

#include "core/base/text.h"
#include "ui/panels/debug/cause_wording.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QAbstractTextDocumentLayout>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTextDocument>
#include <QtMath>

namespace broadscope::ui {
namespace {

constexpr int mistakeKeyRole = Qt::UserRole;
constexpr int severityRole = Qt::UserRole + 1;

/// Fills part of an entry, and rules it off from the one above.
void paintEntryGround(QPainter& painter, const QRect& area, bool selected)
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    painter.fillRect(area, selected ? theme.raised : theme.panel);
    painter.fillRect(area.left(), area.top(), area.width(), 1, theme.line);
}

/// Paints an entry, whose text is a title, a summary and paragraphs, with a line for each. The paragraphs are shown
/// only while it is open.
class MistakeDelegate : public QStyledItemDelegate {
public:
    explicit MistakeDelegate(QTreeView& view) : QStyledItemDelegate(&view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        if (index.parent().isValid()) return QStyledItemDelegate::sizeHint(option, index);
        const int width = m_view.viewport()->width() - m_view.indentation() - 2 * padding;
        int height = 2 * option.fontMetrics.height() + 2 * padding;
        for (const QString& paragraph : paragraphsOf(index))
            height += padding + qCeil(laidOut(paragraph, option.font, width)->size().height());
        return {width, height};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        if (index.parent().isValid()) return QStyledItemDelegate::paint(painter, option, index);
        const Theme& theme = Theme::of(QGuiApplication::palette());
        painter->save();
        paintEntryGround(*painter, option.rect, option.state.testFlag(QStyle::State_Selected));
        QRect line = option.rect.adjusted(padding, padding, -padding, 0);
        line.setHeight(option.fontMetrics.height());
        const auto draw = [&](const QString& text, const QColor& colour, int room) {
            painter->setPen(colour);
            painter->drawText(line, Qt::TextSingleLine, painter->fontMetrics().elidedText(text, Qt::ElideRight, room));
        };
        const auto severity = static_cast<Severity>(index.data(severityRole).toInt());
        const QString badge = qs(nameOf(severity));
        painter->setPen(severity == Severity::Note ? theme.muted : theme.finding);
        painter->drawText(line, Qt::AlignRight, badge);

        const QString text = index.data().toString();
        QFont heading = option.font;
        heading.setWeight(severity == Severity::Note ? QFont::Normal : QFont::DemiBold);
        painter->setFont(heading);
        draw(text.section('\n', 0, 0), theme.text, line.width() - option.fontMetrics.horizontalAdvance(badge) - 6);
        painter->setFont(option.font);
        line.translate(0, line.height());
        draw(text.section('\n', 1, 1), theme.muted, line.width());

        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, theme.text);
        painter->translate(line.left(), line.bottom() + 1 + padding);
        for (const QString& paragraph : paragraphsOf(index)) {
            const std::unique_ptr<QTextDocument> document = laidOut(paragraph, option.font, line.width());
            document->documentLayout()->draw(painter, context);
            painter->translate(0, padding + qCeil(document->size().height()));
        }
        painter->restore();
    }

private:
    static constexpr int padding = 3;

    [[nodiscard]] QStringList paragraphsOf(const QModelIndex& index) const
    {
        return m_view.isExpanded(index) ? index.data().toString().split('\n').mid(2) : QStringList();
    }

    static std::unique_ptr<QTextDocument> laidOut(const QString& paragraph, const QFont& font, int width)
    {
        auto document = std::make_unique<QTextDocument>();
        document->setDefaultFont(font);
        document->setDocumentMargin(0);
        document->setHtml(richParagraph(paragraph));
        document->setTextWidth(width);
        return document;
    }

    const QTreeView& m_view;
};

QString joinedWords(const std::vector<std::string>& words)
{
    QStringList list;
    for (const std::string& word : words) list << qs(word);
    return list.join(" + ");
}

QString framesText(const Finding& finding)
{
    return qs(framesOf(finding)).replace(" to ", "–");
}

QString lineFor(const Finding& finding)
{
    QStringList subjects;
    if (findingInfo(finding.kind).joinedBy == FindingInfo::JoinedBy::Node && finding.node) {
        subjects << qs("node " + toText(*finding.node));
    } else if (!finding.pairLabels.empty()) {
        subjects << qs(finding.pairLabels);
    } else {
        for (const std::string& id : finding.ids) subjects << qs(inQuotes(id));
    }
    return framesText(finding) + (subjects.empty() ? "" : ": ") + subjects.join(", ");
}

/// Returns what tells one mistake from another, however many findings it comes to have.
QStringList mistakeKeyOf(const Finding& summary)
{
    return {qs(nameOf(summary.kind)), qs(nameOf(summary.severity())), QString::number(static_cast<int>(summary.graze)),
            qs(summary.cause ? summary.cause->name : ""), joinedWords(summary.types)};
}

QStringList linesOf(const Mistake& mistake, bool maySettle)
{
    const Finding& summary = mistake.summary;
    QStringList title{summary.graze ? QObject::tr("graze") : qs(nameOf(summary.kind)), joinedWords(summary.types)};
    title.removeAll(QString());
    QStringList brief;
    if (summary.cause) {
        const bool isProven = summary.cause->certainty == Cause::Certainty::Proven;
        brief << (isProven ? qs(summary.cause->name) : QObject::tr("likely %1").arg(qs(summary.cause->name)));
    }
    if (maySettle) brief << QObject::tr("not settled");
    brief << framesText(summary);
    if (mistake.members.size() > 1) brief << qs(counted(mistake.members.size(), "time"));

    QStringList lines{title.join(" · "), brief.join(" · "), qs(mistake.message())};
    if (summary.cause) lines << causeText(*summary.cause) << remedyText(*summary.cause);
    if (maySettle) {
        lines << QObject::tr("This becomes a note if the game switches on an object of the same type, because a pool "
                             "keeps some switched off on purpose.");
    }
    lines.removeAll(QString());
    // A game's names may have line breaks in them.
    for (QString& line : lines) line.replace('\n', ' ');
    return lines;
}

}  // namespace

MistakeList::MistakeList()
{
    setAccessibleName(QObject::tr("Findings list"));
    setHeaderHidden(true);
    setIndentation(12);
    setMinimumHeight(40);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setExpandsOnDoubleClick(false);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    setItemDelegate(new MistakeDelegate(*this));
    for (const auto signal : {&QTreeWidget::itemExpanded, &QTreeWidget::itemCollapsed})
        connect(this, signal, this, [this] { scheduleDelayedItemsLayout(); });
}

void MistakeList::display(std::vector<Finding> findings, bool runGoesOn)
{
    m_runGoesOn = runGoesOn;
    const bool hadProblems = problemCount() > 0;
    {
        // Until the rows are in order, they do not match the findings.
        const QSignalBlocker blocker(this);
        m_findings = std::move(findings);
        m_mistakes = mistakesAmong(m_findings);
        int row = 0;
        for (const Mistake& mistake : m_mistakes) fill(entryAt(row++, mistake), mistake);
        while (topLevelItemCount() > row) delete takeTopLevelItem(row);
    }
    if (!hadProblems && problemCount() > 0) {
        topLevelItem(0)->setExpanded(true);
        scrollToTop();
    }
    scheduleDelayedItemsLayout();
}

const Finding* MistakeList::findingOf(QTreeWidgetItem* item) const
{
    if (item == nullptr) return nullptr;
    QTreeWidgetItem* entry = item->parent() != nullptr ? item->parent() : item;
    const Mistake& mistake = m_mistakes.at(static_cast<std::size_t>(indexOfTopLevelItem(entry)));
    return &m_findings.at(mistake.members.at(entry == item ? 0 : static_cast<std::size_t>(entry->indexOfChild(item))));
}

std::size_t MistakeList::problemCount() const
{
    return static_cast<std::size_t>(
        std::ranges::count_if(m_mistakes, [](const Mistake& mistake) { return !mistake.summary.isHarmless(); }));
}

void MistakeList::resizeEvent(QResizeEvent* event)
{
    QTreeWidget::resizeEvent(event);
    scheduleDelayedItemsLayout();
}

/// An open entry is tall, so its arrow is drawn beside its title, and not halfway down.
void MistakeList::drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const
{
    if (index.parent().isValid()) return QTreeWidget::drawBranches(painter, rect, index);
    paintEntryGround(*painter, rect, selectionModel()->isSelected(index));
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(Theme::of(QGuiApplication::palette()).muted);
    painter->translate(rect.left() + rect.width() / 2.0, rect.top() + 3 + fontMetrics().height() / 2.0);
    if (isExpanded(index)) painter->rotate(90);
    painter->drawPolygon(QPolygonF({QPointF(-2, -4), QPointF(3, 0), QPointF(-2, 4)}));
    painter->restore();
}

QTreeWidgetItem& MistakeList::entryAt(int row, const Mistake& mistake)
{
    const QStringList key = mistakeKeyOf(mistake.summary);
    for (int later = row; later < topLevelItemCount(); ++later) {
        if (topLevelItem(later)->data(0, mistakeKeyRole) != key) continue;
        // Mistakes keep their order, so the entries that are passed over have gone.
        for (; later > row; --later) delete takeTopLevelItem(row);
        return *topLevelItem(row);
    }
    auto* entry = new QTreeWidgetItem;
    entry->setData(0, mistakeKeyRole, key);
    entry->setData(0, severityRole,
                   static_cast<int>(mistake.summary.graze ? Severity::Note : mistake.summary.severity()));
    insertTopLevelItem(row, entry);
    return *entry;
}

void MistakeList::fill(QTreeWidgetItem& entry, const Mistake& mistake)
{
    const bool maySettle = m_runGoesOn && std::ranges::all_of(mistake.members, [this](std::size_t member) {
                               return m_findings[member].isError() && !m_findings[member].excusedByTypes.empty();
                           });
    entry.setText(0, linesOf(mistake, maySettle).join('\n'));
    entry.setToolTip(
        0, plainTip(mistake.summary.graze
                        ? QObject::tr("Tunnelling that only clipped a corner or an edge. It is usually harmless.")
                        : qs(findingInfo(mistake.summary.kind).title)));
    int row = 0;
    for (const std::size_t member : mistake.members) {
        QTreeWidgetItem* line = row < entry.childCount() ? entry.child(row) : new QTreeWidgetItem(&entry);
        line->setText(0, lineFor(m_findings[member]));
        line->setToolTip(0, plainTip(qs(m_findings[member].message)));
        ++row;
    }
    while (entry.childCount() > row) delete entry.takeChild(entry.childCount() - 1);
}

}  // namespace broadscope::ui
