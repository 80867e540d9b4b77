#include "core/broadphase/packed/entry.h"

namespace broadscope::packed {
namespace {

/// Returns the span widened by more than rounding to a float can take away, so that spans which only touch give bounds
/// that overlap.
Span widened(const Span& span)
{
    const double margin = (std::abs(span.low) + std::abs(span.high)) * 0x1p-22 + 1e-30;
    return {span.low - margin, span.high + margin};
}

}  // namespace

Entry* EntryMaker::cover(const Object& object, Entry* out) const
{
    const Space& space = m_scene.space;
    const Path reach = m_scene.reach(object);
    const Span across = spanOf(reach, Direction::Across, space);
    const Span down = spanOf(reach, Direction::Down, space);
    const double width = lapOf(space, Direction::Across);
    const double height = lapOf(space, Direction::Down);
    const int columns = m_wraps && across.high - width >= space.bounds.x ? 2 : 1;
    const int rows = m_wraps && down.high - height >= space.bounds.y ? 2 : 1;

    Tag tag = out->tag;
    tag.setInexact();
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) {
            const Span x = widened(across.shiftedBy(-column * width));
            const Span y = widened(down.shiftedBy(-row * height));
            *out++ = {{static_cast<float>(x.low), static_cast<float>(y.low), static_cast<float>(x.high),
                       static_cast<float>(y.high)},
                      tag};
        }
    }
    return out;
}

}  // namespace broadscope::packed
