#pragma once

#include "core/level/inputs.h"

#include <Qt>

#include <set>

namespace broadscope::ui {

/// Converts the keys that are held into the player's buttons.
class PlayerKeys {
public:
    static bool uses(int key) { return buttonsFor(key) != Buttons{}; }

    static Buttons buttonsFor(int key)
    {
        return {.left = key == Qt::Key_Left || key == Qt::Key_A,
                .right = key == Qt::Key_Right || key == Qt::Key_D,
                .up = key == Qt::Key_Up || key == Qt::Key_W,
                .down = key == Qt::Key_Down || key == Qt::Key_S,
                .fire = key == Qt::Key_Space};
    }

    void press(int key) { m_down.insert(key); }
    void release(int key) { m_down.erase(key); }
    void releaseAll() { m_down.clear(); }

    [[nodiscard]] Buttons buttons() const
    {
        Buttons all;
        for (const int key : m_down) all = all | buttonsFor(key);
        return all;
    }

private:
    std::set<int> m_down;
};

}  // namespace broadscope::ui
