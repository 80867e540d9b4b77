#pragma once

#include "core/broadphase/strategy_table.h"

#include <any>

namespace broadscope {

/// Holds what a strategy's inspector recorded of its insides on one frame. Each strategy has its own type for that.
class StrategySnapshot {
public:
    StrategySnapshot() = default;

    template <typename Data>
    StrategySnapshot(Strategy strategy, Data data)
        : m_strategy(strategy), m_data(std::move(data)),
          m_equal([](const StrategySnapshot& a, const StrategySnapshot& b) { return *a.as<Data>() == *b.as<Data>(); })
    {}

    /// Returns the strategy that it is from, or nothing if it is empty.
    [[nodiscard]] std::optional<Strategy> strategy() const { return m_strategy; }

    /// Returns null unless it holds this type.
    template <typename Data>
    [[nodiscard]] const Data* as() const
    {
        return std::any_cast<Data>(&m_data);
    }

    friend bool operator==(const StrategySnapshot& a, const StrategySnapshot& b)
    {
        return a.m_strategy == b.m_strategy && (!a.m_strategy || a.m_equal(a, b));
    }

private:
    std::optional<Strategy> m_strategy;
    std::any m_data;
    bool (*m_equal)(const StrategySnapshot&, const StrategySnapshot&) = nullptr;
};

}  // namespace broadscope
