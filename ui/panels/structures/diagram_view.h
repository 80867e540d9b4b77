#pragma once

#include "ui/panels/structures/diagram.h"

#include <QAbstractScrollArea>

namespace broadscope::ui {

/// Draws a diagram. Rows that are short flow into columns, so that a wide panel is filled.
class DiagramView : public QAbstractScrollArea {
    Q_OBJECT

public:
    DiagramView();

    void display(Diagram diagram);
    /// Returns where the first entry with this text is in the viewport, or a null rectangle.
    [[nodiscard]] QRect rectOf(const QString& text) const;

Q_SIGNALS:
    void pointed(const broadscope::ui::PointedAt& target);
    void clicked(broadscope::Slot slot);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Placed {
        QRect rect;
        const Diagram::Entry* entry = nullptr;
        bool isLabel = false;
    };

    void layOut();
    /// These two return the bottom of what they have placed.
    int layOutRows();
    int layOutTree();
    /// Places one row with its top-left corner there, and returns its bottom.
    int placeRow(const Diagram::Row& row, QPoint corner, int right);
    [[nodiscard]] int widthOf(const Diagram::Entry& entry) const;
    [[nodiscard]] PointedAt targetUnderPointer() const;

    Diagram m_diagram;
    std::vector<Placed> m_placed;
    std::vector<QLine> m_links;
    std::optional<QPoint> m_pointer;
};

}  // namespace broadscope::ui
