#include "core/course/scatter_group.h"

#include "core/base/random.h"
#include "core/level/unique_ids.h"

namespace broadscope {

void ScatterGroup::addTo(Level& level) const
{
    Random random(level.objects.size());
    UniqueIds ids(level);
    const Vec2 largest = upTo.value_or(size);
    for (std::size_t made = 0; made < count; ++made) {
        LevelObject object{.id = ids.takeNumbered(level.setup[type].name), .type = type, .active = active};
        const Vec2 extent{random.between(size.x, largest.x), random.between(size.y, largest.y)};
        const Vec2 corner{area.x + random.between(0, std::max(0.0F, area.width - extent.x)),
                          area.y + random.between(0, std::max(0.0F, area.height - extent.y))};
        object.box = Box::at(corner, extent);
        if (speed > 0) object.velocity = {random.between(-speed, speed), random.between(-speed, speed)};
        level.add(std::move(object));
    }
}

}  // namespace broadscope
