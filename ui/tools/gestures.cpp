#include "ui/tools/gestures.h"

#include "core/base/text.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

void EditGesture::drag(const Pointer& pointer)
{
    if (!m_dragged) {
        std::vector<Key> keys;
        keys.reserve(m_held.size());
        for (const Placement& item : m_held) keys.push_back(item.key);
        m_playback.setHeld(std::move(keys));
    }
    m_dragged = true;
    m_step(pointer);
}

void EditGesture::finish(const Pointer& /*pointer*/)
{
    m_playback.setHeld({});
    if (!m_dragged && m_click) m_click();
    m_document.finishGesture(m_text);
}

void EditGesture::cancel()
{
    m_playback.setHeld({});
    m_document.cancelGesture();
    if (!m_dragged) return;
    for (const Placement& item : m_held) m_playback.place(item.key, item.box.position());
}

void AreaGesture::paint(const Painting& painting) const
{
    if (!m_area) return;
    const QRectF rect = painting.rectOf(*m_area);
    painting.painter.fillRect(rect, faded(painting.theme.accent, 0.15));
    painting.outline(rect, QPen(painting.theme.accent, 1));
    painting.label(rect.topLeft(), qs(roughly(m_area->width) + " × " + roughly(m_area->height)), painting.theme.accent);
}

}  // namespace broadscope::ui
