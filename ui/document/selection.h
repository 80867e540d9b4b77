#pragma once

#include "core/frame/identity.h"

#include <QObject>

#include <span>

namespace broadscope::ui {

/// Holds the objects, weapons and bullets that are selected. Every view shares it.
class Selection : public QObject {
    Q_OBJECT

public:
    /// Returns the selected items, sorted.
    [[nodiscard]] const std::vector<Identity>& items() const { return m_items; }
    [[nodiscard]] bool empty() const { return m_items.empty(); }
    [[nodiscard]] bool contains(Identity item) const { return std::ranges::binary_search(m_items, item); }

    /// Returns the keys of the selected objects and weapons. Bullets are left out.
    [[nodiscard]] std::vector<Key> keys() const;

    void set(std::vector<Identity> items);
    void setKeys(std::span<const Key> keys);
    void toggle(Identity item);
    void clear() { set({}); }

    /// Asks the canvas to bring the selected items into view.
    void reveal() { Q_EMIT revealRequested(); }

Q_SIGNALS:
    void aboutToChange();
    void changed();
    void revealRequested();

private:
    std::vector<Identity> m_items;
};

}  // namespace broadscope::ui
