#pragma once

#include "core/base/time.h"

#include <optional>

namespace broadscope {

struct TriggerSettings {
    Frames every = 10;                   ///< 0: only while the fire key is down.
    Frames cooldown = 8;                 ///< Between shots fired with the key.
    std::optional<std::uint32_t> shots;  ///< How often it pulls at most, refused shots included.

    friend bool operator==(const TriggerSettings&, const TriggerSettings&) = default;
};

/// Decides on which frames a weapon fires.
class Trigger {
public:
    /// Returns true if the weapon fires on this frame. Call it once a frame. A timed weapon fires on the first call.
    bool pull(const TriggerSettings& settings, bool keyDown)
    {
        const bool timed = settings.every > 0;
        const bool ready = m_pulls == 0 || ++m_waited >= (timed ? settings.every : settings.cooldown);
        const bool spent = settings.shots && m_pulls >= *settings.shots;
        if (!ready || spent || !(timed || keyDown)) return false;
        ++m_pulls;
        m_waited = 0;
        return true;
    }

    [[nodiscard]] std::uint64_t pulls() const { return m_pulls; }

private:
    std::uint64_t m_pulls = 0;
    std::uint64_t m_waited = 0;
};

}  // namespace broadscope
