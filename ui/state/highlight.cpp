#include "ui/state/highlight.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"

namespace broadscope::ui {

Highlight::Highlight(const Document& document, const Selection& selection, const Playback& playback)
    : m_selection(selection), m_playback(playback)
{
    connect(&document, &Document::edited, this, [this, &document] {
        if (m_cell && indexOf(m_cell->second()) >= document.setup().types.size()) setCell({});
    });
    connect(&document, &Document::replaced, this, [this] {
        m_cell.reset();
        m_clickedNode.reset();
    });
}

void Highlight::setCell(std::optional<TypePair> cell)
{
    if (std::exchange(m_cell, cell) != cell) Q_EMIT changed();
}

std::optional<WalkStop> Highlight::walk() const
{
    return m_walkedFrame == m_playback.frame() ? m_walk : std::nullopt;
}

void Highlight::setWalk(std::optional<WalkStop> stop, FramePtr frame)
{
    m_walkedFrame = std::move(frame);
    if (std::exchange(m_walk, stop) != stop) Q_EMIT changed();
}

void Highlight::setClickedNode(std::optional<NodeKey> node)
{
    if (std::exchange(m_clickedNode, node) != node) Q_EMIT changed();
}

void Highlight::setPointedAt(const PointedAt& target)
{
    if (std::exchange(m_pointedAt, target) != target) Q_EMIT changed();
}

void Highlight::setExplainsPair(bool on)
{
    if (std::exchange(m_explainsPair, on) != on) Q_EMIT changed();
}

std::optional<NodeKey> Highlight::inspectedNode() const
{
    if (m_playback.frame() == nullptr || !m_playback.frame()->grid) return std::nullopt;
    const std::optional<Slot> slot = querierAmong(*m_playback.frame(), m_selection.items());
    return slot ? m_playback.frame()->grid->layout.nodeAt(m_playback.frame()->objects[*slot].box.centre())
                : m_clickedNode;
}

std::optional<Slot> querierAmong(const Frame& frame, std::span<const Identity> selection)
{
    if (selection.empty() || selection.size() > 2) return std::nullopt;
    const std::optional<Slot> one = frame.slotOf(selection.front());
    const std::optional<Slot> other = frame.slotOf(selection.back());
    if (!one || !other) return one ? one : other;
    return frame.objects[std::min(*one, *other)].curious ? std::min(*one, *other) : std::max(*one, *other);
}

}  // namespace broadscope::ui
