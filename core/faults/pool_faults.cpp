#include "core/faults/faults.h"

namespace broadscope {
namespace {

/// Each of the three mistakes replaces one decision of the correct policy.
class FaultyPool final : public PoolPolicy {
public:
    explicit FaultyPool(Faults faults) : m_faults(std::move(faults)) {}

    void forgetContacts(ContactList& contacts) const override
    {
        if (!m_faults.contains(FaultKind::StaleContacts)) PoolPolicy::forgetContacts(contacts);
    }

    bool isOffscreen(const Box& bullet, const Box& view) const override
    {
        return m_faults.contains(FaultKind::RightEdgeOnly) ? bullet.x >= view.right()
                                                           : PoolPolicy::isOffscreen(bullet, view);
    }

    /// The slot goes on the free list once for each wall, so two later bullets are given the same one.
    void retireHit(BulletPool& pool, PoolSlot slot) const override
    {
        if (m_faults.contains(FaultKind::DoubleFree)) {
            const std::size_t walls = pool[slot].touching.countOf(pool.settings().stopsOn);
            for (std::size_t again = 1; again < walls; ++again) pool.release(slot, Retirement::Hit);
        }
        PoolPolicy::retireHit(pool, slot);
    }

private:
    Faults m_faults;
};

}  // namespace

std::unique_ptr<PoolPolicy> poolPolicyWith(const Faults& faults)
{
    return faults.empty() ? std::make_unique<PoolPolicy>() : std::make_unique<FaultyPool>(faults);
}

}  // namespace broadscope
