#include "core/geometry/validation.h"

#include "core/base/text.h"

#include <stdexcept>

namespace broadscope {

void refuseValue(const char* what, Vec2 vector)
{
    throw std::invalid_argument(std::string("broadscope: ") + what + " is [" + toText(vector.x) + ", " +
                                toText(vector.y) + "]; it must be finite");
}

void refuseValue(const char* what, const Box& box)
{
    throw std::invalid_argument(std::string("broadscope: ") + what + " is [" + toText(box.x) + ", " + toText(box.y) +
                                ", " + toText(box.width) + ", " + toText(box.height) +
                                "]; it must be finite, with a width and height of 0 or more");
}

}  // namespace broadscope
