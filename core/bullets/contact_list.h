#pragma once

#include "core/objects/ids.h"

#include <algorithm>
#include <array>
#include <span>

namespace broadscope {

/// What a bullet is touching, kept outside the physics library. Its contact listener feeds it, and so do pairs.
/// One contact is enough to retire a bullet, so a few places are enough, and the list never allocates.
class ContactList {
public:
    struct Contact {
        ObjectId object;
        TypeId type{};
    };

    void add(const Contact& contact)
    {
        const bool known = std::ranges::find(contacts(), contact.object, &Contact::object) != contacts().end();
        if (!known && m_size < m_contacts.size()) m_contacts[m_size++] = contact;
    }

    void remove(ObjectId object)
    {
        const std::span<Contact> held(m_contacts.data(), m_size);
        const auto found = std::ranges::find(held, object, &Contact::object);
        if (found != held.end()) *found = m_contacts[--m_size];
    }

    [[nodiscard]] std::size_t countOf(const TypeSet& types) const
    {
        return static_cast<std::size_t>(
            std::ranges::count_if(contacts(), [&](const Contact& contact) { return types.contains(contact.type); }));
    }

    void clear() { m_size = 0; }
    [[nodiscard]] std::span<const Contact> contacts() const { return {m_contacts.data(), m_size}; }

private:
    std::array<Contact, 4> m_contacts{};
    std::size_t m_size = 0;
};

}  // namespace broadscope
