#pragma once

#include "core/formats/map/map.h"

#include <QComboBox>
#include <QListWidget>

namespace broadscope::ui {

/// Shows the tiles that a map uses. A click gives a tile the role that is chosen above them, or takes that away again.
class TilePicker : public QWidget {
    Q_OBJECT

public:
    TilePicker();

    void display(const Map& map, std::vector<TileChoice> choices);
    [[nodiscard]] const std::vector<TileChoice>& choices() const { return m_choices; }

Q_SIGNALS:
    void edited();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fill();
    void toggle(QListWidgetItem* item);
    void showRole(int row);

    QComboBox* m_role;
    QListWidget* m_list = new QListWidget;
    std::shared_ptr<const Art> m_art;
    std::vector<Map::Tile> m_tiles;
    std::vector<TileChoice> m_choices;
};

}  // namespace broadscope::ui
