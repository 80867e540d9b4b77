#include "core/history/game_contents.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "core/history/object_tracks.h"

namespace broadscope {

void GameContents::add(const Frame& frame)
{
    nodes = nodes || frame.holds.nodes;
    pcls = pcls || frame.holds.pcls;
    pools = pools || frame.holds.pools;
    timings = timings || !frame.game->timings.empty();
    if (!frame.engine) return;
    engine = true;
    queries = queries || !frame.engine->queries.empty();
    marks = marks || !frame.engine->marks.empty();
    for (const EngineObject& object : frame.engine->objects) {
        if (!object.changed) continue;
        sprites = sprites || object.drawn.has_value();
        ownBounds = ownBounds || object.usedBounds.has_value();
        numbers = numbers || !numbersOf(*object.sent).empty();
    }
}

}  // namespace broadscope
