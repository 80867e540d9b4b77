#include "ui/document/selection.h"

namespace broadscope::ui {

std::vector<Key> Selection::keys() const
{
    std::vector<Key> keys;
    for (const Identity item : m_items) {
        if (!item.isBullet()) keys.push_back(item.key);
    }
    return keys;
}

void Selection::set(std::vector<Identity> items)
{
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    if (items == m_items) return;
    Q_EMIT aboutToChange();
    m_items = std::move(items);
    Q_EMIT changed();
}

void Selection::setKeys(std::span<const Key> keys)
{
    std::vector<Identity> items;
    items.reserve(keys.size());
    for (const Key key : keys) items.push_back({key});
    set(std::move(items));
}

void Selection::toggle(Identity item)
{
    std::vector<Identity> items = m_items;
    if (std::erase(items, item) == 0) items.push_back(item);
    set(std::move(items));
}

}  // namespace broadscope::ui
