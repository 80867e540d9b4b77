#pragma once

#include "ui/tools/gestures.h"
#include "ui/tools/tool_settings.h"

namespace broadscope::ui {

/// Shows and edits a vector of the one selected item: a drifting object's velocity, a weapon's bullet velocity, or a
/// patrol's route.
class Arrow {
public:
    static std::optional<Arrow> of(const Document& document, const Placement& item);

    [[nodiscard]] bool isGrabbedBy(const Pointer& pointer) const;
    [[nodiscard]] std::unique_ptr<Gesture> grab(Document& document, Playback& playback, const Snap& snap) const;
    void paint(const Painting& painting) const;

private:
    enum class Kind : std::uint8_t { Velocity, Patrol, Shot };

    Arrow(Kind kind, Placement item, Vec2 value) : m_kind(kind), m_item(std::move(item)), m_value(value) {}

    [[nodiscard]] float scale() const;
    [[nodiscard]] QPointF tip(const Camera& camera) const;

    Kind m_kind;
    Placement m_item;
    Vec2 m_value;
    std::vector<Vec2> m_via;  ///< The points that a patrol passes first.
};

}  // namespace broadscope::ui
