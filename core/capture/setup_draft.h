#pragma once

#include "core/capture/header_checks.h"
#include "core/formats/input_error.h"
#include "core/frame/frame.h"

namespace broadscope {

/// Frames share a setup until the game names a new type or changes its interactions. Types are never taken away.
class SetupDraft {
public:
    explicit SetupDraft(const Frame* previous)
        : m_setup(previous != nullptr ? previous->setup : std::make_shared<Setup>())
    {}

    [[nodiscard]] const std::shared_ptr<const Setup>& get() const { return m_setup; }

    Setup& change()
    {
        if (!m_changed) m_setup = m_changed = std::make_shared<Setup>(*m_setup);
        return *m_changed;
    }

    TypeId typeNamed(const std::string& given)
    {
        const std::string_view name = given.empty() ? untypedName : given;
        std::optional<TypeId> type = m_setup->findType(name);
        if (!type) type = change().ensureType(name);
        if (!type)
            throw InputError(
                {.cause = inQuotes(name) + " is one type more than the limit of " + grouped(limits::types)});
        return *type;
    }

    void setInteractions(const std::vector<NamePair>& cells)
    {
        TypeMatrix matrix;
        for (const auto& [one, other] : cells) {
            const TypeId first = typeNamed(one);
            matrix.set({first, typeNamed(other)}, true);
        }
        if (matrix != m_setup->matrix) change().matrix = matrix;
    }

    void letAllInteract()
    {
        if (m_changed)
            forEachCell(m_changed->types.size(), [this](TypePair cell) { m_changed->matrix.set(cell, true); });
    }

private:
    std::shared_ptr<const Setup> m_setup;
    std::shared_ptr<Setup> m_changed;
};

}  // namespace broadscope
