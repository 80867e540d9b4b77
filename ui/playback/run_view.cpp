#include "ui/playback/run_view.h"

#include "core/frame/frame.h"

namespace broadscope::ui {

bool RunView::inThePast() const
{
    return frame && frame->number < held.last;
}

}  // namespace broadscope::ui
