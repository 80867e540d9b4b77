#pragma once

#include "ui/panels/panel_services.h"
#include "ui/widgets/dock.h"

#include <tuple>
#include <type_traits>

namespace broadscope::ui {

template <typename Services>
class PanelArgument;

/// Converts to a reference to the dock or to any one service, whichever a constructor's parameter asks for.
template <typename... Services>
class PanelArgument<std::tuple<Services&...>> {
public:
    PanelArgument(Dock& dock, const std::tuple<Services&...>& services) : m_dock(dock), m_services(services) {}

    operator Dock&() const { return m_dock; }

    template <typename Service, typename = std::enable_if_t<(std::is_same_v<const Service, const Services> || ...)>>
    operator Service&() const
    {
        return std::get<std::remove_const_t<Service>&>(m_services);
    }

private:
    Dock& m_dock;
    const std::tuple<Services&...>& m_services;
};

/// Adds one argument at a time until there are as many as the panel's constructor takes.
template <typename Panel, typename... Arguments>
QWidget* constructPanel(const PanelArgument<PanelServices>& argument, const Arguments&... arguments)
{
    if constexpr (std::is_constructible_v<Panel, const Arguments&...>) {
        return new Panel(arguments...);
    } else if constexpr (sizeof...(Arguments) <= std::tuple_size_v<PanelServices>) {
        return constructPanel<Panel>(argument, argument, arguments...);
    } else {
        static_assert(sizeof...(Arguments) == 0, "A panel's constructor may take only a Dock& and the PanelServices.");
        return nullptr;
    }
}

template <typename Panel>
QWidget* createPanel(Dock& dock, const PanelServices& services)
{
    return constructPanel<Panel>({dock, services});
}

}  // namespace broadscope::ui
