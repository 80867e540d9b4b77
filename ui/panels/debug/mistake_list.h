#pragma once

#include "core/analysis/mistakes.h"

#include <QTreeWidget>

namespace broadscope::ui {

/// Lists one entry for each mistake, the gravest first. An open entry has its cause, its remedy and its single
/// findings.
class MistakeList : public QTreeWidget {
public:
    MistakeList();

    /// Replaces the findings. An entry that stays keeps its place in the view, and stays open or closed. While a
    /// recording has frames to come, an entry says if they could lower its severity.
    void display(std::vector<Finding> findings, bool runGoesOn);

    /// Returns the finding on a line, which for an entry is its first. Returns null for no line.
    [[nodiscard]] const Finding* findingOf(QTreeWidgetItem* item) const;

    /// Returns how many entries are errors or warnings.
    [[nodiscard]] std::size_t problemCount() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const override;

private:
    /// Returns the entry at a row, after moving or adding one if that row held another mistake.
    QTreeWidgetItem& entryAt(int row, const Mistake& mistake);
    void fill(QTreeWidgetItem& entry, const Mistake& mistake);

    std::vector<Finding> m_findings;
    std::vector<Mistake> m_mistakes;  ///< By row.
    bool m_runGoesOn = false;
};

}  // namespace broadscope::ui
