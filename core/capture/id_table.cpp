#include "core/capture/id_table.h"

#include "core/frame/frame.h"

namespace broadscope {

Identity IdTable::renewed(Identity identity, const Frame& earlier)
{
    if (earlier.names->first() == m_names.first()) return identity;
    return {keyOf(earlier.nameOf({identity.key})), identity.shot};
}

}  // namespace broadscope
