#include "ui/files/import/tile_picker.h"

#include "ui/canvas/sprite_images.h"
#include "ui/files/import/role_box.h"

#include <QVBoxLayout>

namespace broadscope::ui {
namespace {

constexpr int tileIconSide = 40;

bool isChoiceFor(const TileChoice& choice, const Map::Tile& tile)
{
    return choice.tileset == tile.tileset && choice.tile == tile.id;
}

}  // namespace

TilePicker::TilePicker() : m_role(makeRoleBox(tr("Role for tiles")))
{
    m_list->setAccessibleName(tr("Tiles"));
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setIconSize({tileIconSide, tileIconSide});
    m_list->setGridSize({tileIconSide + 24, tileIconSide + fontMetrics().height() + 10});
    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(tr("Click a tile to make it")));
    row->addWidget(m_role);
    row->addWidget(plainLabel(tr("wherever it is painted. Click it again to undo that."), Tone::Muted), 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addLayout(row);
    layout->addWidget(m_list);
    connect(m_list, &QListWidget::itemClicked, this, &TilePicker::toggle);
}

void TilePicker::display(const Map& map, std::vector<TileChoice> choices)
{
    m_art = map.art;
    m_tiles = map.tiles;
    std::ranges::sort(m_tiles, {}, [](const Map::Tile& tile) { return std::tie(tile.tileset, tile.id); });
    m_choices = std::move(choices);
    m_list->clear();
    if (isVisible()) fill();
}

void TilePicker::showEvent(QShowEvent* /*event*/)
{
    if (m_list->count() == 0) fill();
}

void TilePicker::fill()
{
    const SpriteImages images(*m_art);
    for (const Map::Tile& tile : m_tiles) {
        auto* item = new QListWidgetItem(m_list);
        const QImage image = tile.sprite ? images.sprites[*tile.sprite] : QImage();
        if (!image.isNull())
            item->setIcon(QPixmap::fromImage(image.scaled(tileIconSide, tileIconSide, Qt::KeepAspectRatio)));
        item->setToolTip(plainTip(qs(tile.tileset) + ':' + QString::number(tile.id)));
        showRole(m_list->count() - 1);
    }
}

void TilePicker::toggle(QListWidgetItem* item)
{
    const Map::Tile& tile = m_tiles.at(static_cast<std::size_t>(m_list->row(item)));
    const TileChoice wanted{tile.tileset, tile.id, static_cast<TypeRole>(m_role->currentIndex())};
    const bool hasIt = std::ranges::count(m_choices, wanted) > 0;
    std::erase_if(m_choices, [&](const TileChoice& choice) { return isChoiceFor(choice, tile); });
    if (!hasIt) m_choices.push_back(wanted);
    showRole(m_list->row(item));
    Q_EMIT edited();
}

void TilePicker::showRole(int row)
{
    const Map::Tile& tile = m_tiles.at(static_cast<std::size_t>(row));
    const auto chosen =
        std::ranges::find_if(m_choices, [&](const TileChoice& choice) { return isChoiceFor(choice, tile); });
    const bool hasRole = chosen != m_choices.end();
    QListWidgetItem& item = *m_list->item(row);
    item.setText(hasRole ? titled(nameOf(chosen->role)) : QString::number(tile.id));
    item.setBackground(hasRole ? palette().highlight() : QBrush());
    item.setForeground(hasRole ? palette().highlightedText() : palette().placeholderText());
}

}  // namespace broadscope::ui
